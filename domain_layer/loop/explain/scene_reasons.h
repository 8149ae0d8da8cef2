/* The reasons that the scene alone can tell, with nothing drawn. */
#pragma once

#include "domain_layer/loop/explain/explanation_value.h"
#include "domain_layer/scene/scene_graph/node_entity.h"

/* Leaves the finding as it is if none applies. */
Result scene_reasons_find(Store *store, Node node, const Capture *picture, Finding *finding);
