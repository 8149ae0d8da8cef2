#include <strata/debug.h>

#include "api_layer/library/api_text_style.h"
#include "application_layer/scene/debug_app_service.h"

enum { DEFAULT_CELLS = 10, MOST_CELLS = 1000, DEFAULT_MAJOR_EVERY = 10, WIDEST_LINE = 1000 };

static const char STYLE_RULE[] =
    "the style's width must be from 0 to 1000, and its fade and its colour's components from 0 to 1";
static const char LENGTH_RULE[] = "the length must be finite and not negative";

static bool is_style(const strata_debug_style *style)
{
    return !style || (api_is_display_color(style->color) && api_is_within(style->width, 0, WIDEST_LINE) &&
                      api_is_within(style->fade, 0, 1));
}

static DebugStyle style_from_api(const strata_debug_style *style)
{
    const strata_debug_style given = style ? *style : (strata_debug_style){0};
    return (DebugStyle){.color = color_from_api(given.color),
                        .width = given.width > 0 ? given.width : 1,
                        .on_top = given.on_top,
                        .fade = given.fade};
}

static strata_status draw_node(strata_engine *engine, strata_node node, DebugSubject subject, double length,
                               const strata_debug_style *style)
{
    return API_RUN(engine,
                   debug_app_service_draw_node(engine->store, API_ID(node), subject, length, style_from_api(style)));
}

strata_status strata_debug_draw_line(strata_engine *engine, strata_scene scene, strata_dvec3 from, strata_dvec3 to,
                                     const strata_debug_style *style)
{
    const Dvec3 start = dvec3_from_api(from), end = dvec3_from_api(to);
    API_REQUIRE(engine, dvec3_is_finite(start) && dvec3_is_finite(end), "both ends must be finite");
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    return API_RUN(engine,
                   debug_app_service_draw_line(engine->store, API_ID(scene), start, end, style_from_api(style)));
}

strata_status strata_debug_draw_text(strata_engine *engine, strata_scene scene, strata_dvec3 place, const char *text,
                                     const strata_text_style *style)
{
    API_REQUIRE(engine, dvec3_is_finite(dvec3_from_api(place)), "the place must be finite");
    API_REQUIRE(engine, !api_text_broken_rule(text, style), api_text_broken_rule(text, style));
    const TextStyle resolved = text_style_from_api(style, ANCHOR_BOTTOM);
    return API_RUN(engine,
                   debug_app_service_draw_text(engine->store, API_ID(scene), dvec3_from_api(place), text, &resolved));
}

strata_status strata_debug_draw_ruler(strata_engine *engine, strata_scene scene, strata_dvec3 from, strata_dvec3 to,
                                      const strata_debug_style *style)
{
    const Dvec3 start = dvec3_from_api(from), end = dvec3_from_api(to);
    API_REQUIRE(engine, isfinite(dvec3_length(dvec3_subtract(end, start))), "both ends must be finite");
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    return API_RUN(engine,
                   debug_app_service_draw_ruler(engine->store, API_ID(scene), start, end, style_from_api(style)));
}

strata_status strata_debug_draw_grid(strata_engine *engine, strata_scene scene, const strata_grid_desc *grid,
                                     const strata_debug_style *style)
{
    const strata_grid_desc given = grid ? *grid : (strata_grid_desc){0};
    API_REQUIRE(engine, dvec3_is_finite(dvec3_from_api(given.center)) && api_is_amount(given.spacing),
                "the grid's center and spacing must be finite, and its spacing not negative");
    API_REQUIRE(engine, given.cells <= MOST_CELLS, "a grid has at most 1000 cells to each side: space them wider");
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    const DebugGrid resolved = {.centre = dvec3_from_api(given.center),
                                .spacing = given.spacing > 0 ? given.spacing : 1,
                                .cells = given.cells ? given.cells : DEFAULT_CELLS,
                                .major_every = given.major_every ? given.major_every : DEFAULT_MAJOR_EVERY};
    return API_RUN(engine, debug_app_service_draw_grid(engine->store, API_ID(scene), &resolved, style_from_api(style)));
}

strata_status strata_debug_draw_bounds(strata_engine *engine, strata_node node, const strata_debug_style *style)
{
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    return draw_node(engine, node, DEBUG_BOUNDS, 0, style);
}

strata_status strata_debug_draw_axes(strata_engine *engine, strata_node node, double length,
                                     const strata_debug_style *style)
{
    API_REQUIRE(engine, api_is_amount(length), LENGTH_RULE);
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    return draw_node(engine, node, DEBUG_AXES, length, style);
}

strata_status strata_debug_draw_normals(strata_engine *engine, strata_node node, double length,
                                        const strata_debug_style *style)
{
    API_REQUIRE(engine, api_is_amount(length), LENGTH_RULE);
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    return draw_node(engine, node, DEBUG_NORMALS, length, style);
}

strata_status strata_debug_draw_skeleton(strata_engine *engine, strata_node node, const strata_debug_style *style)
{
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    return draw_node(engine, node, DEBUG_SKELETON, 0, style);
}

strata_status strata_debug_draw_wireframe(strata_engine *engine, strata_node node, const strata_debug_style *style)
{
    API_REQUIRE(engine, is_style(style), STYLE_RULE);
    return draw_node(engine, node, DEBUG_WIREFRAME, 0, style);
}
