/* The quads of what lies in a scene's world. They are projected here, in double precision, and keep their depth. */
#pragma once

#include "domain_layer/scene/overlay/overlay_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"

Result view_quads_add_lines(Store *store, const Scene *scene, const OverlayView *view, const OverlayWindow *window);
Result view_quads_add_labels(Store *store, Scene *scene, const OverlayView *view, const OverlayWindow *window);
