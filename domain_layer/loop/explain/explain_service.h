/* Finds the first reason why a node, taken with its descendants, cannot be seen, and puts it in words. */
#pragma once

#include "domain_layer/loop/explain/explanation_value.h"
#include "domain_layer/scene/scene_graph/node_entity.h"

/* `picture` gives the camera and the size; NULL says that no view draws the node's scene. */
Result explain_service_explain(Store *store, Node node, const Capture *picture, Explanation *explanation);
