/* Where a camera is on its way round a target, within its parent. */
#pragma once

#include "domain_layer/structure/math/box.h"

typedef struct {
    Dvec3 target;
    double azimuth_degrees, elevation_degrees;
    double radius, min_radius, max_radius; /* a limit of 0 is none */
    Box bounds;                            /* for the near and far planes to follow, unless it has no size */
} Orbit;
