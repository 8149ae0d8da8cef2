#include <strata/overlay.h>

#include "api_layer/library/api_text_style.h"
#include "application_layer/scene/overlay_app_service.h"

static bool is_rect(strata_rect rect)
{
    return isfinite(rect.x) && isfinite(rect.y) && api_is_amount(rect.width) && api_is_amount(rect.height);
}

static Rect rect_from_api(strata_rect rect)
{
    return (Rect){rect.x, rect.y, rect.width, rect.height};
}

strata_status strata_overlay_add_text(strata_engine *engine, const char *text, float x, float y,
                                      const strata_text_style *style)
{
    const char *broken = api_text_broken_rule(text, style);
    API_REQUIRE(engine, !broken, broken);
    API_REQUIRE(engine, isfinite(x) && isfinite(y), "the position must be finite");
    const TextStyle resolved = text_style_from_api(style, ANCHOR_TOP_LEFT);
    return API_RUN(engine, overlay_app_service_add_text(engine->store, text, x, y, &resolved));
}

strata_status strata_overlay_add_rect(strata_engine *engine, const strata_overlay_rect_desc *desc)
{
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_REQUIRE(engine, is_rect(desc->rect) && is_rect(desc->source) && api_is_amount(desc->radius),
                "the rectangles and the radius must be finite, and no size negative");
    API_REQUIRE(engine, api_is_display_color(desc->color), API_DISPLAY_COLOR_RULE);
    API_REQUIRE(engine, api_is_within(desc->fade, 0, 1), API_FADE_RULE);
    const Color color = desc->image.id ? color_or(color_from_api(desc->color), API_WHITE) : color_from_api(desc->color);
    const HudRect rect = {.rect = rect_from_api(desc->rect),
                          .color = color_faded(color, desc->fade),
                          .radius = desc->radius,
                          .image = API_ID(desc->image),
                          .source = rect_from_api(desc->source),
                          .pixelated = desc->pixelated};
    return API_RUN(engine, overlay_app_service_add_rect(engine->store, rect));
}

strata_status strata_overlay_add_line(strata_engine *engine, const strata_overlay_line_desc *desc)
{
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_REQUIRE(engine,
                isfinite(desc->from.x) && isfinite(desc->from.y) && isfinite(desc->to.x) && isfinite(desc->to.y),
                "both ends must be finite");
    API_REQUIRE(engine, api_is_amount(desc->width), "the width must be finite and not negative");
    API_REQUIRE(engine, api_is_display_color(desc->color), API_DISPLAY_COLOR_RULE);
    API_REQUIRE(engine, api_is_within(desc->fade, 0, 1), API_FADE_RULE);
    const HudLine line = {.from = {desc->from.x, desc->from.y},
                          .to = {desc->to.x, desc->to.y},
                          .color = color_faded(color_or(color_from_api(desc->color), API_WHITE), desc->fade),
                          .width = desc->width > 0 ? desc->width : 1};
    return API_RUN(engine, overlay_app_service_add_line(engine->store, line));
}

strata_status strata_overlay_clear(strata_engine *engine)
{
    return API_RUN(engine, overlay_app_service_clear(engine->store));
}
