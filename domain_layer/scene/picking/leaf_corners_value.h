/* The corners of a BVH's primitives, copied leaf by leaf, so that a ray meets a leaf in one read and with SIMD.
 * A leaf of n primitives has nine rows of n floats: by corner, by axis. */
#pragma once

#include "domain_layer/scene/picking/bvh_value.h"
#include "domain_layer/scene/picking/intersection_value.h"
#include "domain_layer/structure/compiler.h"

enum { FLOATS_PER_PRIMITIVE = 9 };

_Static_assert(BVH_LEAF_SIZE <= sizeof(DoubleLanes) / sizeof(double), "each primitive of a leaf has a lane");

/* A row is read as BVH_LEAF_SIZE floats however short it is, so the last needs some after it. */
static inline size_t leaf_corners_size(uint32_t primitive_count)
{
    return (size_t)primitive_count * FLOATS_PER_PRIMITIVE + BVH_LEAF_SIZE;
}

static inline size_t leaf_corners_row(BvhLeaf leaf, uint32_t corner, uint32_t axis)
{
    return (size_t)leaf.first * FLOATS_PER_PRIMITIVE + (size_t)(3 * corner + axis) * leaf.count;
}

static inline void leaf_corners_set(float *corners, BvhLeaf leaf, uint32_t lane, uint32_t corner, Vec3 position)
{
    corners[leaf_corners_row(leaf, corner, 0) + lane] = position.x;
    corners[leaf_corners_row(leaf, corner, 1) + lane] = position.y;
    corners[leaf_corners_row(leaf, corner, 2) + lane] = position.z;
}

static inline void leaf_corners_prefetch(const float *corners, BvhLeaf leaf)
{
    for (uint32_t corner = 0; corner < 3; corner++)
        PREFETCH(&corners[leaf_corners_row(leaf, corner, corner)]);
}

/* The lanes past the leaf's count hold other rows' numbers. */
static inline void leaf_corners_transform(const float *corners, BvhLeaf leaf, const Affine *m, CornerLanes *lanes)
{
#pragma GCC unroll 3
    for (uint32_t corner = 0; corner < 3; corner++) {
        DoubleLanes x, y, z;
        double_lanes_widen(&x, &corners[leaf_corners_row(leaf, corner, 0)]);
        double_lanes_widen(&y, &corners[leaf_corners_row(leaf, corner, 1)]);
        double_lanes_widen(&z, &corners[leaf_corners_row(leaf, corner, 2)]);
        LANES_SET(lanes->at[corner][0], m->x.x * EACH(x) + m->y.x * EACH(y) + m->z.x * EACH(z) + m->translation.x);
        LANES_SET(lanes->at[corner][1], m->x.y * EACH(x) + m->y.y * EACH(y) + m->z.y * EACH(z) + m->translation.y);
        LANES_SET(lanes->at[corner][2], m->x.z * EACH(x) + m->y.z * EACH(y) + m->z.z * EACH(z) + m->translation.z);
    }
}
