#include "domain_layer/gl/splat/splat_list_entity.h"

#include "domain_layer/gl/splat/cloud_pool_entity.h"
#include "domain_layer/gl/splat/word_table_entity.h"
#include "domain_layer/repo/splat_repo.h"
#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/splat/cloud_value.h"
#include "domain_layer/structure/container/hash.h"
#include "domain_layer/structure/math/scalar.h"

#include <float.h>

enum { WORDS_PER_TEXEL = 4, SEEN_SPLAT_LIMIT = 1 << 30 };

static const Geometry *geometry_of(const Store *store, const PlacedCloud *placed)
{
    return geometry_entity_at(store, id_slot(placed->geometry));
}

/* A cloud that is scaled flat has no inverse, and is taken to be unturned. */
static void write_eye(const SplatSight *sight, const Affine *matrix, float eye[4])
{
    Affine inverse;
    if (!affine_inverse(matrix, &inverse))
        inverse = (Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, dvec3_scale(matrix->translation, -1)};
    const Vec3 at = vec3_from_dvec3(sight->is_orthographic ? affine_direction(&inverse, dvec3_scale(sight->forward, -1))
                                                           : inverse.translation);
    memcpy(eye, (float[]){at.x, at.y, at.z, sight->is_orthographic ? 0.0F : 1.0F}, 4 * sizeof *eye);
}

static CloudRow row_of(const Store *store, const SplatSight *sight, const PlacedCloud *placed, uint32_t first,
                       uint32_t first_plane)
{
    const Cloud *cloud = geometry_cloud(geometry_of(store, placed));
    const uint32_t texel = cloud_pool_entity_first(store, placed->geometry);
    CloudRow row = {first,
                    texel,
                    texel + cloud->layout.packed,
                    texel + cloud->layout.harmonics,
                    cloud->degree | (cloud->is_linear ? CLOUD_IS_LINEAR : 0U),
                    placed->id,
                    first_plane,
                    .plane_count = placed->plane_count};
    affine_to_float_rows(&placed->matrix, row.rows);
    write_eye(sight, &placed->matrix, row.eye);
    return row;
}

static Result stage_rows(Store *store, const SplatSight *sight, SplatList *list)
{
    SplatPo *po = splat_repo_get(store);
    uint64_t splat_count = 0;
    po->staging.count = sight->cloud_count * CLOUD_ROW_TEXELS;
    TRY(ARRAY_RESERVE(store_allocator(store), &po->staging, po->staging.count));
    for (size_t i = 0; i < sight->cloud_count; i++) {
        const PlacedCloud *placed = &sight->clouds[i];
        const CloudRow row = row_of(store, sight, placed, (uint32_t)splat_count, (uint32_t)po->staging.count);
        memcpy(po->staging.items + i * CLOUD_ROW_TEXELS, &row, sizeof row);
        for (uint32_t plane = 0; plane < placed->plane_count; plane++)
            TRY(ARRAY_PUSH(store_allocator(store), &po->staging, placed->planes[plane]));
        splat_count += geometry_of(store, placed)->vertex_count;
    }
    if (splat_count > SEEN_SPLAT_LIMIT)
        return FAIL(store, RESULT_LIMIT, "a view may see at most %d splats: hide some clouds", SEEN_SPLAT_LIMIT);
    list->cloud_count = (uint32_t)sight->cloud_count;
    list->splat_count = (uint32_t)splat_count;
    list->is_cut = po->staging.count > sight->cloud_count * CLOUD_ROW_TEXELS;
    return RESULT_OK;
}

Result splat_list_entity_update(Store *store, uint32_t number, const SplatSight *sight)
{
    SplatPo *po = splat_repo_get(store);
    while (po->lists.count <= number)
        TRY(ARRAY_PUSH(store_allocator(store), &po->lists, (SplatList){0}));
    SplatList *list = &po->lists.items[number];
    TRY(stage_rows(store, sight, list));
    const uint64_t hash = hash_bytes(po->staging.items, po->staging.count * sizeof(Texel));
    if (hash == list->rows_hash)
        return RESULT_OK;
    list->rows_hash = 0;
    TRY(word_table_entity_reserve(store, &list->rows, "places of clouds", po->staging.count));
    word_table_entity_write(store, &list->rows, 0, po->staging.items, po->staging.count);
    list->rows_hash = hash;
    return RESULT_OK;
}

static Dvec3 forward_within(const SplatSight *sight, const Affine *matrix)
{
    const Dvec3 forward = sight->forward;
    return (Dvec3){dvec3_dot(forward, matrix->x), dvec3_dot(forward, matrix->y), dvec3_dot(forward, matrix->z)};
}

