#include "domain_layer/scene/picking/ray_walk_value.h"

#include <float.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

/* Several times what rounding can take from a double, and from the three float operations behind a distance. */
#define DOUBLE_SLACK (64 * DBL_EPSILON)
#define FLOAT_SLACK (4 * FLT_EPSILON)
/* Stands for a direction of zero, whose inverse would turn a distance of zero into NaN. */
#define FLATTEST 1e-30

/* Gives a bit for each lane whose box the ray meets within `limit`, and where it enters each. */
typedef uint32_t LaneTest(const RayTreeNode *node, const RaySlab slabs[3], float limit, float entries[RAY_TREE_WIDTH]);

static inline uint32_t test_lanes_portable(const RayTreeNode *node, const RaySlab slabs[3], float limit,
                                           float entries[RAY_TREE_WIDTH])
{
    uint32_t met = 0;
    for (uint32_t lane = 0; lane < RAY_TREE_WIDTH; lane++) {
        float entry = 0, exit = limit;
        for (int axis = 0; axis < 3; axis++) {
            const RaySlab *slab = &slabs[axis];
            const float in = (node->planes[slab->entry_side][axis][lane] - slab->origin[0]) * slab->inverse[0];
            const float out = (node->planes[slab->entry_side ^ 1][axis][lane] - slab->origin[1]) * slab->inverse[1];
            entry = entry > in ? entry : in;
            exit = exit < out ? exit : out;
        }
        entries[lane] = entry;
        met |= (uint32_t)(entry <= exit) << lane;
    }
    return met;
}

/* Puts a child among those from `base` up, so that the nearest is on top. */
static inline void push_in_order(PendingChild *base, PendingChild *top, PendingChild child)
{
    for (; top > base && top[-1].distance < child.distance; top--)
        top[0] = top[-1];
    *top = child;
}

/* The walk itself, compiled once for each instruction set with that set's test inlined. */
__attribute__((always_inline)) static inline bool find_leaf(RayWalk *walk, float limit, TreeLeaf *leaf, LaneTest *test)
{
    const RaySlab slabs[3] = {walk->slabs[0], walk->slabs[1], walk->slabs[2]};
    for (PendingChild *top = walk->pending + walk->pending_count; top > walk->pending;) {
        const PendingChild nearest = *--top;
        if (nearest.distance > limit)
            continue;
        const TreeLeaf child = tree_child_decode(nearest.child);
        if (child.count > 0) {
            walk->pending_count = (uint32_t)(top - walk->pending);
            *leaf = child;
            return true;
        }
        const RayTreeNode *node = &walk->nodes[child.first];
        float entries[RAY_TREE_WIDTH];
        PendingChild *base = top;
        for (uint32_t met = test(node, slabs, limit, entries); met; met &= met - 1) {
            const int lane = __builtin_ctz(met);
            push_in_order(base, top++, (PendingChild){node->children[lane], entries[lane]});
        }
    }
    walk->pending_count = 0;
    return false;
}

#ifdef __SSE2__
static inline __m128 reach_sse2(const float *planes, const RaySlab *slab, int side)
{
    return _mm_mul_ps(_mm_sub_ps(_mm_load_ps(planes), _mm_set1_ps(slab->origin[side])),
                      _mm_set1_ps(slab->inverse[side]));
}

static inline uint32_t test_lanes_sse2(const RayTreeNode *node, const RaySlab slabs[3], float limit,
                                       float entries[RAY_TREE_WIDTH])
{
    uint32_t met = 0;
    for (uint32_t lane = 0; lane < RAY_TREE_WIDTH; lane += 4) {
        __m128 entry = _mm_setzero_ps(), exit = _mm_set1_ps(limit);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const RaySlab *slab = &slabs[axis];
            entry = _mm_max_ps(entry, reach_sse2(&node->planes[slab->entry_side][axis][lane], slab, 0));
            exit = _mm_min_ps(exit, reach_sse2(&node->planes[slab->entry_side ^ 1][axis][lane], slab, 1));
        }
        _mm_storeu_ps(entries + lane, entry);
        met |= (uint32_t)_mm_movemask_ps(_mm_cmple_ps(entry, exit)) << lane;
    }
    return met;
}

__attribute__((target("avx2"))) static inline __m256 reach_avx2(const float *planes, const RaySlab *slab, int side)
{
    return _mm256_mul_ps(_mm256_sub_ps(_mm256_load_ps(planes), _mm256_set1_ps(slab->origin[side])),
                         _mm256_set1_ps(slab->inverse[side]));
}

