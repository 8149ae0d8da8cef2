/* The colour that each frame starts from: sRGB with straight alpha, and opaque black until one is chosen. */
#pragma once

#include "domain_layer/structure/math/vector.h"
#include "domain_layer/structure/store.h"

Color clear_color_entity_get(const Store *store);
void clear_color_entity_set(Store *store, Color color);
