#include "application_layer/resource/lod_app_service.h"

#include "domain_layer/loop/render/shaping_service.h"
#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/geometry/simplification_service.h"
#include "domain_layer/scene/scene_graph/node_mesh_entity.h"

static Result resolve_triangles(Store *store, Id id, const Geometry **geometry)
{
    TRY(geometry_entity_resolve(store, id, geometry));
    if (topology_corner_count((*geometry)->topology) != 3)
        return FAIL(store, RESULT_INVALID_STATE,
                    "only triangles have levels of detail: this geometry has lines or points");
    if (!geometry_is_drawn_whole(*geometry))
        return FAIL(store, RESULT_INVALID_STATE,
                    "levels of detail stand for a whole geometry: first widen its draw range to all of it");
    return RESULT_OK;
}

/* Takes over the reference. */
static Result give_lods(Store *store, Id id, Blob *lods)
{
    Geometry *geometry;
    const Result result = geometry_entity_edit(store, id, &geometry);
    if (result == RESULT_OK)
        blob_assign(&geometry->lods, lods);
    blob_release(lods);
    shaping_service_install(store);
    return result;
}

Result lod_app_service_set(Store *store, Id geometry, const Lod *lods, size_t count)
{
    const Geometry *record;
    TRY(resolve_triangles(store, geometry, &record));
    const char *fault = lod_value_fault(record, lods, count);
    if (fault)
        return FAIL(store, RESULT_INVALID_ARGUMENT, "%s", fault);
    Blob *packed = NULL;
    if (count)
        TRY(result_of_allocation(packed = lod_value_pack(store_allocator(store), record, lods, count)));
    return give_lods(store, geometry, packed);
}

Result lod_app_service_generate(Store *store, Id geometry, float error_pixels)
{
    const Geometry *record;
    Blob *lods;
    TRY(resolve_triangles(store, geometry, &record));
    TRY(simplification_service_make_lods(store, record, error_pixels, &lods));
    return give_lods(store, geometry, lods);
}

/* A geometry with its new levels, by its slot. */
typedef struct {
    Geometry *record;
    Blob *lods;
} Simplified;

static Result simplify_mesh(Store *store, const Mesh *mesh, float error_pixels, MutableSparseMap *all)
{
    for (const MeshPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        const uint32_t slot = id_slot(part->geometry);
        const Geometry *geometry = geometry_entity_at(store, slot);
        if (topology_corner_count(geometry->topology) != 3 || !geometry_is_drawn_whole(geometry))
            continue;
        Simplified *one = mutable_sparse_map_put(all, store_allocator(store), sizeof *one, slot);
        TRY(result_of_allocation(one));
        if (one->record)
            continue;
        TRY(geometry_entity_edit(store, part->geometry, &one->record));
        TRY(simplification_service_make_lods(store, one->record, error_pixels, &one->lods));
    }
    return RESULT_OK;
}

/* No geometry takes its levels until all have been made. */
Result lod_app_service_generate_under(Store *store, Id node, float error_pixels)
{
    Node top;
    TRY(node_entity_resolve(store, node, &top));
    MutableSparseMap all = {0};
    Result result = RESULT_OK;
    for (uint32_t slot = top.slot; slot && result == RESULT_OK; slot = node_entity_next(top.scene, top.slot, slot)) {
        const MeshRow *row = node_mesh_entity_get(top.scene, slot);
        result = row ? simplify_mesh(store, mesh_entity_at(store, row->mesh), error_pixels, &all) : RESULT_OK;
    }
    for (uint32_t slot = 0; mutable_sparse_map_seek(&all, &slot); slot++) {
        const Simplified *one = mutable_sparse_map_get(&all, sizeof *one, slot);
        if (result == RESULT_OK)
            blob_assign(&one->record->lods, one->lods);
        blob_release(one->lods);
    }
    mutable_sparse_map_free(&all, store_allocator(store));
    shaping_service_install(store);
    return result;
}
