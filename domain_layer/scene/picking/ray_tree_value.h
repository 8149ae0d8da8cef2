/* Building a ray tree over boxes, and refitting it when they move. ray_walk_value.h follows a ray through one. */
#pragma once

#include "domain_layer/structure/container/result.h"
#include "domain_layer/structure/math/box.h"
#include "domain_layer/structure/workers/workers.h"
#include "infrastructure_layer/data/ray_tree_record.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

/* No path from the root is longer. */
enum { RAY_TREE_MAX_DEPTH = 36 };

#define TREE_BOX_EMPTY ((TreeBox){{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}})

typedef struct {
    uint32_t first, count;
} TreeLeaf;

/* Where a tree learns the box of each item. Workers call it too. */
typedef struct {
    TreeBox (*box_of)(const void *context, uint32_t item);
    const void *context;
} TreeSource;

static inline TreeBox tree_box_join(TreeBox a, TreeBox b)
{
    TreeBox both;
#ifdef __SSE2__
    _mm_storeu_ps(both.min, _mm_min_ps(_mm_loadu_ps(a.min), _mm_loadu_ps(b.min)));
    _mm_storeu_ps(both.max, _mm_max_ps(_mm_loadu_ps(a.max), _mm_loadu_ps(b.max)));
#else
    for (int i = 0; i < 4; i++) {
        both.min[i] = a.min[i] < b.min[i] ? a.min[i] : b.min[i];
        both.max[i] = a.max[i] > b.max[i] ? a.max[i] : b.max[i];
    }
#endif
    return both;
}

/* As a box of no size. */
static inline TreeBox tree_box_centre(TreeBox box)
{
    TreeBox centre;
    for (int i = 0; i < 4; i++)
        centre.min[i] = centre.max[i] = 0.5F * box.min[i] + 0.5F * box.max[i];
    return centre;
}

static inline bool tree_box_is_empty(TreeBox box)
{
    return !(box.min[0] <= box.max[0]);
}

/* Half the surface, which is what the chance that a ray meets the box follows. */
static inline double tree_box_area(TreeBox box)
{
    const double x = box.max[0] - box.min[0], y = box.max[1] - box.min[1], z = box.max[2] - box.min[2];
    return x >= 0 ? x * y + y * z + z * x : 0;
}

static inline Box box_from_tree_box(TreeBox box)
{
    return (Box){{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}};
}

/* The box with `origin` taken off, rounded outward. */
TreeBox tree_box_around(const Box *box, Dvec3 origin);

/* A child with a count of zero is the node whose number is `first`. */
static inline TreeLeaf tree_child_decode(uint32_t child)
{
    return (TreeLeaf){child % (1U << RAY_TREE_PLACE_BITS), child >> RAY_TREE_PLACE_BITS};
}

static inline void tree_node_set_box(RayTreeNode *node, uint32_t lane, TreeBox box)
{
    for (int axis = 0; axis < 3; axis++) {
        node->planes[0][axis][lane] = box.min[axis];
        node->planes[1][axis][lane] = box.max[axis];
    }
}

/* Over the items below `item_count`, less those whose box is empty. The count is below 2^RAY_TREE_PLACE_BITS.
 * On failure the tree stays as it was. */
Result ray_tree_build(RayTreeRecord *tree, uint32_t item_count, TreeSource source, Workers *workers,
                      const Allocator *allocator);

/* Refitting keeps the tree's shape and takes the items' new boxes. */
void ray_tree_refit(RayTreeRecord *tree, TreeSource source);
/* Only one leaf and what lies above it. */
void ray_tree_refit_leaf(RayTreeRecord *tree, uint32_t node, uint32_t lane, TreeSource source);

/* How many boxes a ray that enters the tree can expect to meet. It grows as refitting wears the tree. */
double ray_tree_cost(const RayTreeRecord *tree);

/* False if a refitted tree is badly worn, or was built without some of its items. */
bool ray_tree_still_serves(const RayTreeRecord *tree, uint32_t item_count);

/* Notes a new tree's cost, to compare with later. */
void ray_tree_appraise(RayTreeRecord *tree);

void ray_tree_free(RayTreeRecord *tree, const Allocator *allocator);
