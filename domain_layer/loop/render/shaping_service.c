#include "domain_layer/loop/render/shaping_service.h"

#include "domain_layer/gl/context/pipeline_entity.h"
#include "domain_layer/gl/named_object/program_entity.h"
#include "domain_layer/gl/named_object/table_entity.h"
#include "domain_layer/gl/shading/vertex/vertex_stage_service.h"
#include "domain_layer/gl/vbo_manager/geometry_pool_entity.h"
#include "domain_layer/loop/batch/lod_sorting_service.h"
#include "domain_layer/loop/render/particle_buffer_entity.h"
#include "domain_layer/loop/render/pass_context.h"
#include "domain_layer/loop/render/shaper_entity.h"
#include "domain_layer/loop/render/stroke_table_entity.h"
#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/scene/particles/emitter_entity.h"

#include "glsl/billboard.h"
#include "glsl/particles.h"
#include "glsl/stroke.h"
#include "glsl/view_axes.h"

/* GL's own points take a sixth of the vertices of squares, and need no table. But each device limits their size, some
 * to 63 pixels, and a HUD unit may be three of those. */
static const float LARGEST_GL_POINT = 16;

/* As in stroke.glsl. */
enum { POINT_CORNERS = 6, BODY_CORNERS = 12, MOST_FAN_TRIANGLES = 12 };

static uint32_t describe_stroke(const Geometry *geometry)
{
    const Stroke *stroke = &geometry->stroke;
    if (!stroke->unit || topology_corner_count(geometry->topology) == 3)
        return 0;
    if (geometry->topology != TOPOLOGY_POINTS)
        return SHAPING_WIDE_LINES | (stroke->gap > 0 ? SHAPING_DASHED : 0U);
    const bool suits_gl = stroke->unit == STROKE_PIXELS && stroke->width >= 1 && stroke->width <= LARGEST_GL_POINT;
    return (suits_gl ? 0U : SHAPING_WIDE_POINTS) | (stroke->cap == CAP_ROUND ? SHAPING_ROUND_POINTS : 0U);
}

static uint32_t describe(const Geometry *geometry)
{
    return describe_stroke(geometry) | (geometry->facing != FACING_FIXED ? SHAPING_BILLBOARD : 0U) |
           (geometry->facing == FACING_UPRIGHT ? SHAPING_UPRIGHT : 0U);
}

/* A chord over the angle a lies r a^2 / 8 inside its arc. A cap's half turn gets enough of them to keep that under a
 * quarter of a pixel. */
static uint32_t fan_triangles(const Stroke *stroke, float pixels_per_unit)
{
    if (stroke->join != JOIN_ROUND && stroke->cap != CAP_ROUND)
        return 1;
    const double wanted = ceil(PI / 2 * sqrt((double)stroke->width * pixels_per_unit));
    return stroke->unit == STROKE_METRES ? MOST_FAN_TRIANGLES : (uint32_t)scalar_clamp(wanted, 2, MOST_FAN_TRIANGLES);
}

static Result prepare_stroke(const Preparation *p, const Geometry *geometry, DrawState *state, ShapedDraw *shaped)
{
    const Stroke *stroke = &geometry->stroke;
    const float scale = p->view->surface.scale / view_supersampling(p->view);
    const uint32_t fan = fan_triangles(stroke, scale);
    const uint64_t corners = (uint64_t)geometry_primitive_count(geometry) *
                             (geometry->topology == TOPOLOGY_POINTS ? POINT_CORNERS : BODY_CORNERS + 6 * fan);
    if (corners > INT32_MAX)
        return FAIL(p->store, RESULT_LIMIT, "a geometry's %u lines or points are too many to widen: split it",
                    geometry_primitive_count(geometry));
    TRY(stroke_table_entity_prepare(p->store, state->geometry, &shaped->stroke));

    const float pixel = 1 / preparation_pixels_per_unit(p);
    const bool in_metres = stroke->unit == STROKE_METRES;
    const float period = stroke->dash + stroke->gap;
    shaped->stroke_uniforms[0] = (Texel){{stroke->width / 2 * (in_metres ? 1 : scale), in_metres, pixel,
                                          (float)shaped->stroke->layout.texels_per_element}};
    shaped->stroke_uniforms[1] =
        (Texel){{(float)stroke->join, (float)stroke->cap, (float)fan, (float)geometry->topology}};
    if (stroke->gap > 0)
        shaped->stroke_uniforms[2] =
            (Texel){{period, stroke->dash / period, fmodf(stroke->dash_offset, period) + period}};
    state->primitives = (GpuPrimitives){shaped->stroke->vertex_array, TOPOLOGY_TRIANGLES, .count = (uint32_t)corners};
    state->clockwise = p->camera.mirrored;
    state->double_sided = true;
    return RESULT_OK;
}

