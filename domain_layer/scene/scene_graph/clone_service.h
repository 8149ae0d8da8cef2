/* Copying a subtree. The copy shares the original's meshes and data, and has its own nodes. */
#pragma once

#include "domain_layer/scene/scene_graph/node_entity.h"

/* Makes the copy the last child of `parent`, which may be in another scene or inside the original, and announces it. */
Result clone_service_clone(Store *store, Node original, Node parent, uint32_t *copy);
