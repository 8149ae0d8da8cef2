/* Use cases of levels of detail. */
#pragma once

#include "domain_layer/resource/geometry/lod_value.h"
#include "domain_layer/structure/identity/id.h"
#include "domain_layer/structure/store.h"

/* There are at most LOD_LIMIT. */
Result lod_app_service_set(Store *store, Id geometry, const Lod *lods, size_t count);

Result lod_app_service_generate(Store *store, Id geometry, float error_pixels);
/* For each geometry of triangles in a subtree, or for none. */
Result lod_app_service_generate_under(Store *store, Id node, float error_pixels);