__attribute__((target("avx2"))) static inline uint32_t test_lanes_avx2(const RayTreeNode *node, const RaySlab slabs[3],
                                                                       float limit, float entries[RAY_TREE_WIDTH])
{
    __m256 entry = _mm256_setzero_ps(), exit = _mm256_set1_ps(limit);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const RaySlab *slab = &slabs[axis];
        entry = _mm256_max_ps(entry, reach_avx2(node->planes[slab->entry_side][axis], slab, 0));
        exit = _mm256_min_ps(exit, reach_avx2(node->planes[slab->entry_side ^ 1][axis], slab, 1));
    }
    _mm256_storeu_ps(entries, entry);
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(entry, exit, _CMP_LE_OQ));
}

__attribute__((target("avx2"))) static bool find_leaf_avx2(RayWalk *walk, float limit, TreeLeaf *leaf)
{
    return find_leaf(walk, limit, leaf, test_lanes_avx2);
}
#endif

InstructionSet instruction_set_best(void)
{
#ifdef __SSE2__
    return __builtin_cpu_supports("avx2") ? INSTRUCTIONS_AVX2 : INSTRUCTIONS_SSE2;
#else
    return INSTRUCTIONS_PORTABLE;
#endif
}

static float finite_float(double value)
{
    return (float)scalar_clamp(value, -FLT_MAX, FLT_MAX);
}

bool ray_walk_next(RayWalk *walk, double limit, TreeLeaf *leaf)
{
    if (walk->pending_count == 0)
        return false;
    const float own_limit = finite_float((limit * (1 + FLOAT_SLACK) - walk->start) * walk->scale);
#ifdef __SSE2__
    if (walk->instructions == INSTRUCTIONS_AVX2)
        return find_leaf_avx2(walk, own_limit, leaf);
    if (walk->instructions == INSTRUCTIONS_SSE2)
        return find_leaf(walk, own_limit, leaf, test_lanes_sse2);
#endif
    return find_leaf(walk, own_limit, leaf, test_lanes_portable);
}

void ray_walk_begin(RayWalk *walk, const RayTreeRecord *tree, const Ray *ray, Dvec3 margin)
{
    const double origin[3] = {ray->origin.x, ray->origin.y, ray->origin.z};
    const double direction[3] = {ray->direction.x, ray->direction.y, ray->direction.z};
    const double scale = scalar_max(fabs(direction[0]), scalar_max(fabs(direction[1]), fabs(direction[2])));
    double margins[3] = {margin.x, margin.y, margin.z}, inverse[3], slack = FLT_MIN, entry = 0, exit = INFINITY;

    for (int axis = 0; axis < 3; axis++)
        slack += DOUBLE_SLACK * (fabs(origin[axis]) + fabsf(tree->bounds.min[axis]) + fabsf(tree->bounds.max[axis]));
    for (int axis = 0; axis < 3; axis++) {
        margins[axis] += slack;
        inverse[axis] = copysign(scalar_min(scale / fabs(direction[axis]), 1 / FLATTEST), direction[axis]);
        const double low = (tree->bounds.min[axis] - margins[axis] - origin[axis]) * inverse[axis];
        const double high = (tree->bounds.max[axis] + margins[axis] - origin[axis]) * inverse[axis];
        entry = scalar_max(entry, scalar_min(low, high));
        exit = scalar_min(exit, scalar_max(low, high));
    }
    walk->pending_count = tree->node_count > 0 && !tree_box_is_empty(tree->bounds) && entry <= exit;
    walk->pending[0] = (PendingChild){0, 0};
    walk->nodes = tree->nodes;
    walk->instructions = instruction_set_best();
    /* Starting where the ray enters the tree keeps floats precise, however far away it began. */
    walk->start = entry / scale;
    walk->scale = scale;

    for (int axis = 0; axis < 3; axis++) {
        const double start = origin[axis] + direction[axis] * walk->start;
        const double lead = copysign(margins[axis] + fabs(start) * FLT_EPSILON, inverse[axis]);
        walk->slabs[axis] = (RaySlab){
            {finite_float(start + lead), finite_float(start - lead)},
            {(float)(inverse[axis] * (1 - FLOAT_SLACK)), (float)(inverse[axis] * (1 + FLOAT_SLACK))},
            inverse[axis] < 0,
        };
    }
}
