#include "domain_layer/loop/render/preparation.h"

#include "domain_layer/gl/shading/layer_lighting_service.h"
#include "domain_layer/gl/shading/shading_service.h"
#include "domain_layer/loop/batch/batch_service.h"
#include "domain_layer/loop/batch/depth_fit_service.h"
#include "domain_layer/loop/render/draw_states.h"
#include "domain_layer/loop/render/drawn_set.h"
#include "domain_layer/loop/render/frame_stats_entity.h"
#include "domain_layer/loop/render/full_screen_entity.h"
#include "domain_layer/loop/render/highlight_entity.h"
#include "domain_layer/loop/render/pass_table.h"
#include "domain_layer/loop/render/picture_pass.h"
#include "domain_layer/loop/render/refinement_value.h"
#include "domain_layer/loop/render/shadow_passes.h"
#include "domain_layer/loop/render/splat_pass_entity.h"
#include "domain_layer/loop/render/view_entity.h"
#include "domain_layer/scene/camera/camera_entity.h"

static Result aim_camera(Preparation *p)
{
    const PixelRect viewport = p->view->viewport;
    CameraView camera = camera_entity_view(p->scene, p->view->camera, (double)viewport.width / viewport.height);
    KeptPass *shared;
    TRY(view_entity_kept(p->store, p->view_number, NULL, 0, &shared));
    if (p->view->depth_search)
        camera.projection =
            depth_fit_service_projection(p->store, p->batches, &camera, p->view->depth_search, &shared->depth_fit);
    p->picture_projection = camera.projection;
    const View *asked = p->view->effects ? &p->view->effects->outer : p->view;
    p->camera_layers = camera.layers;
    const Mat4 jittered = refinement_value_jitter(p->view, &camera.projection);
    p->camera = (PassCamera){camera.view,
                             view_value_crop(p->view, &jittered, p->region),
                             camera.pose.translation,
                             camera.projection,
                             .mirrored = camera.mirrored,
                             .area = view_value_area(asked, view_value_region(asked))};
    return RESULT_OK;
}

static bool shows_materials(const Preparation *p)
{
    return shading_output_is_light(p->view->output) && p->edges.mode != EDGES_WIREFRAME;
}

static Result cull(const Preparation *p, uint32_t index, const Mat4 *projection, const DrawnSet **set)
{
    const Viewpoint viewpoint = {p->camera.eye,
                                 mat4_multiply(projection, &p->camera.rotation),
                                 .orders_blended = shows_materials(p),
                                 .only = p->view->probe.only,
                                 .pixels_per_unit = preparation_pixels_per_unit(p),
                                 .layers = p->camera_layers};
    KeptPass *shared;
    TRY(view_entity_kept(p->store, p->view_number, NULL, index, &shared));
    *set = &shared->set;
    return drawn_set_update(p->store, p->scene, p->batches, &viewpoint, &shared->set);
}

static Result find_what_is_seen(Preparation *p)
{
    TRY(cull(p, 0, &p->camera.projection, &p->seen));
    p->picture = p->seen;
    if (picture_pass_is_tiled(p)) {
        /* With the jitter that a picture in one piece has, or glass would show something else in tiles. */
        const Mat4 jittered = refinement_value_jitter(p->view, &p->picture_projection);
        TRY(cull(p, 1, &jittered, &p->picture));
    }
    p->survey = survey_take(p->store, p->batches, &p->picture->visible, shows_materials(p));

    FrameStats *stats = frame_stats_entity_counting(p->store);
    stats->visible += p->seen->visible.count;
    stats->culled += p->batches->item_count - p->seen->visible.count;
    return RESULT_OK;
}

/* Through a box about the eye that holds the whole scene. The next frame gathers afresh, so that none of it lingers. */
static Result see_everything(Preparation *p)
{
    const Box *bounds = &p->batches->bounds;
    const double reach = box_is_empty(bounds) ? 0
                                              : dvec3_length(dvec3_subtract(box_centre(bounds), p->camera.eye)) +
                                                    dvec3_length(box_half_size(bounds));
    const float scale = (float)(0.5 / (reach + 1));
    const Mat4 box = {{scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1}};
    KeptPass *shared;
    TRY(view_entity_kept(p->store, p->view_number, NULL, 0, &shared));
    TRY(cull(p, 0, &box, &p->seen));
    shared->set.visible.revision = 0;
    p->picture = p->seen;
    if (shows_materials(p))
        p->survey =
            survey_imagine(p->store, p->batches, &p->seen->visible, p->view->rehearsal == REHEARSAL_OVERLAPPING);
    return RESULT_OK;
}

