#include "domain_layer/resource/geometry/simplification_service.h"

#include "domain_layer/resource/geometry/simplifier_port.h"
#include "domain_layer/structure/container/arena.h"
#include "domain_layer/structure/container/hash.h"
#include "domain_layer/structure/container/mutable_hash_map.h"

#include <float.h>

enum { FEWEST_TRIANGLES = 8, MOST_WEDGES_TRIED = 32 };

/* A level that keeps more than this share of the last one's triangles is not worth its draw. */
static const double WORTHWHILE_SHARE = 0.8;

/* The error sees only the shape, so on a flat surface there is none, whatever its colours or its skin do there. So a
 * level also waits until the last one's triangles are about this many pixels across. */
static const double SMALL_TRIANGLE_PIXELS = 16;

/* A faceted mesh has a vertex for each face at each corner, and to the simplifier each edge of it would be a seam. So
 * vertices that differ only in their normals, the wedges of one corner, are welded, and told apart again afterwards. */
typedef struct {
    const Geometry *geometry;
    const Allocator *allocator;
    Arena arena;
    Vec3 *positions;       /* of each corner */
    uint32_t *first_wedge; /* likewise */
    uint32_t *corner_of;   /* each vertex */
    uint32_t *next_wedge;  /* of each vertex, or UINT32_MAX */
    uint32_t corner_count;
} Welded;

static uint64_t corner_key(const Geometry *geometry, uint32_t vertex)
{
    uint64_t key[2] = {0};
    for (const Attribute *it = geometry->attributes; it < geometry->attributes + geometry->attribute_count; it++) {
        if (it->name.semantic == SEMANTIC_NORMAL || it->name.semantic == SEMANTIC_TANGENT)
            continue;
        float value[4];
        attribute_read(it, vertex, value);
        for (size_t i = 0; i < COUNT_OF(value); i++)
            value[i] += 0.0F; /* which makes -0 into 0 */
        key[1] = hash_bytes(value, sizeof value);
        key[0] = hash_bytes(key, sizeof key);
    }
    return key[0];
}

static Result weld_vertex(Welded *welded, MutableHashMap *corners, uint32_t vertex)
{
    const uint64_t key = corner_key(welded->geometry, vertex);
    uint32_t corner = welded->corner_count;
    if (!mutable_hash_map_get(corners, &key, sizeof key, &corner)) {
        TRY(mutable_hash_map_set(corners, welded->allocator, &key, sizeof key, corner));
        const Vec3 position = attribute_read_vec3(geometry_attribute(welded->geometry, SEMANTIC_POSITION, 0), vertex);
        welded->positions[corner] = position;
        welded->first_wedge[corner] = UINT32_MAX;
        welded->corner_count++;
    }
    welded->corner_of[vertex] = corner;
    welded->next_wedge[vertex] = welded->first_wedge[corner];
    welded->first_wedge[corner] = vertex;
    return RESULT_OK;
}

static uint32_t *allocate_numbers(Welded *welded, size_t count)
{
    return arena_allocate(&welded->arena, welded->allocator, count, sizeof(uint32_t));
}

/* Gives the triangles by their corners. Only vertices that are drawn take part, since others need not be finite. */
static Result weld(Welded *welded, uint32_t *triangles)
{
    const Geometry *geometry = welded->geometry;
    const size_t count = geometry->vertex_count;
    welded->positions = arena_allocate(&welded->arena, welded->allocator, count, sizeof(Vec3));
    welded->first_wedge = allocate_numbers(welded, count);
    welded->corner_of = allocate_numbers(welded, count);
    welded->next_wedge = allocate_numbers(welded, count);
    if (!welded->positions || !welded->first_wedge || !welded->corner_of || !welded->next_wedge)
        return RESULT_OUT_OF_MEMORY;
    memset(welded->corner_of, 0xFF, count * sizeof *welded->corner_of);
    MutableHashMap corners = {0};
    Result result = RESULT_OK;
    for (size_t i = 0; i < 3 * (size_t)geometry_primitive_count(geometry) && result == RESULT_OK; i++) {
        const uint32_t vertex = geometry_primitive(geometry, (uint32_t)(i / 3)).corners[i % 3];
        if (welded->corner_of[vertex] == UINT32_MAX)
            result = weld_vertex(welded, &corners, vertex);
        triangles[i] = welded->corner_of[vertex];
    }
    mutable_hash_map_free(&corners, welded->allocator);
    return result;
}

