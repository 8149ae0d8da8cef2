#include "domain_layer/scene/picking/drawn_mesh_entity.h"

#include "domain_layer/scene/scene_graph/world_entity.h"

bool drawn_mesh_entity_find(const Store *store, const Scene *scene, uint32_t slot, DrawnMesh *mesh)
{
    const MeshRow *row = node_mesh_entity_get(scene, slot);
    if (!row || !world_entity_is_visible(scene, slot))
        return false;
    const Resource *resource = resource_entity_at(store, row->mesh);
    mesh->slot = slot;
    mesh->id = resource->id;
    mesh->record = block_data(resource->value);
    mesh->instances = node_mesh_entity_instances(scene, slot, &mesh->instance_count);
    mesh->pose = pose_entity_find(store, scene, slot);
    mesh->world = world_entity_pose(scene, slot);
    return true;
}

DrawnPiece drawn_mesh_entity_piece(const Store *store, const DrawnMesh *mesh, size_t number)
{
    const uint32_t part = (uint32_t)(number % mesh->record->part_count);
    const Id id = mesh->record->parts[part].geometry;
    DrawnPiece piece = {(uint32_t)(number / mesh->record->part_count), part, id,
                        geometry_entity_at(store, id_slot(id)),        NULL, mesh->world};
    if (mesh->pose && pose_value_skins(mesh->pose, piece.geometry)) {
        piece.pose = mesh->pose;
        piece.world = AFFINE_IDENTITY;
        piece.world.translation = mesh->pose->origin;
        return piece;
    }
    if (piece.geometry->target_count > 0)
        piece.pose = mesh->pose;
    if (mesh->instances) {
        const Affine instance = transform_to_affine(&mesh->instances[piece.instance]);
        piece.world = affine_multiply(&mesh->world, &instance);
    }
    return piece;
}

Box drawn_mesh_entity_posed_bounds(const DrawnPiece *piece)
{
    /* Posing rounds to float at every step. */
    const double ROUNDING = 1e-5;
    const GeometryRecord *geometry = piece->geometry;
    const bool is_skinned = pose_value_skins(piece->pose, geometry);
    Box bounds = is_skinned ? piece->pose->bounds : geometry->bounds;
    if (box_is_empty(&bounds))
        return bounds;
    for (uint32_t i = 0; !is_skinned && i < geometry->target_count && i < piece->pose->weight_count; i++) {
        const Dvec3 a = dvec3_scale(geometry->targets[i].bounds.min, piece->pose->weights[i]);
        const Dvec3 b = dvec3_scale(geometry->targets[i].bounds.max, piece->pose->weights[i]);
        bounds = (Box){dvec3_add(bounds.min, dvec3_min(a, b)), dvec3_add(bounds.max, dvec3_max(a, b))};
    }
    const Dvec3 slack = dvec3_scale(dvec3_max(dvec3_abs(bounds.min), dvec3_abs(bounds.max)), ROUNDING);
    return (Box){dvec3_subtract(bounds.min, slack), dvec3_add(bounds.max, slack)};
}