static Result light_view(Preparation *p)
{
    ShadingView view = {.eye = p->camera.eye,
                        .rotation = p->camera.rotation,
                        .projection = p->camera.projection,
                        .picture_projection = p->picture_projection,
                        .width = (uint32_t)p->region.width,
                        .height = (uint32_t)p->region.height,
                        .picture_height = (uint32_t)p->view->viewport.height,
                        .bounds = p->batches->bounds,
                        .seen_bounds = shadow_passes_seen_bounds(p),
                        .caster_revision = p->batches->caster_revision + ((uint64_t)p->camera_layers << 32),
                        .lit = p->survey.is_lit,
                        .unexposed = p->view->output == SHADING_OUTPUT_RADIANCE,
                        .behind = p->view->behind,
                        .refinement = p->view->refinement};
    TRY(shadow_passes_find_ground(p, &view));
    TRY(shading_service_prepare_view(p->store, p->view_number, p->scene, &view, &p->lighting));
    const Runs *runs = &p->seen->visible.runs;
    for (size_t i = 0; p->lighting.has_layered_lights && i < runs->count; i++)
        TRY(layer_lighting_service_prepare(p->store, p->view_number, p->scene, &view,
                                           (uint32_t)p->batches->batches.items[runs->items[i].batch].key.layers));
    return RESULT_OK;
}

static Result prepare_pass(Preparation *p, Arena *arena, const PassRow *row, uint32_t index, PassSetup *pass)
{
    TRY(view_entity_kept(p->store, p->view_number, row, index, &p->own));
    const ShadingOutput views = view_defers_tone_map(p->view) ? SHADING_OUTPUT_RADIANCE : p->view->output;
    *pass = (PassSetup){row,
                        p->view->surface.target,
                        view_value_area(p->view, p->region),
                        .output = row->output == SHADING_OUTPUT_COLOR ? views : row->output,
                        .set = pass_row_is_full_screen(row) ? NULL : p->seen,
                        .takes = row->takes};
    if (row->set_up)
        TRY(row->set_up(p, pass));
    if (p->view->rehearsal && pass->set)
        pass->set = p->seen;
    if (pass->full_screen.program.object)
        return RESULT_OK;
    if (row->fragment_shader)
        return full_screen_entity_program(p->store, row->name, (GpuNames){&row->fragment_shader, 1},
                                          &pass->full_screen);
    if (row->draws_background && p->lighting.has_background && pass_setup_shows_light(pass))
        TRY(shading_service_choose_background(p->store, p->view_number, pass->output, &pass->background));
    if (row->draws_background && p->lighting.has_ground && pass_setup_shows_light(pass))
        TRY(shading_service_choose_ground(p->store, p->view_number, pass->output, &pass->ground));
    TRY(draw_states_prepare(p, arena, pass));
    const SplatPass *splats = row->draws_splats ? splat_pass_entity_get(p->store) : NULL;
    return splats ? splats->prepare(p, arena, pass) : RESULT_OK;
}

static PassRows rows_for(const Preparation *p, const PassRow *row)
{
    if (!row->splice)
        return (PassRows){row, 1};
    return p->view->effects ? p->view->effects->rows[row->splice] : (PassRows){0};
}

static size_t count_passes(const Preparation *p)
{
    size_t total = 0;
    for (const PassRow *entry = PASS_TABLE; entry < PASS_TABLE + PASS_TABLE_COUNT; entry++) {
        const PassRows rows = rows_for(p, entry);
        for (size_t i = 0; i < rows.count; i++)
            total += rows.items[i].count(p);
    }
    return total;
}

/* `next` is where the row's passes go, and is moved past them. */
static Result prepare_row(Preparation *p, Arena *arena, const PassRow *row, PassSetup **next)
{
    for (uint32_t i = 0, count = row->count(p); i < count; i++) {
        TRY(prepare_pass(p, arena, row, i, *next));
        p->previous = (*next)++;
    }
    return RESULT_OK;
}

static Result prepare_passes(Preparation *p, Arena *arena, PreparedView *prepared)
{
    const size_t total = count_passes(p);
    PassSetup *pass = arena_allocate(arena, store_allocator(p->store), total, sizeof *pass);
    TRY(result_of_allocation(pass));
    *prepared = (PreparedView){p->view_number, p->camera, pass, total};
    for (const PassRow *entry = PASS_TABLE; entry < PASS_TABLE + PASS_TABLE_COUNT; entry++) {
        const PassRows rows = rows_for(p, entry);
        for (size_t i = 0; i < rows.count; i++)
            TRY(prepare_row(p, arena, &rows.items[i], &pass));
    }
    return RESULT_OK;
}

Result preparation_run(Store *store, Arena *arena, Scene *scene, const View *view, uint32_t number,
                       PreparedView *prepared)
{
    View drawn = *view;
    TRY(view_entity_plan_effects(store, arena, number, &drawn));
    Preparation p = {.store = store,
                     .scene = scene,
                     .view = &drawn,
                     .view_number = number,
                     .region = view_value_region(&drawn),
                     .edges = view->output == SHADING_OUTPUT_COLOR ? highlight_entity_edges(store) : (Edges){0}};
    TRY(batch_service_refresh(store, scene, &p.batches));
    TRY(aim_camera(&p));
    TRY(view->rehearsal ? see_everything(&p) : find_what_is_seen(&p));
    TRY(light_view(&p));
    return prepare_passes(&p, arena, prepared);
}
