/* An affine transform with each column in a SIMD register, for loops over many nodes. Each function does the arithmetic
 * of its scalar twin in the same order, and so gives the same bits. The fourth lanes mean nothing. */
#pragma once

#include "domain_layer/structure/math/box.h"
#include "domain_layer/structure/math/simd.h"
#include "domain_layer/structure/math/transform.h"

typedef struct {
    DoubleLanes x, y, z, translation;
} AffineLanes;

/* A column is read and written together with the first number of the next. */
static inline void affine_lanes_load(AffineLanes *lanes, const Affine *m)
{
    const double *numbers = (const double *)m;
    double_lanes_load(&lanes->x, numbers);
    double_lanes_load(&lanes->y, numbers + 3);
    double_lanes_load(&lanes->z, numbers + 6);
    lanes->translation = LANES_OF_XYZ(m->translation);
}

static inline Dvec3 dvec3_from_lanes(const DoubleLanes *v)
{
    return (Dvec3){LANE(*v, 0), LANE(*v, 1), LANE(*v, 2)};
}

static inline void affine_lanes_store(const AffineLanes *lanes, Affine *m)
{
    double *numbers = (double *)m;
    double_lanes_store(&lanes->x, numbers);
    double_lanes_store(&lanes->y, numbers + 3);
    double_lanes_store(&lanes->z, numbers + 6);
    m->translation = dvec3_from_lanes(&lanes->translation);
}

/* As affine_direction, in place. */
static inline void affine_lanes_turn(const AffineLanes *m, DoubleLanes *v)
{
    const double x = LANE(*v, 0), y = LANE(*v, 1), z = LANE(*v, 2);
    LANES_SET(*v, EACH(m->x) * x + EACH(m->y) * y + EACH(m->z) * z);
}

/* Adds the translation, in place. */
static inline void affine_lanes_move(const AffineLanes *m, DoubleLanes *v)
{
    LANES_SET(*v, EACH(*v) + EACH(m->translation));
}

/* As box_transform, but for the translation. */
static inline void affine_lanes_turn_box(const AffineLanes *m, const Box *box, DoubleLanes *centre,
                                         DoubleLanes *half_size)
{
    const DoubleLanes low = LANES_OF_XYZ(box->min), high = LANES_OF_XYZ(box->max);
    AffineLanes absolute = *m;
    double_lanes_abs(&absolute.x);
    double_lanes_abs(&absolute.y);
    double_lanes_abs(&absolute.z);
    LANES_SET(*centre, (EACH(low) + EACH(high)) * 0.5);
    LANES_SET(*half_size, (EACH(high) - EACH(low)) * 0.5);
    affine_lanes_turn(m, centre);
    affine_lanes_turn(&absolute, half_size);
}

/* As affine_multiply, into `b`. */
static inline void affine_lanes_multiply(const AffineLanes *a, AffineLanes *b)
{
    affine_lanes_turn(a, &b->x);
    affine_lanes_turn(a, &b->y);
    affine_lanes_turn(a, &b->z);
    affine_lanes_turn(a, &b->translation);
    affine_lanes_move(a, &b->translation);
}

static inline double affine_lanes_determinant(const AffineLanes *m)
{
    const DoubleLanes next_y = LANES_OF(m->y, 1, 2, 0), last_z = LANES_OF(m->z, 2, 0, 1);
    const DoubleLanes last_y = LANES_OF(m->y, 2, 0, 1), next_z = LANES_OF(m->z, 1, 2, 0);
    DoubleLanes products;
    LANES_SET(products, EACH(m->x) * (EACH(next_y) * EACH(last_z) - EACH(last_y) * EACH(next_z)));
    return LANE(products, 0) + LANE(products, 1) + LANE(products, 2);
}

/* As transform_to_affine, with the parts wherever they lie. The nine entries of a rotation are worked out as three
 * diagonals, and then dealt to the columns. */
static inline void affine_lanes_from_parts(AffineLanes *m, const Dvec3 *translation, const Quat *rotation,
                                           const Vec3 *scale, const Vec3 *shear)
{
    enum { X, Y, Z, W, OTHER };
    DoubleLanes q, squares, pairs, with_w, diagonal, sums, above;
    double_lanes_widen(&q, (const float *)rotation);
    LANES_SET(squares, EACH(q) * EACH(q));
    const double s = 2 / (LANE(squares, X) + LANE(squares, Y) + LANE(squares, Z) + LANE(squares, W));
    LANES_SET(pairs, EACH(q) * EACH(LANES_OF(q, Y, Z, X)));
    LANES_SET(with_w, EACH(LANES_OF(q, Z, X, Y)) * LANE(q, W));
    LANES_SET(diagonal, 1 - s * (EACH(LANES_OF(squares, Y, X, X)) + EACH(LANES_OF(squares, Z, Z, Y))));
    LANES_SET(sums, s * (EACH(pairs) + EACH(with_w)));
    LANES_SET(above, s * (EACH(pairs) - EACH(with_w)));
    const DoubleLanes below = LANES_OF(sums, Z, X, Y);
    const DoubleLanes right = LANES_OF_BOTH(LANES_OF_BOTH(diagonal, below, X, OTHER + Y, Z), above, X, Y, OTHER + Z);
    const DoubleLanes up = LANES_OF_BOTH(LANES_OF_BOTH(diagonal, below, X, Y, OTHER + Z), above, OTHER + X, Y, Z);
    const DoubleLanes back = LANES_OF_BOTH(LANES_OF_BOTH(diagonal, below, OTHER + X, Y, Z), above, X, OTHER + Y, Z);
    LANES_SET(m->x, EACH(right) * (double)scale->x);
    LANES_SET(m->y, EACH(up) * (double)scale->y);
    LANES_SET(m->z, EACH(back) * (double)scale->z);
    m->translation = LANES_OF_XYZ(*translation);
    if (shear->x != 0 || shear->y != 0 || shear->z != 0) {
        LANES_SET(m->y, EACH(m->y) + EACH(right) * (double)shear->x);
        LANES_SET(m->z, EACH(m->z) + EACH(right) * (double)shear->y + EACH(up) * (double)shear->z);
    }
}
