#include "domain_layer/scene/picking/bvh_walk_value.h"

#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/math/simd_avx2.h"
#include "domain_layer/structure/math/simd_neon.h"

#include <float.h>

/* Relative error bounds, with room to spare: of double arithmetic, and of the three float operations in a slab test. */
#define DOUBLE_SLACK (64 * DBL_EPSILON)
#define FLOAT_SLACK (4 * FLT_EPSILON)
/* Stands for a direction of zero, whose inverse would turn a distance of zero into NaN. */
#define FLATTEST 1e-30

/* The traversal loop, compiled once for each instruction set. Which child is nearest, and whether its node has others
 * left, are computed and not branched on: a processor cannot predict them. */
ALWAYS_INLINE bool find_leaf(BvhWalk *walk, int32_t limit, BvhLeaf *leaf, SlabTest *test, TakeNearest *take_nearest)
{
    const RaySlab slabs[3] = {walk->slabs[0], walk->slabs[1], walk->slabs[2]};
    for (PendingNode *last = walk->pending + walk->pending_count; last > walk->pending;) {
        last--;
        const BvhNode *node;
        do {
            bool any_left;
            const EntryKey nearest = take_nearest(last->keys, limit, &any_left);
            if (nearest > limit)
                break;
            const BvhLeaf child = bvh_child_decode(last->children[(uint32_t)nearest % BVH_WIDTH]);
            last += any_left;
            if (child.count > 0) {
                walk->pending_count = (uint32_t)(last - walk->pending);
                *leaf = child;
                return true;
            }
            node = &walk->nodes[child.first];
            last->children = node->children;
            PREFETCH(node->children);
        } while (test(node->planes, slabs, limit, last->keys));
    }
    walk->pending_count = 0;
    return false;
}

#if SIMD_X86
SIMD_FOR_AVX2 static bool find_leaf_avx2(BvhWalk *walk, int32_t limit, BvhLeaf *leaf)
{
    return find_leaf(walk, limit, leaf, slab_test_avx2, take_nearest_avx2);
}
#endif

static float finite_float(double value)
{
    return (float)scalar_clamp(value, -FLT_MAX, FLT_MAX);
}

bool bvh_walk_next(BvhWalk *walk, double limit, BvhLeaf *leaf)
{
    if (walk->pending_count == 0)
        return false;
    /* Rounded up past the bits in which a key holds its lane. */
    const int32_t own_limit =
        float_bits(finite_float((limit * (1 + FLOAT_SLACK) - walk->start) * walk->scale)) | (BVH_WIDTH - 1);
#if SIMD_X86
    if (walk->uses_simd)
        return find_leaf_avx2(walk, own_limit, leaf);
#elif SIMD_NEON
    if (walk->uses_simd)
        return find_leaf(walk, own_limit, leaf, slab_test_neon, take_nearest_neon);
#endif
    return find_leaf(walk, own_limit, leaf, slab_test_portable, take_nearest_portable);
}

static double inverse_of(double direction)
{
    return copysign(scalar_min(1 / fabs(direction), 1 / FLATTEST), direction);
}

Dvec3 ray_inverse_direction(const Ray *ray)
{
    return (Dvec3){inverse_of(ray->direction.x), inverse_of(ray->direction.y), inverse_of(ray->direction.z)};
}

/* A ray on its way to a box, with a lane for each axis. */
typedef struct {
    DoubleLanes origin, inverse, margin;
} Approach;

/* The slab test in double. It first widens the margin by a bound on rounding error. */
static inline double entry_into(BvhBox box, Approach *ray)
{
    const DoubleLanes low = {LANE(box.min, 0), LANE(box.min, 1), LANE(box.min, 2), LANE(box.min, 3)};
    const DoubleLanes high = {LANE(box.max, 0), LANE(box.max, 1), LANE(box.max, 2), LANE(box.max, 3)};
    DoubleLanes sizes[3] = {ray->origin, low, high};
    for (int i = 0; i < 3; i++)
        double_lanes_abs(&sizes[i]);
    DoubleLanes size, in, at_high;
    LANES_SET(size, EACH(sizes[0]) + (EACH(sizes[1]) + EACH(sizes[2])));
    const double slack = FLT_MIN + DOUBLE_SLACK * (LANE(size, 0) + LANE(size, 1) + LANE(size, 2));
    LANES_SET(ray->margin, EACH(ray->margin) + slack);

    LANES_SET(at_high, (EACH(high) + EACH(ray->margin) - EACH(ray->origin)) * EACH(ray->inverse));
    LANES_SET(in, (EACH(low) - EACH(ray->margin) - EACH(ray->origin)) * EACH(ray->inverse));
    DoubleLanes out = in;
    double_lanes_min(&in, &at_high);
    double_lanes_max(&out, &at_high);
    const double entry = scalar_max(scalar_max(LANE(in, 0), LANE(in, 1)), scalar_max(LANE(in, 2), 0));
    return !bvh_box_is_empty(box) && entry <= scalar_min(scalar_min(LANE(out, 0), LANE(out, 1)), LANE(out, 2))
               ? entry
               : INFINITY;
}

