/* The memory that views are drawn from. It is kept between frames, so a steady frame allocates nothing. */
#pragma once

#include "domain_layer/loop/render/view_value.h"
#include "domain_layer/structure/container/arena.h"

/* What the frame's view of this number kept, or a zeroed one. It never moves. */
Result kept_view_entity_get(Store *store, uint32_t number, KeptView **kept);

/* The arena, emptied of the last view's Render value. */
Arena *kept_view_entity_fresh_arena(Store *store);

/* GL objects are left to the canvas. */
void kept_view_entity_shutdown(Store *store);
