/* An order for casting many rays in. Rays that start close together and head the same way meet the same boxes, so
 * casting them together finds those in the processor's cache. Rays that start alike keep their order. */
#pragma once

#include "domain_layer/scene/picking/picking_value.h"

/* Fills `order` with the numbers of `count` rays, counted from `first`. */
Result ray_order_sort(RaySource rays, size_t first, uint32_t count, const Allocator *allocator, uint32_t *order);
