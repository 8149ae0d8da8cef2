#include "domain_layer/loop/render/draw_states.h"

#include "domain_layer/gl/shading/shading_service.h"
#include "domain_layer/gl/vbo_manager/geometry_pool_entity.h"
#include "domain_layer/gl/vbo_manager/vbo_manager_service.h"
#include "domain_layer/loop/batch/section_traits_value.h"
#include "domain_layer/loop/render/deformation_entity.h"
#include "domain_layer/loop/render/deformation_value.h"
#include "domain_layer/loop/render/draw_cuts.h"
#include "domain_layer/loop/render/shaper_entity.h"
#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/material/alpha_value.h"
#include "domain_layer/resource/material/material_entity.h"

static uint32_t vertex_traits(const Geometry *geometry, uint64_t batch_traits)
{
    static const uint32_t of_corners[] = {[1] = VERTEX_POINTS, [2] = VERTEX_LINES, [3] = 0};
    static const uint32_t of_semantic[SEMANTIC_COUNT] = {[SEMANTIC_NORMAL] = VERTEX_HAS_NORMALS,
                                                         [SEMANTIC_TANGENT] = VERTEX_HAS_TANGENTS,
                                                         [SEMANTIC_COLOR] = VERTEX_HAS_COLORS};
    uint32_t traits = of_corners[topology_corner_count(geometry->topology)];
    for (uint32_t i = 0; i < geometry->attribute_count; i++) {
        const AttributeName *name = &geometry->attributes[i].name;
        if (name->set == 0)
            traits |= of_semantic[name->semantic];
    }
    return traits | (batch_traits & BATCH_SKINNED ? VERTEX_SKINNED : 0U) |
           (batch_traits & BATCH_MORPHED ? VERTEX_MORPHED : 0U);
}

static Phase phase_of(const PassSetup *pass, const Material *material, const Geometry *geometry)
{
    if (pass->takes && !pass->takes(material, geometry))
        return PHASE_LEFT_OUT;
    const bool shows_light = pass_setup_shows_light(pass);
    if (shows_light && alpha_value_blends(material))
        return PHASE_BLENDED;
    if (shows_light && shading_value_is_transmissive(material))
        return PHASE_TRANSMISSIVE;
    return material->alpha_mode == ALPHA_MODE_MASK ? PHASE_MASKED : PHASE_OPAQUE;
}

static uint32_t merging_traits(Merging merging, bool as_edges)
{
    if (merging != MERGING_GEOMETRIES)
        return merging == MERGING_MATERIALS ? VERTEX_MERGED : 0;
    return VERTEX_MERGED | VERTEX_POOLED | (as_edges ? VERTEX_POOLED_EDGES : 0U);
}

/* Each instance runs as many vertices as the bucket's largest geometry has indices; or for their edges, twice that. */
static GpuPrimitives pooled_primitives(const Store *store, const Bucket *bucket, const Geometry *geometry,
                                       bool as_edges)
{
    return (GpuPrimitives){geometry_pool_entity_vertex_array(store),
                           as_edges ? TOPOLOGY_LINES : pooled_geometry_value_topology(geometry),
                           .count = bucket->element_count * (as_edges ? 2 : 1)};
}

static Result check_morphed_uv_sets(Store *store, Id geometry, const UvChannels *uv)
{
    for (size_t channel = 0; channel < UV_CHANNEL_COUNT; channel++)
        if (uv->sets[channel] >= MORPHED_UV_SET_LIMIT)
            return FAIL(store, RESULT_LIMIT,
                        "geometry '%.200s' is morphed, and its material reads UV set %u: use a set below %d",
                        blob_text(resource_entity_at(store, id_slot(geometry))->name), uv->sets[channel],
                        MORPHED_UV_SET_LIMIT);
    return RESULT_OK;
}

/* A whole shader of a user's places each vertex itself, so its lines cannot be widened. */
static uint32_t shaping_of(const Shaper *shaper, const Geometry *geometry, const Material *material, uint64_t traits)
{
    const uint32_t own = shaper ? shaper->describe(geometry) : 0;
    return (material->glsl ? own & (SHAPING_BILLBOARD | SHAPING_UPRIGHT) : own) |
           (traits & BATCH_PARTICLES ? SHAPING_PARTICLES : 0U) |
           (traits & BATCH_HAS_VALUES ? SHAPING_INSTANCE_VALUES : 0U) |
           (material->alpha_mode == ALPHA_MODE_ADD ? SHAPING_ADDITIVE : 0U);
}

/* Completes the state of a run that takes more than an ordinary draw. */
static Result prepare_shaping(const Preparation *p, Arena *arena, const PassSetup *pass, const Run *run,
                              DrawState *state)
{
    const bool is_ordinary =
        !(state->shaping & (SHAPING_WIDENED | SHAPING_PARTICLES)) && !p->batches->batches.items[run->batch].has_lods;
    return is_ordinary || state->phase == PHASE_LEFT_OUT
               ? RESULT_OK
               : shaper_entity_get(p->store)->prepare(p, arena, pass, run, state);
}

