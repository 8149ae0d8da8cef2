#include "domain_layer/scene/scene_graph/node_mesh_entity.h"

Result node_mesh_entity_reserve_removal(Store *store, Scene *scene, uint32_t slot)
{
    const MeshRow *row = node_mesh_entity_get(scene, slot);
    if (!row)
        return RESULT_OK;
    TRY(immutable_sparse_map_reserve(&scene->authored.mesh_uses, MESH_USE_ROW, store_allocator(store), row->mesh));
    return component_entity_reserve(store, scene, COLUMN_MESH, slot);
}

static void end_use(Store *store, Scene *scene, uint32_t slot)
{
    const MeshRow *row = node_mesh_entity_get(scene, slot);
    if (!row)
        return;
    ImmutableSparseMap *uses = &scene->authored.mesh_uses;
    MeshUsePo *use = immutable_sparse_map_edit(uses, MESH_USE_ROW, store_allocator(store), row->mesh);
    if (--use->node_count == 0)
        (void)immutable_sparse_map_remove(uses, MESH_USE_ROW, store_allocator(store), row->mesh);
}

Result node_mesh_entity_set(Store *store, Scene *scene, uint32_t slot, MeshRow row)
{
    TRY(node_mesh_entity_reserve_removal(store, scene, slot));
    TRY(component_entity_reserve(store, scene, COLUMN_MESH, slot));
    MeshUsePo *use =
        immutable_sparse_map_edit(&scene->authored.mesh_uses, MESH_USE_ROW, store_allocator(store), row.mesh);
    TRY(result_of_allocation(use));
    if (use->node_count++ == 0)
        use->hold = resource_entity_hold(store, resource_entity_at(store, row.mesh)->id);
    end_use(store, scene, slot);
    return component_entity_set(store, scene, COLUMN_MESH, slot, &row);
}

Result node_mesh_entity_remove(Store *store, Scene *scene, uint32_t slot)
{
    TRY(node_mesh_entity_reserve_removal(store, scene, slot));
    end_use(store, scene, slot);
    return component_entity_remove(store, scene, COLUMN_MESH, slot);
}
