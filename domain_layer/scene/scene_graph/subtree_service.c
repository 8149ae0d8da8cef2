#include "domain_layer/scene/scene_graph/subtree_service.h"

#include "domain_layer/scene/scene_graph/name_entity.h"
#include "domain_layer/scene/scene_graph/node_mesh_entity.h"

static uint32_t first_node(const Scene *scene, uint32_t top)
{
    return top == ROOT_SLOT ? node_entity_next(scene, top, top) : top;
}

static Result publish_for_each(Store *store, Scene *scene, uint32_t top, EventKind for_node, EventKind for_mesh)
{
    if (!event_queue_wants(store_events(store), for_node) && !event_queue_wants(store_events(store), for_mesh))
        return RESULT_OK;
    for (uint32_t slot = first_node(scene, top); slot; slot = node_entity_next(scene, top, slot)) {
        Event event = {.kind = for_node, .scene = scene_entity_id(scene), .node = node_entity_id(store, scene, slot)};
        TRY(store_publish(store, event));
        event.kind = for_mesh;
        if (node_mesh_entity_get(scene, slot))
            TRY(store_publish(store, event));
    }
    return RESULT_OK;
}

Result subtree_service_announce(Store *store, Scene *scene, uint32_t top)
{
    return publish_for_each(store, scene, top, EVENT_NODE_ADDED, EVENT_MESH_ADDED);
}

Result subtree_service_announce_removal(Store *store, Scene *scene, uint32_t top)
{
    return publish_for_each(store, scene, top, EVENT_NODE_REMOVED, EVENT_MESH_REMOVED);
}

static Result reserve_components(Store *store, Scene *scene, uint32_t slot)
{
    TRY(name_entity_reserve_removal(store, scene, slot));
    TRY(node_mesh_entity_reserve_removal(store, scene, slot));
    for (Column column = FIRST_PLAIN_COLUMN; column < COLUMN_COUNT; column++)
        if (component_entity_get(scene, column, slot))
            TRY(component_entity_reserve(store, scene, column, slot));
    return RESULT_OK;
}

static void remove_reserved_components(Store *store, Scene *scene, uint32_t slot)
{
    (void)name_entity_share(store, scene, slot, NULL);
    (void)node_mesh_entity_remove(store, scene, slot);
    for (Column column = FIRST_PLAIN_COLUMN; column < COLUMN_COUNT; column++)
        if (component_entity_count(scene, column))
            (void)component_entity_remove(store, scene, column, slot);
}

/* Goes down to a leaf, frees it and steps back up, until the top is a leaf too. */
static void free_reserved_nodes(Store *store, Scene *scene, uint32_t top)
{
    for (uint32_t slot = top;;) {
        const NodeRow links = *node_entity_links(scene, slot);
        if (links.first_child) {
            slot = links.first_child;
            continue;
        }
        remove_reserved_components(store, scene, slot);
        if (slot != ROOT_SLOT)
            node_entity_free(store, scene, slot);
        if (slot == top)
            return;
        slot = links.parent;
    }
}

Result subtree_service_discard(Store *store, Scene *scene, uint32_t top)
{
    TRY(node_entity_reserve_removal(store, scene, top));
    TRY(reserve_components(store, scene, top));
    for (uint32_t slot = node_entity_next(scene, top, top); slot; slot = node_entity_next(scene, top, slot))
        TRY(reserve_components(store, scene, slot));
    free_reserved_nodes(store, scene, top);
    return RESULT_OK;
}

Result subtree_service_destroy(Store *store, Scene *scene, uint32_t top)
{
    TRY(subtree_service_announce_removal(store, scene, top));
    return subtree_service_discard(store, scene, top);
}
