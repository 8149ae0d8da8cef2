/* Builds the lists of quads that GL draws. A list lasts until the next is built. Nothing here knows of GL. */
#pragma once

#include "domain_layer/scene/overlay/overlay_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"

/* A scene's debug lines, and over them its labels. */
Result quad_service_build_view(Store *store, Scene *scene, const OverlayView *view, const OverlayWindow *window,
                               QuadList *list);

Result quad_service_build_hud(Store *store, const OverlayWindow *window, QuadList *list);
