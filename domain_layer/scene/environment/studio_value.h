/* The built-in studio: an environment of soft boxes that tools/bake filters at build time, and one key light among
 * them that casts a shadow. */
#pragma once

#include "domain_layer/structure/math/vector.h"

/* Where the key light stands: left of +Z, and above the horizon. */
enum { STUDIO_KEY_AZIMUTH_DEGREES = -25, STUDIO_KEY_ELEVATION_DEGREES = 48 };

#define STUDIO_KEY_LUX ((Vec3){1.15F, 1.12F, 1.07F})

/* An azimuth turns from +Z toward +X. */
static inline Dvec3 studio_value_direction(double azimuth_degrees, double elevation_degrees)
{
    const double azimuth = radians_from_degrees(azimuth_degrees), elevation = radians_from_degrees(elevation_degrees);
    return (Dvec3){sin(azimuth) * cos(elevation), sin(elevation), cos(azimuth) * cos(elevation)};
}
