/* An order for casting many rays in. Rays that cross the same part of the target meet the same boxes, so casting them
 * together finds those in the processor's cache. */
#pragma once

#include "domain_layer/scene/picking/picking_value.h"

/* Fills `order` with the numbers of `count` rays, counted from `first`. `bounds` is around the target. */
Result ray_order_sort(RaySource rays, size_t first, uint32_t count, const Box *bounds, const Allocator *allocator,
                      uint32_t *order);
