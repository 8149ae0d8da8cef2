#include "api_layer/cli/render/caption.h"

#include <strata/overlay.h>

#include <math.h>

/* Heights of an em, in pixels. */
static const float SMALLEST_LEGIBLE = 9, SMALLEST_PREFERRED = 12;
static const float EMS_TO_A_SIDE = 22, SHRINK_STEP = 0.9f;
static const float LARGEST_SHARE_OF_HEIGHT = 0.3f;

/* White on a dark plate has a contrast of at least 9 to 1, whatever the model and the background. */
static strata_text_style style_at(float size, float width)
{
    return (strata_text_style){.size = size,
                               .background = {0, 0, 0, 0.72f},
                               .padding = 0.35f * size,
                               .max_width = fmaxf(width - 2 * size, size),
                               .align = STRATA_ALIGN_CENTER,
                               .anchor = STRATA_ANCHOR_BOTTOM};
}

/* A long caption shrinks to leave the model in sight, and if it is still too long, is cut short. */
static strata_status fit(strata_engine *engine, const char *text, float width, float height, strata_text_style *style)
{
    const float room = height * LARGEST_SHARE_OF_HEIGHT;
    *style = style_at(fmaxf(fminf(sqrtf(width * height), 2 * height) / EMS_TO_A_SIDE, SMALLEST_PREFERRED), width);
    for (;;) {
        strata_text_metrics metrics;
        const strata_status status = strata_text_measure(engine, text, style, &metrics);
        if (status != STRATA_OK || metrics.height <= room)
            return status;
        if (style->size <= SMALLEST_LEGIBLE) {
            style->max_lines = (uint32_t)fmaxf((float)metrics.line_count * room / metrics.height, 1);
            return STRATA_OK;
        }
        *style = style_at(fmaxf(style->size * SHRINK_STEP, SMALLEST_LEGIBLE), width);
    }
}

strata_status caption_draw(strata_engine *engine, const char *text, int width, int height)
{
    strata_status status = strata_overlay_clear(engine);
    if (status != STRATA_OK || !*text)
        return status;
    strata_text_style style;
    status = fit(engine, text, (float)width, (float)height, &style);
    if (status != STRATA_OK)
        return status;
    return strata_overlay_add_text(engine, text, (float)width / 2, (float)height - style.size / 2, &style);
}