/* Of a corner's wedges, the one whose normal is nearest to a face's. */
static uint32_t wedge_facing(const Welded *welded, const Attribute *normals, uint32_t corner, Dvec3 face)
{
    uint32_t best = welded->first_wedge[corner];
    double nearest = -INFINITY;
    for (uint32_t wedge = best, tried = 0; normals && wedge != UINT32_MAX && tried < MOST_WEDGES_TRIED;
         wedge = welded->next_wedge[wedge], tried++) {
        const double nearness = dvec3_dot(dvec3_from_vec3(attribute_read_vec3(normals, wedge)), face);
        best = nearness > nearest ? wedge : best;
        nearest = scalar_max(nearness, nearest);
    }
    return best;
}

static void unweld(const Welded *welded, const uint32_t *corners, size_t count, uint32_t *vertices)
{
    const Attribute *normals = geometry_attribute(welded->geometry, SEMANTIC_NORMAL, 0);
    for (size_t first = 0; first < count; first += 3) {
        const Dvec3 a = dvec3_from_vec3(welded->positions[corners[first]]);
        const Dvec3 face = dvec3_cross(dvec3_subtract(dvec3_from_vec3(welded->positions[corners[first + 1]]), a),
                                       dvec3_subtract(dvec3_from_vec3(welded->positions[corners[first + 2]]), a));
        for (size_t i = first; i < first + 3; i++)
            vertices[i] = wedge_facing(welded, normals, corners[i], face);
    }
}

/* Each level is made from the last, so all of them take twice the time of the first, and their errors add up. */
static Result halve_repeatedly(Welded *welded, float error_pixels, Lod *lods, size_t *lod_count)
{
    size_t count = 3 * (size_t)geometry_primitive_count(welded->geometry);
    uint32_t *finer = allocate_numbers(welded, count), *coarser = allocate_numbers(welded, count);
    TRY(result_of_allocation(finer ? coarser : NULL));
    TRY(weld(welded, finer));
    const double diagonal = 2 * dvec3_length(box_half_size(&welded->geometry->bounds));
    double error = 0;
    while (*lod_count < LOD_LIMIT && count / 6 >= FEWEST_TRIANGLES) {
        float step_error;
        const size_t made = simplifier_simplify(finer, count, welded->positions, welded->corner_count, count / 6 * 3,
                                                coarser, &step_error);
        if (!made || (double)made > WORTHWHILE_SHARE * (double)count)
            break;
        uint32_t *vertices = allocate_numbers(welded, made);
        TRY(result_of_allocation(vertices));
        unweld(welded, coarser, made, vertices);
        error += step_error;
        const double below =
            scalar_min(error_pixels * diagonal / error, SMALL_TRIANGLE_PIXELS * sqrt((double)count / 3));
        lods[(*lod_count)++] = (Lod){(float)scalar_max(below, FLT_MIN), vertices, made};
        memcpy(finer, coarser, made * sizeof *finer);
        count = made;
    }
    return RESULT_OK;
}

Result simplification_service_make_lods(Store *store, const Geometry *geometry, float error_pixels, Blob **lods)
{
    *lods = NULL;
    if (!simplifier_is_built())
        return FAIL(store, RESULT_UNSUPPORTED,
                    "this build cannot simplify: build it with STRATA_WITH_MESHOPT, or use strata_geometry_set_lods");
    if (geometry_primitive_count(geometry) > INT32_MAX / 48)
        return FAIL(store, RESULT_LIMIT, "a geometry of %u triangles is too large to simplify: split it below %d",
                    geometry_primitive_count(geometry), INT32_MAX / 48);
    if (geometry_primitive_count(geometry) < 2 * FEWEST_TRIANGLES)
        return RESULT_OK;
    Welded welded = {geometry, .allocator = store_allocator(store)};
    Lod made[LOD_LIMIT];
    size_t count = 0;
    Result result = halve_repeatedly(&welded, error_pixels, made, &count);
    if (result == RESULT_OK && count)
        result = result_of_allocation(*lods = lod_value_pack(welded.allocator, geometry, made, count));
    arena_free(&welded.arena, welded.allocator);
    return result;
}
