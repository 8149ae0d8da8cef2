/* Exact sizes and counts of what a scene draws, as it is posed. `top.slot` is ROOT_SLOT for MEASURE_SCENE. */
#pragma once

#include "domain_layer/scene/picking/measure_value.h"
#include "domain_layer/scene/scene_graph/node_entity.h"

Result measure_service_measure(Store *store, Node top, MeasureScope scope, Measure *measure);
/* Fills in `farthest`. */
Result measure_service_extents(Store *store, Node top, MeasureScope scope, Extents *extents);
