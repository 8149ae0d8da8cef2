/* Levels of detail by size on screen. Each instance in view gets its level, and each run is put in the order of those,
 * so that a level is one range of it. Only instances that are in the wrong range move, and so are uploaded. */
#pragma once

#include "domain_layer/loop/batch/batch_value.h"
#include "domain_layer/structure/store.h"

/* The set's anchors must have their matrices. */
void lod_sorting_service_sort(const Store *store, const SceneBatches *batches, VisibleSet *set);
