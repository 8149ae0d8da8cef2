/* A laid-out text in its style, and the box that it fills. */
#pragma once

#include "infrastructure_layer/data/text_record.h"

/* In HUD units, padding included. */
typedef struct {
    float width, height;
    float baseline;      /* of the first line, from the top */
    float line_distance; /* from each baseline to the next */
    uint32_t line_count;
    bool truncated;
} TextBox;

static inline const TextLayout *styled_text_layout(const StyledText *text)
{
    return block_data(text->layout);
}

static inline TextBox styled_text_box(const StyledText *text)
{
    const TextLayout *layout = styled_text_layout(text);
    const TextStyle *style = &text->style;
    const float line_distance = layout->metrics.line_distance * style->line_spacing * style->size;
    const float first_line = (layout->metrics.ascent + layout->metrics.descent) * style->size;
    return (TextBox){.width = layout->width * style->size + 2 * style->padding,
                     .height = first_line + (float)(layout->line_count - 1) * line_distance + 2 * style->padding,
                     .baseline = layout->metrics.ascent * style->size + style->padding,
                     .line_distance = line_distance,
                     .line_count = layout->line_count,
                     .truncated = layout->truncated};
}

/* How far a line starts from the left of the longest, in ems. */
static inline float text_line_indent(const TextLayout *layout, const TextLine *line, TextAlign align)
{
    const bool right = align == ALIGN_RIGHT || (align == ALIGN_START && line->right_to_left);
    return (layout->width - line->width) * (right ? 1.0f : align == ALIGN_CENTER ? 0.5f : 0.0f);
}

/* Where an anchor lies across a box and down it, from 0 to 1. */
static inline float text_anchor_across(TextAnchor anchor)
{
    return (float)((anchor - ANCHOR_TOP_LEFT) % 3) / 2;
}

static inline float text_anchor_down(TextAnchor anchor)
{
    return anchor >= ANCHOR_BOTTOM_LEFT ? 1.0f : anchor >= ANCHOR_LEFT ? 0.5f : 0.0f;
}
