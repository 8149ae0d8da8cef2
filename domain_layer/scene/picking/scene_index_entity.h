/* The tree over a scene's nodes. Keeping it up to date costs what has moved, and not what exists.
 *
 * A node that moves refits its leaf, and a new one waits in a list that every ray tries. Both make rays dearer. The
 * tree is built again once rays have wasted as much as building costs, so no way of moving a scene is much worse than
 * any other. */
#pragma once

#include "domain_layer/scene/picking/node_trees_entity.h"

/* Refreshes the scene's poses and its index, for so many rays to come. The index lasts as long as the scene. */
Result scene_index_entity_refresh(Store *store, Scene *scene, double ray_count, const SceneIndexRecord **refreshed);

void scene_index_entity_forget_scene(Store *store, Scene *scene);
/* Every scene must have been forgotten. */
void scene_index_entity_shutdown(Store *store);
