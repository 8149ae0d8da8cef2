#include "api_layer/library/api_text_style.h"

enum { DEFAULT_SIZE = 16, LARGEST_SIZE = 16384, LARGEST_LINE_SPACING = 100 };

const char *api_text_broken_rule(const char *text, const strata_text_style *style)
{
    if (!text)
        return "the text must not be NULL";
    if (!style)
        return NULL;
    if (!api_is_within(style->size, 0, LARGEST_SIZE) || !api_is_within(style->padding, 0, LARGEST_SIZE))
        return "the style's size and padding must be from 0 to 16384";
    if (!api_is_amount(style->max_width))
        return "the style's max_width must be finite and not negative";
    if (!api_is_within(style->line_spacing, 0, LARGEST_LINE_SPACING))
        return "the style's line_spacing must be from 0 to 100";
    if (!api_is_display_color(style->color) || !api_is_display_color(style->outline) ||
        !api_is_display_color(style->background))
        return API_DISPLAY_COLOR_RULE;
    if (!api_is_within(style->fade, 0, 1))
        return API_FADE_RULE;
    if ((unsigned)style->align > STRATA_ALIGN_RIGHT || (unsigned)style->direction > STRATA_DIRECTION_RIGHT_TO_LEFT ||
        (unsigned)style->anchor > STRATA_ANCHOR_BOTTOM_RIGHT)
        return "the style's align, direction and anchor must each be one of the values in text.h";
    return NULL;
}

TextStyle text_style_from_api(const strata_text_style *style, TextAnchor default_anchor)
{
    const strata_text_style given = style ? *style : (strata_text_style){0};
    return (TextStyle){.font = API_ID(given.font),
                       .size = given.size > 0 ? given.size : (float)DEFAULT_SIZE,
                       .padding = given.padding,
                       .max_width = given.max_width,
                       .line_spacing = given.line_spacing > 0 ? given.line_spacing : 1,
                       .max_lines = given.max_lines,
                       .color = color_faded(color_or(color_from_api(given.color), API_WHITE), given.fade),
                       .outline = color_faded(color_from_api(given.outline), given.fade),
                       .background = color_faded(color_from_api(given.background), given.fade),
                       .align = (TextAlign)given.align,
                       .direction = (TextDirection)given.direction,
                       .anchor = given.anchor == STRATA_ANCHOR_DEFAULT ? default_anchor : (TextAnchor)given.anchor};
}
