#include "domain_layer/scene/picking/scene_index_entity.h"

#include "domain_layer/repo/picking_repo.h"
#include "domain_layer/scene/picking/bvh_value.h"
#include "domain_layer/scene/scene_graph/world_entity.h"

enum {
    /* Building the BVH costs about this many ray-box tests for each node that draws, and one for any other. */
    TESTS_PER_BUILT_NODE = 40,
    /* Testing this many loose nodes costs no more than entering a BVH. */
    HARMLESS_LOOSE_NODES = 2,
};

static BvhBox box_of_node(const void *context, uint32_t slot)
{
    return ((const SceneIndex *)context)->nodes.items[slot].box;
}

static Result make_room(Store *store, SceneIndex *index, size_t slot_count)
{
    if (slot_count <= index->nodes.count)
        return RESULT_OK;
    TRY(ARRAY_RESERVE(store_allocator(store), &index->nodes, slot_count));
    TRY(ARRAY_RESERVE(store_allocator(store), &index->loose, slot_count));
    TRY(ARRAY_RESERVE(store_allocator(store), &index->moved, slot_count));
    while (index->nodes.count < slot_count)
        index->nodes.items[index->nodes.count++] = (IndexedNode){.box = BVH_BOX_EMPTY};
    return RESULT_OK;
}

static Result measure_node(Store *store, const Scene *scene, SceneIndex *index, uint32_t slot)
{
    if (slot >= index->nodes.count)
        return RESULT_OK;
    Box bounds = BOX_EMPTY;
    DrawnMesh mesh;
    if (drawn_mesh_entity_find(store, scene, slot, &mesh))
        TRY(node_bvhs_entity_update(store, index, &mesh, &bounds));
    else
        node_bvhs_entity_forget(store, index, slot);

    IndexedNode *node = &index->nodes.items[slot];
    node->box = bvh_box_around(&bounds, index->origin);
    if (node->listing == NODE_IN_BVH) {
        node->listing = NODE_MOVED;
        index->moved.items[index->moved.count++] = slot;
    } else if (node->listing == NODE_UNLISTED && !bvh_box_is_empty(node->box)) {
        node->listing = NODE_LOOSE;
        index->loose.items[index->loose.count++] = slot;
    }
    return RESULT_OK;
}

/* A childless node that moved only with its parent has no dirty mark, so it is found through the parent. */
static Result measure_changed(Store *store, const Scene *scene, SceneIndex *index, const DirtySet *changes)
{
    for (uint32_t slot = 0; dirty_set_seek(changes, &slot); slot++) {
        TRY(measure_node(store, scene, index, slot));
        uint32_t child = node_entity_generation(scene, slot) ? node_entity_links(scene, slot)->first_child : 0;
        for (; child; child = node_entity_links(scene, child)->next_sibling)
            if (!dirty_set_has(changes, child))
                TRY(measure_node(store, scene, index, child));
    }
    return RESULT_OK;
}

static Result measure_all(Store *store, const Scene *scene, SceneIndex *index)
{
    index->all_are_stale = true;
    for (uint32_t slot = 0; slot < index->nodes.count; slot++)
        TRY(measure_node(store, scene, index, slot));
    index->all_are_stale = false;
    index->growth = primitive_bvh_entity_growth(store);
    return RESULT_OK;
}

static void refit_moved(SceneIndex *index)
{
    const BvhSource source = {box_of_node, index};
    const bool are_many = index->moved.count > index->bvh.item_count / (2 * BVH_WIDTH);
    if (are_many)
        bvh_refit(&index->bvh, source);
    for (size_t i = 0; i < index->moved.count; i++) {
        IndexedNode *node = &index->nodes.items[index->moved.items[i]];
        node->listing = NODE_IN_BVH;
        if (!are_many)
            bvh_refit_leaf(&index->bvh, node->leaf,
                           bvh_fit_leaf(&index->bvh, bvh_leaf_at(&index->bvh, node->leaf), source));
    }
    index->moved.count = 0;
}

