#include <strata/graphics.h>

#include "api_layer/library/api_text_style.h"
#include "application_layer/loop/graphics_app_service.h"

enum { WIDEST_OUTLINE = 8, DEFAULT_OUTLINE_WIDTH = 2 };

strata_status strata_graphics_set_clear_color(strata_engine *engine, strata_color color)
{
    API_REQUIRE(engine, api_is_display_color(color), API_DISPLAY_COLOR_RULE);
    return API_RUN(engine, graphics_app_service_set_clear_color(engine->store, color_from_api(color)));
}

strata_status strata_graphics_get_clear_color(strata_engine *engine, strata_color *color)
{
    API_REQUIRE(engine, color, "color must not be NULL");
    Color found;
    API_TRY(engine, graphics_app_service_get_clear_color(engine->store, &found));
    *color = color_to_api(found);
    return STRATA_OK;
}

static ViewSetting view_from_api(const strata_view_desc *desc)
{
    const strata_viewport at = desc->viewport;
    const bool whole = at.x == 0 && at.y == 0 && at.width == 0 && at.height == 0;
    return (ViewSetting){API_ID(desc->scene),
                         API_ID(desc->camera),
                         API_ID(desc->target),
                         at.x,
                         at.y,
                         whole ? 1 : at.width,
                         whole ? 1 : at.height,
                         desc->clear,
                         color_from_api(desc->clear_color)};
}

/* In float, three views of a third each add up to a little over one. */
static bool is_span(float start, float length)
{
    return start >= 0 && length > 0 && start + length <= 1.00001F;
}

static Result set_views(Store *store, const strata_view_desc *views, size_t count)
{
    ViewSetting *records = allocator_allocate(store_allocator(store), count + 1, sizeof *records);
    TRY(result_of_allocation(records));
    for (size_t i = 0; i < count; i++)
        records[i] = view_from_api(&views[i]);
    const Result result = graphics_app_service_set_views(store, records, count);
    allocator_free(store_allocator(store), records);
    return result;
}

strata_status strata_graphics_set_views(strata_engine *engine, const strata_view_desc *views, size_t count)
{
    API_REQUIRE(engine, views || !count, "views must not be NULL unless count is 0");
    for (size_t i = 0; i < count; i++) {
        const ViewSetting view = view_from_api(&views[i]);
        API_REQUIRE(engine, is_span(view.x, view.width) && is_span(view.y, view.height),
                    "a viewport must have a size, and lie within 0 to 1");
        API_REQUIRE(engine, api_is_display_color(views[i].clear_color), API_DISPLAY_COLOR_RULE);
    }
    return API_RUN(engine, set_views(engine->store, views, count));
}

typedef struct {
    strata_engine *engine;
    strata_pass_callback run;
    void *user;
} PassClosure;

static void run_pass(const Blob *blob)
{
    const PassClosure *closure = blob_data(blob);
    closure->engine->callback_depth++;
    closure->run(closure->engine, closure->user);
    closure->engine->callback_depth--;
}

static Result add_pass(strata_engine *engine, const strata_pass_desc *desc)
{
    const Allocator *allocator = store_allocator(engine->store);
    const PassClosure closure = {engine, desc->run, desc->user};
    const UserPass pass = {blob_copy_text(allocator, desc->name, strlen(desc->name)), (PassStage)desc->stage, run_pass,
                           blob_copy(allocator, &closure, sizeof closure)};
    const Result result =
        pass.name && pass.closure ? graphics_app_service_add_pass(engine->store, &pass) : RESULT_OUT_OF_MEMORY;
    blob_release(pass.name);
    blob_release(pass.closure);
    return result;
}

strata_status strata_graphics_add_pass(strata_engine *engine, const strata_pass_desc *desc)
{
    API_REQUIRE(engine, desc && desc->name && *desc->name && desc->run, "a pass needs a name and a callback");
    API_REQUIRE(engine, (unsigned)desc->stage <= STRATA_PASS_BEFORE_SCENES, "the stage must be a strata_pass_stage");
    return API_RUN(engine, add_pass(engine, desc));
}

strata_status strata_graphics_remove_pass(strata_engine *engine, const char *name)
{
    API_REQUIRE(engine, name, "name must not be NULL");
    return API_RUN(engine, graphics_app_service_remove_pass(engine->store, name));
}

strata_status strata_graphics_set_outline(strata_engine *engine, const strata_outline_desc *desc)
{
    const strata_outline_desc asked = desc ? *desc : (strata_outline_desc){0};
    API_REQUIRE(engine, asked.nodes || !asked.node_count, "nodes must not be NULL unless node_count is 0");
    API_REQUIRE(engine, api_is_display_color(asked.color), API_DISPLAY_COLOR_RULE);
    API_REQUIRE(engine, api_is_within(asked.width_pixels, 0, WIDEST_OUTLINE), "width_pixels must be from 0 to 8");
    const Color color = color_or(color_from_api(asked.color), (Color){1, 0.6F, 0.1F, 1});
    const float width = asked.width_pixels > 0 ? asked.width_pixels : (float)DEFAULT_OUTLINE_WIDTH;
    return API_RUN(engine, graphics_app_service_set_outline(engine->store, asked.nodes ? &asked.nodes->id : NULL,
                                                            asked.node_count, color, width));
}

strata_status strata_graphics_set_edges(strata_engine *engine, strata_edges edges, strata_color color)
{
    API_REQUIRE(engine, (unsigned)edges <= STRATA_EDGES_WIREFRAME, "edges must be a strata_edges");
    API_REQUIRE(engine, api_is_display_color(color), API_DISPLAY_COLOR_RULE);
    return API_RUN(engine,
                   graphics_app_service_set_edges(engine->store, (Edges){(EdgeMode)edges, color_from_api(color)}));
}

strata_status strata_graphics_get_stats(strata_engine *engine, strata_frame_stats *stats)
{
    API_REQUIRE(engine, stats, "stats must not be NULL");
    FrameStats found;
    API_TRY(engine, graphics_app_service_get_stats(engine->store, &found));
    *stats = (strata_frame_stats){found.frame,  found.passes,    found.draw_calls,     found.visible,
                                  found.culled, found.triangles, found.uploaded_bytes, found.refine_frames_left};
    return STRATA_OK;
}

strata_status strata_graphics_finish(strata_engine *engine)
{
    return API_RUN(engine, graphics_app_service_finish(engine->store));
}