/* The sort is finest where depths are least, as suits a perspective. Without one they are moved away from 0. */
static DepthSort plan_sort(const Store *store, const SplatSight *sight, DepthSource *sources)
{
    double nearest = INFINITY, farthest = -INFINITY;
    for (const PlacedCloud *placed = sight->clouds; placed < sight->clouds + sight->cloud_count; placed++) {
        const Box *bounds = &geometry_of(store, placed)->bounds;
        const double middle = dvec3_dot(sight->forward, affine_point(&placed->matrix, box_centre(bounds)));
        const double half = dvec3_dot(dvec3_abs(forward_within(sight, &placed->matrix)), box_half_size(bounds));
        const double rounding = 1e-5 * (fabs(middle) + half);
        nearest = scalar_min(middle - half - rounding, nearest);
        farthest = scalar_max(middle + half + rounding, farthest);
    }
    nearest = scalar_max(sight->near_distance, nearest);
    const double shift = sight->is_orthographic ? (farthest - nearest) / 16 - nearest : 0;
    for (size_t i = 0; i < sight->cloud_count; i++) {
        const Affine *matrix = &sight->clouds[i].matrix;
        const Cloud *cloud = geometry_cloud(geometry_of(store, &sight->clouds[i]));
        sources[i] = (DepthSource){cloud_centres(cloud), cloud->count, vec3_from_dvec3(forward_within(sight, matrix)),
                                   (float)(dvec3_dot(sight->forward, matrix->translation) + shift)};
    }
    return (DepthSort){sources, sight->cloud_count, (float)scalar_clamp(nearest + shift, FLT_MIN, FLT_MAX),
                       (float)scalar_clamp(farthest + shift, FLT_MIN, FLT_MAX)};
}

static uint64_t hash_of(const SplatSight *sight, const DepthSort *sort)
{
    struct {
        uint64_t so_far, geometry;
        Vec3 forward;
        float offset, nearest, farthest;
    } link = {.nearest = sort->nearest, .farthest = sort->farthest};
    for (size_t i = 0; i < sort->source_count; i++) {
        link.geometry = sight->clouds[i].geometry.bits;
        link.forward = sort->sources[i].forward;
        link.offset = sort->sources[i].offset;
        link.so_far = hash_bytes(&link, sizeof link);
    }
    return link.so_far;
}

/* Just enough the first time, since one cloud is the usual case, and a large one. */
static Result reserve_sort_room(Store *store, uint32_t splat_count)
{
    SplatPo *po = splat_repo_get(store);
    const size_t needed = depth_sort_value_room(splat_count) + WORDS_PER_TEXEL;
    if (needed <= po->sort_room_words)
        return RESULT_OK;
    const size_t words = po->sort_room ? needed + needed / 2 : needed;
    allocator_free(store_allocator(store), po->sort_room);
    po->sort_room = allocator_allocate_zeroed(store_allocator(store), words, sizeof *po->sort_room);
    po->sort_room_words = po->sort_room ? words : 0;
    return result_of_allocation(po->sort_room);
}

static size_t texels_of(uint32_t word_count)
{
    return ((size_t)word_count + WORDS_PER_TEXEL - 1) / WORDS_PER_TEXEL;
}

Result splat_list_entity_sort(Store *store, uint32_t number, const SplatSight *sight)
{
    SplatPo *po = splat_repo_get(store);
    SplatList *list = &po->lists.items[number];
    TRY(ARRAY_RESERVE(store_allocator(store), &po->sources, sight->cloud_count));
    const DepthSort sort = plan_sort(store, sight, po->sources.items);
    const uint64_t hash = hash_of(sight, &sort);
    if (hash == list->order_hash)
        return RESULT_OK;
    list->order_hash = 0;
    TRY(reserve_sort_room(store, list->splat_count));
    TRY(word_table_entity_reserve(store, &list->order, "orders of splats", texels_of(list->splat_count)));
    TRACE(store, "SortSplats: %u splats of %u clouds", list->splat_count, list->cloud_count);
    list->sorted_count = depth_sort_value_sort(&sort, po->sort_room);
    word_table_entity_write(store, &list->order, 0, po->sort_room, texels_of(list->sorted_count));
    list->order_hash = hash;
    return RESULT_OK;
}

const SplatList *splat_list_entity_get(const Store *store, uint32_t number)
{
    return &splat_repo_get(store)->lists.items[number];
}

void splat_list_entity_destroy_all(Store *store)
{
    SplatPo *po = splat_repo_get(store);
    for (size_t i = 0; i < po->lists.count; i++) {
        word_table_entity_destroy(store, &po->lists.items[i].rows);
        word_table_entity_destroy(store, &po->lists.items[i].order);
    }
    splat_list_entity_forget_gl(store);
}

void splat_list_entity_forget_gl(Store *store)
{
    SplatPo *po = splat_repo_get(store);
    const Allocator *allocator = store_allocator(store);
    ARRAY_FREE(allocator, &po->lists);
    ARRAY_FREE(allocator, &po->staging);
    ARRAY_FREE(allocator, &po->sources);
    allocator_free(allocator, po->sort_room);
    po->sort_room = NULL;
    po->sort_room_words = 0;
}
