/* The writing half of a view: refreshes the scene, culls it, and makes or updates every GL object that it needs. All
 * that follows only reads. */
#pragma once

#include "domain_layer/loop/render/render_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"
#include "domain_layer/structure/container/arena.h"

Result preparation_run(Store *store, Arena *arena, Scene *scene, const View *view, uint32_t number,
                       PreparedView *prepared);
