/* An affine transform, such as a world matrix: where it takes the three axes and the origin, which are its columns. */
#pragma once

#include "domain_layer/structure/math/vector.h"

#include <string.h>

typedef struct {
    Dvec3 x, y, z, translation;
} Affine;

#define AFFINE_IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline Dvec3 affine_direction(const Affine *m, Dvec3 v)
{
    return dvec3_add_scaled(dvec3_add_scaled(dvec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline Dvec3 affine_point(const Affine *m, Dvec3 p)
{
    return dvec3_add(affine_direction(m, p), m->translation);
}

/* `b` first, then `a`. */
static inline Affine affine_multiply(const Affine *a, const Affine *b)
{
    return (Affine){affine_direction(a, b->x), affine_direction(a, b->y), affine_direction(a, b->z),
                    affine_point(a, b->translation)};
}

/* Negative for a mirror, zero for a transform that flattens. */
static inline double affine_determinant(const Affine *m)
{
    return dvec3_dot(m->x, dvec3_cross(m->y, m->z));
}

/* False if the transform has no inverse. */
bool affine_inverse(const Affine *m, Affine *inverse);
/* Where a surface's normal goes, at unit length: right under mirrors and uneven scales. */
Dvec3 affine_normal(const Affine *m, Dvec3 normal);
/* Orthonormalises, keeping the direction of Z: cameras and lights ignore scale, shear and mirrors. */
Affine affine_rigid(const Affine *m);
bool affine_is_finite(const Affine *m);
/* To and from a column-major 4x4 matrix, whose last row is taken to be 0, 0, 0, 1. */
Affine affine_from_columns(const double columns[16]);
void affine_to_columns(const Affine *m, double columns[16]);

/* The top three rows of that matrix, as a shader reads them. `rows` has room for twelve floats, in any type. */
static inline void affine_to_float_rows(const Affine *m, void *rows)
{
    const Vec3 x = vec3_from_dvec3(m->x), y = vec3_from_dvec3(m->y), z = vec3_from_dvec3(m->z);
    const Vec3 t = vec3_from_dvec3(m->translation);
    const float packed[3][4] = {{x.x, y.x, z.x, t.x}, {x.y, y.y, z.y, t.y}, {x.z, y.z, z.z, t.z}};
    memcpy(rows, packed, sizeof packed);
}
