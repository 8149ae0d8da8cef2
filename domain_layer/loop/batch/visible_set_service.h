/* What one view sees of a scene, kept from frame to frame. The less that has changed, the less is done: nothing; or
 * culling and a matrix per anchor; or those and the instances that moved; or gathering all that is in view. */
#pragma once

#include "domain_layer/loop/batch/batch_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"

/* `batches` are the scene's, refreshed. The set may be zeroed, or have served any other view. What has to be uploaded
 * is added to its `changes`. */
Result visible_set_service_update(Store *store, const Scene *scene, SceneBatches *batches, const Viewpoint *viewpoint,
                                  VisibleSet *set);
