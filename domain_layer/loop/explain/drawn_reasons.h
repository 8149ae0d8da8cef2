/* The reasons that are found by drawing the node: alone, among the others, and with one rule lifted at a time. */
#pragma once

#include "domain_layer/loop/explain/explanation_value.h"
#include "domain_layer/scene/scene_graph/node_entity.h"

/* Inside the GL context. */
Result drawn_reasons_find(Store *store, Node node, const Capture *picture, Finding *finding);
