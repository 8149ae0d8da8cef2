/* Makes a geometry's levels of detail, by halving its triangles over and over. */
#pragma once

#include "domain_layer/resource/geometry/lod_value.h"
#include "domain_layer/structure/store.h"

/* For a geometry of triangles. `*lods` is a new reference, or NULL if it cannot be simplified. */
Result simplification_service_make_lods(Store *store, const Geometry *geometry, float error_pixels, Blob **lods);
