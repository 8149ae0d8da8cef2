#include "domain_layer/scene/picking/inner_nodes.h"

#include "domain_layer/scene/picking/drawn_mesh_entity.h"
#include "domain_layer/structure/workers/vector_job.h"

static inline bool is_within(const Extents *extents, const Box *bounds, const AffineLanes *world)
{
    DoubleLanes centre, half_size;
    affine_lanes_turn_box(world, bounds, &centre, &half_size);
    affine_lanes_move(world, &centre);
    const Dvec3 middle = dvec3_from_lanes(&centre), reach = dvec3_from_lanes(&half_size);
    for (size_t i = 0; i < extents->count; i++) {
        const Dvec3 d = extents->directions[i];
        if (!(dvec3_dot(middle, d) + dvec3_dot(reach, dvec3_abs(d)) <= extents->farthest[i]))
            return false;
    }
    return true;
}

static inline const Mesh *find_mesh(const Store *store, NodeCursor *nodes, uint32_t slot, const Extents *extents)
{
    const Scene *scene = nodes->scene;
    const MeshRow *row = node_mesh_entity_get(scene, slot);
    if (!row || node_mesh_entity_instances(scene, slot) || pose_entity_find(store, scene, slot) ||
        component_entity_get(scene, COLUMN_EMITTER, slot))
        return NULL;
    node_cursor_move(nodes, slot);
    const Branch *parent = scene_state_branch(scene, node_cursor_links(nodes, slot)->parent);
    const Mesh *mesh = mesh_entity_at(store, row->mesh);
    if (mesh->part_count >= FEWEST_PIECES_IN_A_GROUP || !parent->visible || node_cursor_is_hidden(nodes, slot))
        return NULL;
    AffineLanes above, world;
    affine_lanes_load(&above, &parent->world);
    node_cursor_local(nodes, slot, &world);
    affine_lanes_multiply(&above, &world);
    for (uint32_t i = 0; i < mesh->part_count; i++)
        if (!is_within(extents, &geometry_entity_at(store, id_slot(mesh->parts[i].geometry))->bounds, &world))
            return NULL;
    return mesh;
}

SIMD_FOR_AVX2 static const Mesh *find_mesh_avx2(const Store *store, NodeCursor *nodes, uint32_t slot,
                                                const Extents *extents)
{
    return find_mesh(store, nodes, slot, extents);
}

const Mesh *inner_nodes_find_mesh(Store *store, NodeCursor *nodes, uint32_t slot, const Extents *extents)
{
    return VECTOR_JOB_FOR(store_workers(store), find_mesh)(store, nodes, slot, extents);
}
