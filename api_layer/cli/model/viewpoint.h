/* The side from which a model is seen, and the choice of one that shows its shape. */
#pragma once

#include "api_layer/cli/model/angle.h"
#include "api_layer/cli/model/extent.h"

typedef struct {
    double azimuth_degrees; /* 0 is from +Z, and 90 from +X */
    double elevation_degrees;
} Viewpoint;

/* A camera's axes. It looks along -back. */
typedef struct {
    strata_dvec3 right, up, back;
} Basis;

/* Three-quarters for most things, more from the side for what is long, and nearly face on for what is flat. */
Viewpoint viewpoint_choose(const Extent *extent);

/* One of an endless series that covers the sphere evenly, however soon it is cut off. Each seed gives another. */
Viewpoint viewpoint_scattered(uint64_t index, double seed);

/* The viewpoint of an eye at this offset from what it looks at. */
Viewpoint viewpoint_along(strata_dvec3 offset);

Basis viewpoint_basis(Viewpoint viewpoint);