/* Float boxes are tight only near the index's origin, so the origin moves to a scene that is far away for its size. */
static Result follow_scene(Store *store, const Scene *scene, SceneIndex *index)
{
    enum { SIZES_AWAY = 4096 };
    Dvec3 centres = {0, 0, 0};
    double sizes = 0, count = 0;
    for (size_t slot = 0; slot < index->nodes.count; slot++) {
        const Box box = box_from_bvh_box(index->nodes.items[slot].box);
        if (box_is_empty(&box))
            continue;
        centres = dvec3_add(centres, box_centre(&box));
        sizes += dvec3_length(box_half_size(&box));
        count++;
    }
    if (dvec3_length(centres) <= (double)SIZES_AWAY * sizes)
        return RESULT_OK;
    index->origin = dvec3_add_scaled(index->origin, centres, 1 / count);
    return measure_all(store, scene, index);
}

static void list_leaves(SceneIndex *index)
{
    for (size_t slot = 0; slot < index->nodes.count; slot++)
        index->nodes.items[slot].listing = NODE_UNLISTED;
    for (BvhLane lane = 0; lane < index->bvh.node_count * BVH_WIDTH; lane++) {
        const BvhLeaf leaf = bvh_leaf_at(&index->bvh, lane);
        for (uint32_t place = leaf.first; place < leaf.first + leaf.count; place++) {
            IndexedNode *node = &index->nodes.items[index->bvh.items[place]];
            *node = (IndexedNode){node->box, NODE_IN_BVH, lane};
        }
    }
    index->loose.count = index->moved.count = 0;
    index->wasted_tests = 0;
}

static Result rebuild(Store *store, const Scene *scene, SceneIndex *index)
{
    TRY(follow_scene(store, scene, index));
    TRY(bvh_build(&index->bvh, (uint32_t)index->nodes.count, (BvhSource){box_of_node, index}, store_workers(store),
                  store_allocator(store)));
    list_leaves(index);
    return RESULT_OK;
}

static double tests_wasted_per_ray(const SceneIndex *index)
{
    const double loose = (double)index->loose.count - (double)HARMLESS_LOOSE_NODES;
    const double excess_sah_cost = bvh_sah_cost(&index->bvh) - 1.5 * index->bvh.built_cost;
    return scalar_max(loose, 0) + scalar_max(excess_sah_cost, 0) * (double)BVH_WIDTH;
}

Result scene_index_entity_refresh(Store *store, Scene *scene, double ray_count, const SceneIndex **refreshed)
{
    TRY(pose_entity_refresh(store, scene));
    SceneIndex *index = picking_repo_put_scene(store, id_slot(scene_entity_id(scene)));
    TRY(result_of_allocation(index));
    *refreshed = index;
    TRY(make_room(store, index, scene_entity_slot_count(scene)));

    DirtySet *changes = world_entity_changes(scene, WATCHER_PICKING);
    if (index->all_are_stale || index->growth != primitive_bvh_entity_growth(store))
        TRY(measure_all(store, scene, index));
    else
        TRY(measure_changed(store, scene, index, changes));
    dirty_set_clear(changes);
    refit_moved(index);

    index->wasted_tests += ray_count * tests_wasted_per_ray(index);
    const double drawn = (double)index->bvh.item_count + (double)index->loose.count;
    if (index->wasted_tests > (double)TESTS_PER_BUILT_NODE * drawn + (double)index->nodes.count)
        return rebuild(store, scene, index);
    return RESULT_OK;
}

void scene_index_entity_forget_scene(Store *store, Scene *scene)
{
    const uint32_t scene_slot = id_slot(scene_entity_id(scene));
    SceneIndex *index = picking_repo_scene(store, scene_slot);
    if (!index)
        return;
    const Allocator *allocator = store_allocator(store);
    node_bvhs_entity_forget_all(store, index);
    bvh_free(&index->bvh, allocator);
    ARRAY_FREE(allocator, &index->nodes);
    ARRAY_FREE(allocator, &index->loose);
    ARRAY_FREE(allocator, &index->moved);
    mutable_sparse_map_remove(&picking_repo_get(store)->scenes, scene_slot);
}

void scene_index_entity_shutdown(Store *store)
{
    mutable_sparse_map_free(&picking_repo_get(store)->scenes, store_allocator(store));
}
