/* Places a copy of an asset's scene under a new root node. The root remembers where it came from, and so keeps the
 * asset alive. */
#pragma once

#include "domain_layer/asset/import/asset_service.h"
#include "domain_layer/scene/scene_graph/component_entity.h"

typedef struct {
    Id asset;       /* a live one */
    uint32_t scene; /* of its document */
    const char *name;
    Dvec3 position;
} Placement;

/* It happens whole or not at all, and publishes the new nodes. */
Result placement_service_place(Store *store, Node parent, const Placement *placement, uint32_t *root);

/* NULL unless the node is a root. Its data is a PlacementRecord, and attachment_node() of a document node's index gives
 * what that node became. */
static inline const Attachment *placement_service_source(const Scene *scene, uint32_t slot)
{
    return component_entity_attachment(scene, COLUMN_SOURCE, slot);
}

/* The asset that a root was placed from, or NULL if the node is no root. */
static inline const AssetRecord *placement_service_asset(const Store *store, Node root)
{
    const Attachment *source = placement_service_source(root.scene, root.slot);
    return source ? asset_service_get(store, ((const PlacementRecord *)block_data(source->data))->asset) : NULL;
}