/* Blended particles are sorted for the view. What is added, or opaque, looks the same in any order. */
static Result upload_particles(const Preparation *p, const DrawState *state, uint32_t slot)
{
    const ParticleSystem *system = emitter_entity_particles(p->store, p->scene, slot);
    if (!system || !system->particles.count)
        return RESULT_OK;
    const float *m = p->camera.rotation.m;
    const Affine space = particle_system_matrix(system, &system->matrix);
    const Dvec3 ahead = {-m[2], -m[6], -m[10]};
    const Dvec3 forward = {dvec3_dot(ahead, space.x), dvec3_dot(ahead, space.y), dvec3_dot(ahead, space.z)};
    const bool sorts = state->phase == PHASE_BLENDED && !(state->shaping & SHAPING_ADDITIVE);
    return particle_buffer_entity_prepare(p->store, system, slot, sorts ? forward : (Dvec3){0, 0, 0});
}

static uint64_t draw_instances(Store *store, const GpuPrimitives *primitives, GpuBuffer buffer, uint32_t first,
                               uint32_t count)
{
    if (!primitives->count)
        return 0;
    vertex_stage_service_set_instances(store, primitives->vertex_array, buffer, first);
    pipeline_entity_draw(store, primitives, count);
    const bool has_triangles = topology_corner_count(primitives->topology) == 3;
    return has_triangles ? (uint64_t)topology_primitive_count(primitives->topology, primitives->count) * count : 0;
}

/* Where an instance stands, with its view's eye at the origin. */
static Affine matrix_of(const VisibleSet *set, const Instance *instance)
{
    const float(*rows)[4] = instance->rows;
    const Affine own = {{rows[0][0], rows[1][0], rows[2][0]},
                        {rows[0][1], rows[1][1], rows[2][1]},
                        {rows[0][2], rows[1][2], rows[2][2]},
                        {rows[0][3], rows[1][3], rows[2][3]}};
    return affine_multiply(&set->anchors.items[instance->anchor / MATRIX_TEXELS].matrix, &own);
}

static uint64_t draw_particles(Store *store, const VisibleSet *set, const Instance *instance, const DrawState *state)
{
    const Scene *scene = state->shaped->emitters;
    const ParticleSystem *system = emitter_entity_particles(store, scene, instance->node);
    if (!system || !system->particles.count)
        return 0;
    const Emitter *emitter = emitter_entity_get(scene, instance->node);
    const Affine m = matrix_of(set, instance);
    Texel uniforms[] = {[3] = {{(float)emitter->atlas_columns, (float)emitter->atlas_rows, emitter->stretch}}};
    affine_to_float_rows(&m, uniforms);
    program_entity_set(store, state->shading.program.vertex.emitter, GPU_VALUE_VEC4, COUNT_OF(uniforms), uniforms);
    return draw_instances(store, &state->primitives, particle_buffer_entity_get(store, system), 0,
                          (uint32_t)system->particles.count);
}