double ray_entry_into_box(Dvec3 origin, Dvec3 inverse, BvhBox box, Dvec3 margin)
{
    return entry_into(box, &(Approach){LANES_OF_XYZ(origin), LANES_OF_XYZ(inverse), LANES_OF_XYZ(margin)});
}

static inline FloatLanes finite_floats(const DoubleLanes *values)
{
    const FloatLanes largest = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX}, least = {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX};
    return float_lanes_min(float_lanes_max(LANES_NARROWED(*values), least), largest);
}

static inline void make_slabs(RaySlab slabs[3], const DoubleLanes *start, const Approach *ray)
{
    DoubleLanes lead = *start, ahead, behind, lesser, greater;
    double_lanes_abs(&lead);
    LANES_SET(lead, EACH(ray->margin) + EACH(lead) * (double)FLT_EPSILON);
    double_lanes_take_sign(&lead, &ray->inverse);
    LANES_SET(ahead, EACH(*start) + EACH(lead));
    LANES_SET(behind, EACH(*start) - EACH(lead));
    LANES_SET(lesser, EACH(ray->inverse) * (double)(1 - FLOAT_SLACK));
    LANES_SET(greater, EACH(ray->inverse) * (double)(1 + FLOAT_SLACK));
    FloatLanes rows[4] = {finite_floats(&ahead), finite_floats(&behind), LANES_NARROWED(lesser),
                          LANES_NARROWED(greater)};
    float_lanes_transpose(rows);
    for (int axis = 0; axis < 3; axis++) {
        const FloatLanes row = rows[axis];
        slabs[axis] = (RaySlab){{LANE(row, 0), LANE(row, 1)}, {LANE(row, 2), LANE(row, 3)}, LANE(row, 2) < 0};
    }
}

void bvh_walk_begin(BvhWalk *walk, const Bvh *bvh, const Ray *ray, Dvec3 margin)
{
    const DoubleLanes direction = {ray->direction.x, ray->direction.y, ray->direction.z, 1};
    const DoubleLanes steepest = {1 / FLATTEST, 1 / FLATTEST, 1 / FLATTEST, 1};
    DoubleLanes lengths = direction, inverse, start;
    double_lanes_abs(&lengths);
    const double scale = scalar_max(LANE(lengths, 0), scalar_max(LANE(lengths, 1), LANE(lengths, 2)));
    LANES_SET(inverse, scale / EACH(lengths));
    Approach approach = {LANES_OF_XYZ(ray->origin), inverse, LANES_OF_XYZ(margin)};
    double_lanes_min(&approach.inverse, &steepest);
    double_lanes_take_sign(&approach.inverse, &direction);
    const double entry = entry_into(bvh->bounds, &approach);
    walk->pending_count = bvh->node_count > 0 && entry < INFINITY;
    if (walk->pending_count == 0)
        return;
    /* The root has no parent, so it is given one whose only child it is. */
    static const uint32_t ROOT[1] = {0};
    enum { MISS = ENTRY_KEY_MISSED };
    static const PendingNode ABOVE_ROOT = {{0, MISS, MISS, MISS, MISS, MISS, MISS, MISS}, ROOT};
    walk->pending[0] = ABOVE_ROOT;
    walk->nodes = bvh->nodes;
    walk->uses_simd = simd_has_slab_test();

    /* Starting where the ray enters the BVH keeps floats precise, however far away it began. */
    walk->start = entry / scale;
    walk->scale = scale;
    LANES_SET(start, EACH(approach.origin) + EACH(direction) * walk->start);
    make_slabs(walk->slabs, &start, &approach);
}
