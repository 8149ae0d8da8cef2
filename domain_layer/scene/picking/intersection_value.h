/* Watertight ray intersection with one primitive (Woop, Benthin and Wald, 2013).
 *
 * Corners are first moved into ray space, where the ray is the +Z axis and lengths are the world's. A corner that two
 * triangles share lands on the same numbers in both, so no ray slips between them, whatever the mesh's transform. */
#pragma once

#include "domain_layer/structure/math/affine.h"
#include "domain_layer/structure/math/ray.h"
#include "domain_layer/structure/math/simd.h"

#include <float.h>

typedef struct {
    double distance;
    double weights[3]; /* barycentric, summing to 1 */
    /* Above 0 only for a hit exactly on an edge: how much a neighbour's distance for the same hit may differ. */
    double edge_slack;
    bool front_face;
} Intersection;

/* A primitive in each lane: by corner, by axis. */
typedef struct {
    DoubleLanes at[3][3];
} CornerLanes;

static inline Dvec3 corner_lanes_at(const CornerLanes *lanes, int corner, uint32_t lane)
{
    const DoubleLanes *axes = lanes->at[corner];
    return (Dvec3){LANE(axes[0], lane), LANE(axes[1], lane), LANE(axes[2], lane)};
}

/* Turns the world's directions into ray space's. The ray's direction has unit length. */
static inline Affine ray_space_axes(const Ray *ray)
{
    /* Duff and others, "Building an Orthonormal Basis, Revisited", 2017. It is exact for a ray along an axis. */
    const Dvec3 d = ray->direction;
    const double sign = copysign(1, d.z), a = -1 / (sign + d.z), b = d.x * d.y * a;
    return (Affine){
        {1 + sign * d.x * d.x * a, b, d.x}, {sign * b, sign + d.y * d.y * a, d.y}, {-sign * d.x, -d.y, d.z}, {0, 0, 0}};
}

/* The 2D edge function. Products are compared first, so a fused multiply-add cannot make two triangles disagree. */
static inline double edge_weight(Dvec3 from, Dvec3 to)
{
    const double left = from.x * to.y, right = from.y * to.x;
    return left == right ? 0 : left - right;
}

static inline double edge_slack_among(Dvec3 a, Dvec3 b, Dvec3 c)
{
    return 1e-12 * (fabs(a.z) + fabs(b.z) + fabs(c.z)) + DBL_MIN;
}

/* The distance of a hit on an edge, from the edge's ends alone, so that both its triangles agree at any angle. */
static inline double distance_on_edge(Dvec3 from, Dvec3 to)
{
    const double before = fabs(from.x) + fabs(from.y), after = fabs(to.x) + fabs(to.y);
    return from.z + (to.z - from.z) * (before / (before + after));
}

/* A bit for each triangle whose edge functions differ in sign, so that intersect_triangle() need not be asked. */
static inline uint32_t triangle_lanes_missed(const CornerLanes *lanes)
{
    DoubleLaneMask any_negative = {0}, any_positive = {0}, missed;
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        const DoubleLanes *from = lanes->at[corner], *to = lanes->at[(corner + 1) % 3];
        DoubleLanes left, right;
        LANES_SET(left, EACH(from[0]) * EACH(to[1]));
        LANES_SET(right, EACH(from[1]) * EACH(to[0]));
        LANES_SET(any_negative, EACH(any_negative) | EACH_WHERE(EACH(left) < EACH(right)));
        LANES_SET(any_positive, EACH(any_positive) | EACH_WHERE(EACH(left) > EACH(right)));
    }
    LANES_SET(missed, EACH(any_negative) & EACH(any_positive));
    return double_lane_mask_bits(&missed);
}

/* Hits both faces, and the edges. `is_mirrored` undoes the reversed winding of a mirrored transform. */
static inline bool intersect_triangle(const Dvec3 corners[3], bool is_mirrored, Intersection *intersection)
{
    const double u = edge_weight(corners[1], corners[2]), v = edge_weight(corners[2], corners[0]),
                 w = edge_weight(corners[0], corners[1]);
    const double sum = u + v + w;
    const bool is_outside = (int)(scalar_min(u, scalar_min(v, w)) < 0) & (int)(scalar_max(u, scalar_max(v, w)) > 0);
    if (is_outside || sum == 0)
        return false;
    const Dvec3 a = corners[0], b = corners[1], c = corners[2];
    *intersection = (Intersection){
        a.z + (v * (b.z - a.z) + w * (c.z - a.z)) / sum, {u / sum, v / sum, w / sum}, 0, (sum < 0) != is_mirrored};
    if (u == 0 || v == 0 || w == 0) {
        intersection->distance = u == 0   ? distance_on_edge(b, c)
                                 : v == 0 ? distance_on_edge(c, a)
                                          : distance_on_edge(a, b);
        intersection->edge_slack = edge_slack_among(a, b, c);
    }
    return true;
}

/* Where the line comes nearest to the ray, if that is within the tolerance. A point is a line of no length. */
static inline bool intersect_line(Dvec3 start, Dvec3 end, double tolerance, Intersection *intersection)
{
    const Dvec3 along = dvec3_subtract(end, start);
    const double across = along.x * along.x + along.y * along.y;
    double share = along.z < 0 ? 1 : 0; /* a line seen end on is hit at its nearer end */
    if (across > 0)
        share = scalar_clamp(-(start.x * along.x + start.y * along.y) / across, 0, 1);
    const Dvec3 nearest = dvec3_lerp(start, end, share);
    *intersection = (Intersection){
        nearest.z, {1 - share, share, 0}, share == 0 || share == 1 ? edge_slack_among(start, end, end) : 0, true};
    return nearest.x * nearest.x + nearest.y * nearest.y <= tolerance * tolerance;
}