static Result prepare_state(const Preparation *p, const PassSetup *pass, const Run *run, const DrawCut *cut,
                            DrawState *state)
{
    const BatchKey *key = &p->batches->batches.items[run->batch].key;
    const Bucket *bucket = run_bucket(p->batches, run);
    Store *store = p->store;
    const View *view = p->view;
    const Id material_id = view->probe.ignore_materials ? (Id){0} : key->material;
    const Material *material = material_entity_current(store, material_id);
    const Geometry *geometry = geometry_entity_at(store, id_slot(key->geometry));
    *state = (DrawState){.phase = phase_of(pass, material, geometry),
                         .merging = bucket ? bucket_merging(bucket) : MERGING_NONE,
                         .geometry = key->geometry,
                         .material = material_instance_entity_source(store, material_id),
                         .double_sided = alpha_value_shows_backs(material) || key->traits & BATCH_PARTLY_MIRRORED ||
                                         view->probe.both_faces,
                         .mirrored = key->traits & BATCH_MIRRORED,
                         .point_size = geometry->point_size * view->surface.scale,
                         .cut = cut,
                         .node_layers = (uint32_t)key->layers,
                         .cap_rank = batch_traits_cap_rank(key->traits)};
    state->is_lining = key->traits & BATCH_LINING;
    if (state->is_lining && !pass->row->follows_materials)
        state->phase = PHASE_LEFT_OUT; /* Such a pass draws both faces anyway. */
    if (pass->row->draws_edges && key->traits & BATCH_CAP)
        state->phase = PHASE_LEFT_OUT; /* Its triangles are none of the model's. */
    if (geometry->cloud && !(pass->row->draws_edges && p->edges.mode == EDGES_WIREFRAME))
        state->phase = PHASE_LEFT_OUT; /* Only a wireframe shows its splats as points. */
    const Shaper *shaper = shaper_entity_get(store);
    state->shaping = shaping_of(shaper, geometry, material, key->traits);
    if (geometry->stroke.unit == STROKE_PIXELS)
        state->point_size = geometry->stroke.width * view->surface.scale;
    state->clockwise = state->mirrored != (p->camera.mirrored && pass->output != SHADING_OUTPUT_SHADOW);
    if (state->phase == PHASE_LEFT_OUT)
        return RESULT_OK;

    const bool as_edges = pass->row->draws_edges && topology_corner_count(geometry->topology) == 3;
    const uint32_t vertex = vertex_traits(geometry, key->traits) | merging_traits(state->merging, as_edges);
    const bool is_plain = pass->layers.stage == LAYER_STAGE_COMPOSITE && !shading_value_is_layered(material, geometry);
    const ShadingRequest request = {p->view_number,
                                    pass->output,
                                    vertex,
                                    geometry,
                                    material_id,
                                    is_plain ? LAYER_STAGE_NONE : pass->layers.stage,
                                    cut ? cut->effect : 0,
                                    .shaping = state->shaping,
                                    .shaping_glsl = state->shaping & SHAPING_BY_SHAPER ? shaper->glsl : (GpuNames){0}};
    TRY(shading_service_choose(store, &request, &state->shading));
    if (vertex & VERTEX_POOLED) {
        state->primitives = pooled_primitives(store, bucket, geometry, as_edges);
        return RESULT_OK;
    }
    const ShadingProgram *program = &state->shading.program;
    if (key->traits & BATCH_MORPHED)
        TRY(check_morphed_uv_sets(store, key->geometry, &program->uv));
    if (key->traits & (BATCH_SKINNED | BATCH_MORPHED))
        TRY(deformation_entity_prepare(store, key->geometry, &state->deformation));
    if (state->shaping & SHAPING_WIDENED)
        return RESULT_OK;
    const GeometryInputs inputs = {program->program, program->uv.sets, program->user.has_inputs,
                                   .may_lack = key->traits & BATCH_CAP};
    return vbo_manager_service_prepare(store, state->geometry, &inputs, as_edges, &state->primitives);
}

Result draw_states_prepare(const Preparation *p, Arena *arena, PassSetup *pass)
{
    const Runs *runs = &pass->set->visible.runs;
    DrawState *states = arena_allocate(arena, store_allocator(p->store), runs->count, sizeof *states);
    TRY(result_of_allocation(states));
    const DrawCut *cut = NULL;
    for (size_t i = 0; i < runs->count; i++) {
        const uint32_t scope = p->view->probe.ignore_sections
                                   ? 0
                                   : batch_traits_scope(p->batches->batches.items[runs->items[i].batch].key.traits);
        if (scope)
            TRY(draw_cuts_prepare(p, arena, pass, scope, cut, &cut));
        TRY(prepare_state(p, pass, &runs->items[i], scope ? cut : NULL, &states[i]));
        TRY(prepare_shaping(p, arena, pass, &runs->items[i], &states[i]));
    }
    pass->states = states;
    return RESULT_OK;
}
