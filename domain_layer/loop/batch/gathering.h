/* Writing the items that a view sees as the instances and the table of poses that GL draws them from. */
#pragma once

#include "domain_layer/loop/batch/batch_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"

/* Writes all the instances of the set's spans, batch by batch. */
Result gathering_write_all(Store *store, SceneBatches *batches, VisibleSet *set);

/* Rewrites only those whose items have moved. The spans must be the ones that were gathered. */
Result gathering_patch(Store *store, const SceneBatches *batches, VisibleSet *set);

/* Writes the joints and weights of the set's deformed nodes, as deforming.glsl reads them. */
void gathering_write_poses(const Store *store, const Scene *scene, VisibleSet *set);

/* Appends the blended instances again, back to front. */
Result gathering_order_blended(Store *store, const SceneBatches *batches, VisibleSet *set);
