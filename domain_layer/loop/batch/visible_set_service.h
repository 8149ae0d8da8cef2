/* The visible set: what one view sees of a scene, kept from frame to frame. If nothing has changed, nothing is done.
 * If little has, the instances are patched. Otherwise they are gathered anew. */
#pragma once

#include "domain_layer/loop/batch/batch_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"

/* `batches` are the scene's, refreshed. The set may be zeroed, or have served any other view. What has to be uploaded
 * is added to its `changes`. `sort_by_lod` is NULL if no geometry has levels. */
Result visible_set_service_update(Store *store, const Scene *scene, SceneBatches *batches, const Viewpoint *viewpoint,
                                  LodSorter *sort_by_lod, VisibleSet *set);
