/* A half-line in the world. */
#pragma once

#include "domain_layer/structure/math/vector.h"

typedef struct {
    Dvec3 origin, direction;
} Ray;

static inline Dvec3 ray_point(const Ray *ray, double distance)
{
    return dvec3_add_scaled(ray->origin, ray->direction, distance);
}