/* The levels' indices follow the geometry's own in its buffer: see indices_value.h. */
static GpuPrimitives primitives_at(const DrawState *state, uint32_t lod)
{
    if (!lod)
        return state->primitives;
    const ShapedDraw *shaped = state->shaped;
    const size_t first = (size_t)shaped->own_index_count + lods_start(shaped->lods, lod - 1);
    return (GpuPrimitives){state->primitives.vertex_array, TOPOLOGY_TRIANGLES, INDEX_UINT32, first * sizeof(uint32_t),
                           (uint32_t)lods_at(shaped->lods, lod - 1).index_count};
}

/* One draw for each stretch of instances of one level. */
static uint64_t draw_lods(Store *store, const DrawnSet *set, const Draw *draw)
{
    const Occupant *occupants = set->visible.occupants.items;
    uint64_t triangles = 0;
    for (uint32_t first = draw->first, end = first; first < draw->first + draw->count; first = end) {
        while (end < draw->first + draw->count && occupants[end].lod == occupants[first].lod)
            end++;
        const GpuPrimitives primitives = primitives_at(draw->state, occupants[first].lod);
        triangles += draw_instances(store, &primitives, set->instances, first, end - first);
    }
    return triangles;
}

static uint64_t draw_shaped(Store *store, const DrawnSet *set, const Draw *draw)
{
    const DrawState *state = draw->state;
    const ShapedDraw *shaped = state->shaped;
    const VertexStageUniforms *uniforms = &state->shading.program.vertex;
    if (shaped->stroke) {
        table_entity_bind(store, &shaped->stroke->table, VERTEX_UNIT_GEOMETRIES);
        program_entity_set(store, uniforms->stroke, GPU_VALUE_VEC4, 3, shaped->stroke_uniforms);
        program_entity_set(store, uniforms->stroke_elements, GPU_VALUE_INT, 1, &shaped->stroke->layout.element_count);
    }
    uint64_t triangles = 0;
    if (shaped->emitters)
        for (uint32_t i = draw->first; i < draw->first + draw->count; i++)
            triangles += draw_particles(store, &set->visible, &set->visible.instances.items[i], state);
    else if (shaped->lods)
        triangles = draw_lods(store, set, draw);
    else
        triangles = draw_instances(store, &state->primitives, set->instances, draw->first, draw->count);
    if (shaped->stroke)
        table_entity_bind(store, geometry_pool_entity_table(store), VERTEX_UNIT_GEOMETRIES);
    return triangles;
}

static Result prepare(const Preparation *p, Arena *arena, const PassSetup *pass, const Run *run, DrawState *state)
{
    ShapedDraw *shaped = arena_allocate(arena, store_allocator(p->store), 1, sizeof *shaped);
    TRY(result_of_allocation(state->shaped = shaped));
    *shaped = (ShapedDraw){draw_shaped, .emitters = state->shaping & SHAPING_PARTICLES ? p->scene : NULL};
    const Geometry *geometry = geometry_entity_at(p->store, id_slot(state->geometry));
    shaped->lods = pass->row->draws_edges || !geometry_is_drawn_whole(geometry) ? NULL : geometry_lods(geometry);
    shaped->own_index_count = geometry_element_count(geometry);
    if (state->shaping & SHAPING_WIDENED)
        TRY(prepare_stroke(p, geometry, state, shaped));
    for (uint32_t i = 0; shaped->emitters && i < run->count; i++)
        TRY(upload_particles(p, state, pass->set->visible.instances.items[run->first + i].node));
    return RESULT_OK;
}

static void sweep(Store *store)
{
    stroke_table_entity_sweep(store);
    particle_buffer_entity_sweep(store);
}

static void forget_gl(Store *store)
{
    stroke_table_entity_shutdown(store);
    particle_buffer_entity_shutdown(store);
}

void shaping_service_install(Store *store)
{
    static const char *const GLSL[] = {glsl_view_axes, glsl_billboard, glsl_particles, glsl_stroke};
    static const Shaper SHAPER = {{GLSL, COUNT_OF(GLSL)},   describe, prepare,
                                  lod_sorting_service_sort, sweep,    forget_gl};
    shaper_entity_set(store, &SHAPER);
}
