#include "domain_layer/scene/overlay/text_quads.h"

#include "domain_layer/scene/overlay/quad_list_entity.h"
#include "domain_layer/scene/text/glyph_atlas_entity.h"

/* Heights of an em, in pixels. Larger glyphs are stretched. Small ones gain from being placed between pixels. */
enum { LARGEST_RASTER = 512, LARGEST_ZOOMING_RASTER = 256, SMALLEST_ZOOMING_RASTER = 4, LARGEST_SHIFTED = 40 };
enum { ZOOM_STEPS_PER_DOUBLING = 3 };

/* In ems: how far ink may stray from a glyph's advance and baseline. */
static const float OVERHANG = 1.5f;

/* How one layer of one text is drawn. */
typedef struct {
    GlyphRaster raster;
    float em;      /* in pixels */
    float stretch; /* pixels to a texel */
    bool sharp;    /* each texel lies on a pixel */
    Color color;
    float depth;
    Rect visible;
} Pen;

Rect text_quads_box(const StyledText *text, const TextPosition *place)
{
    const TextBox box = styled_text_box(text);
    const float width = box.width * place->scale, height = box.height * place->scale;
    return (Rect){place->x - width * text_anchor_across(text->style.anchor),
                  place->y - height * text_anchor_down(text->style.anchor), width, height};
}

static Rect widen(Rect rect, float margin)
{
    return (Rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

Rect text_quads_extent(const StyledText *text, const TextPosition *place)
{
    return widen(text_quads_box(text, place), OVERHANG * text->style.size * place->scale);
}

static Pen choose_pen(const StyledText *text, const TextPosition *place, Rect visible)
{
    const float em = text->style.size * place->scale;
    const bool sharp = !place->zooms && em <= (float)LARGEST_RASTER;
    const float next_step = exp2f(ceilf(log2f(em) * (float)ZOOM_STEPS_PER_DOUBLING) / (float)ZOOM_STEPS_PER_DOUBLING);
    const double size = place->zooms ? scalar_clamp(next_step, SMALLEST_ZOOMING_RASTER, LARGEST_ZOOMING_RASTER)
                                     : scalar_min(em, LARGEST_RASTER);
    const GlyphRaster raster = {.quarter_pixels = (uint16_t)lrint(size * 4), .hinted = sharp};
    return (Pen){.raster = raster,
                 .em = em,
                 .stretch = sharp ? 1 : em * 4 / (float)raster.quarter_pixels,
                 .sharp = sharp,
                 .depth = place->depth,
                 .visible = visible};
}

static Result add_glyph(Store *store, const Pen *pen, const Glyph *glyph, float x, float y)
{
    if (!rect_overlaps(widen((Rect){x, y, glyph->advance * pen->em, 0}, OVERHANG * pen->em), pen->visible))
        return RESULT_OK;
    GlyphRaster raster = pen->raster;
    raster.index = glyph->index;
    if (pen->sharp) {
        const float exact =
            pen->em <= (float)LARGEST_SHIFTED ? roundf(x * (float)GLYPH_SUBPIXELS) / (float)GLYPH_SUBPIXELS : roundf(x);
        x = floorf(exact);
        y = roundf(y);
        raster.shift = (uint16_t)((exact - x) * (float)GLYPH_SUBPIXELS);
    }
    AtlasGlyph found;
    TRY(glyph_atlas_entity_find(store, glyph->face, &raster, &found));
    if (!found.width)
        return RESULT_OK;
    const Rect rect = {x + (float)found.left * pen->stretch, y + (float)found.top * pen->stretch,
                       (float)found.width * pen->stretch, (float)found.height * pen->stretch};
    Quad quad = quad_from_rect(rect, found.colored ? QUAD_COLOR_GLYPH : QUAD_GLYPH, pen->color, pen->depth);
    quad.source[0] = found.x;
    quad.source[1] = found.y;
    quad.source[2] = (float)(found.x + found.width);
    quad.source[3] = (float)(found.y + found.height);
    return quad_list_entity_add(store, &quad);
}

static Result add_glyphs(Store *store, const Pen *pen, const StyledText *text, const TextPosition *place, Rect corner)
{
    const TextLayout *layout = styled_text_layout(text);
    const TextBox box = styled_text_box(text);
    for (uint32_t row = 0; row < layout->line_count && pen->color.a > 0; row++) {
        const TextLine *line = &layout->lines[row];
        const float left =
            corner.x + text->style.padding * place->scale + text_line_indent(layout, line, text->style.align) * pen->em;
        const float baseline = corner.y + (box.baseline + (float)row * box.line_distance) * place->scale;
        for (uint32_t i = 0; i < line->glyph_count; i++) {
            const Glyph *glyph = &layout->glyphs[line->first_glyph + i];
            TRY(add_glyph(store, pen, glyph, left + glyph->x * pen->em, baseline + glyph->y * pen->em));
        }
    }
    return RESULT_OK;
}

Result text_quads_add(Store *store, const StyledText *text, const TextPosition *place, Rect visible)
{
    const TextStyle *style = &text->style;
    if (style->size * place->scale < 1 || !rect_overlaps(text_quads_extent(text, place), visible))
        return RESULT_OK;
    Pen pen = choose_pen(text, place, visible);
    /* A text that moves keeps its glyphs' shapes, and its place on its background. */
    const Rect exact = text_quads_box(text, place);
    const Rect box =
        pen.sharp ? (Rect){roundf(exact.x), roundf(exact.y), roundf(exact.width), roundf(exact.height)} : exact;
    if (style->background.a > 0) {
        Quad plate = quad_from_rect(box, QUAD_SHAPE, style->background, place->depth);
        plate.radius = style->padding * place->scale;
        TRY(quad_list_entity_add(store, &plate));
    }
    pen.color = style->outline;
    pen.raster.outline = true;
    TRY(add_glyphs(store, &pen, text, place, box));
    pen.color = style->color;
    pen.raster.outline = false;
    const Rgba8 foreground = rgba8_from_color(style->color);
    pen.raster.foreground[0] = foreground.r;
    pen.raster.foreground[1] = foreground.g;
    pen.raster.foreground[2] = foreground.b;
    return add_glyphs(store, &pen, text, place, box);
}
