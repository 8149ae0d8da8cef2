/* BuildRenderData: turns a prepared view into the Render value. It takes no store, so it can change nothing. */
#pragma once

#include "domain_layer/loop/render/render_value.h"
#include "domain_layer/structure/container/arena.h"

Result build_render_data_service_build(const PreparedView *view, Arena *arena, const Allocator *allocator,
                                       Render *render);
