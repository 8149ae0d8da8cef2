/* A bounding volume hierarchy (BVH): nested boxes, so that a ray which misses one skips all that it holds. A node has
 * eight children, laid out so that a ray meets all eight in a few SIMD instructions. Its items are numbers: a
 * geometry's primitives, or a scene's nodes. Zeroed, it is empty. */
#pragma once

#include "domain_layer/structure/container/result.h"
#include "domain_layer/structure/math/box.h"
#include "domain_layer/structure/math/simd.h"
#include "domain_layer/structure/workers/workers.h"

#include <stdint.h>

enum { BVH_WIDTH = SIMD_LANES, BVH_LEAF_SIZE = 4, BVH_PLACE_BITS = 29 };

/* The fourth floats only make each corner one SIMD register. */
typedef struct {
    FloatLanes min, max;
} BvhBox;

/* Four cache lines. An unused lane has an empty box. */
typedef struct {
    _Alignas(64) BoxLanes planes;
    /* The low BVH_PLACE_BITS are a leaf's first place and the rest its size; with no size, they number a node. */
    uint32_t children[BVH_WIDTH];
    uint32_t child_count;
    uint32_t parent, lane_in_parent;
} BvhNode;

typedef struct {
    BvhNode *nodes;    /* the root first, and every parent before its children */
    void *node_memory; /* as allocated, before alignment */
    uint32_t *items;   /* by place: the items of one leaf are neighbours */
    uint32_t node_count, item_count;
    BvhBox bounds;
    double area;       /* of all the lanes' boxes */
    double built_cost; /* area over that of the bounds, when it was built */
} Bvh;

/* No path from the root is longer. */
enum { BVH_MAX_DEPTH = 36 };

#define BVH_BOX_EMPTY ((BvhBox){{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}})

typedef struct {
    uint32_t first, count;
} BvhLeaf;

/* One child of one node: the node's number times BVH_WIDTH, plus the lane. */
typedef uint32_t BvhLane;

/* How a BVH gets the box of each item. Workers call it too. */
typedef struct {
    BvhBox (*box_of)(const void *context, uint32_t item);
    const void *context;
} BvhSource;

/* How refitting gets the box around a leaf's items. */
typedef struct {
    BvhBox (*box_of)(const void *context, BvhLeaf leaf);
    const void *context;
} BvhLeafSource;

static inline BvhBox bvh_box_join(BvhBox a, BvhBox b)
{
    return (BvhBox){float_lanes_min(a.min, b.min), float_lanes_max(a.max, b.max)};
}

/* The centre, as a box of no size. */
static inline BvhBox bvh_box_centre(BvhBox box)
{
    FloatLanes centre;
    LANES_SET(centre, 0.5F * EACH(box.min) + 0.5F * EACH(box.max));
    return (BvhBox){centre, centre};
}

static inline bool bvh_box_is_empty(BvhBox box)
{
    return !(LANE(box.min, 0) <= LANE(box.max, 0));
}

/* Half the surface area. The chance that a ray hits a box is in proportion to it: the surface area heuristic (SAH). */
static inline double bvh_box_area(BvhBox box)
{
    const double x = LANE(box.max, 0) - LANE(box.min, 0), y = LANE(box.max, 1) - LANE(box.min, 1),
                 z = LANE(box.max, 2) - LANE(box.min, 2);
    return x >= 0 ? x * y + y * z + z * x : 0;
}

static inline Box box_from_bvh_box(BvhBox box)
{
    return (Box){{LANE(box.min, 0), LANE(box.min, 1), LANE(box.min, 2)},
                 {LANE(box.max, 0), LANE(box.max, 1), LANE(box.max, 2)}};
}

/* The box with `origin` taken off, rounded outward. */
BvhBox bvh_box_around(const Box *box, Dvec3 origin);

/* Unpacks a child: a leaf's range of items or, if `count` is zero, the inner node numbered `first`. */
static inline BvhLeaf bvh_child_decode(uint32_t child)
{
    return (BvhLeaf){child % (1U << BVH_PLACE_BITS), child >> BVH_PLACE_BITS};
}

/* Its count is zero for a lane that is unused, or holds a node. */
static inline BvhLeaf bvh_leaf_at(const Bvh *bvh, BvhLane lane)
{
    return bvh_child_decode(bvh->nodes[lane / BVH_WIDTH].children[lane % BVH_WIDTH]);
}

static inline void bvh_node_set_box(BvhNode *node, uint32_t lane, BvhBox box)
{
    for (int axis = 0; axis < 3; axis++) {
        node->planes[0][axis][lane] = LANE(box.min, axis);
        node->planes[1][axis][lane] = LANE(box.max, axis);
    }
}

/* Builds over the items below `item_count`, less those whose box is empty. The count is below 2^BVH_PLACE_BITS. On
 * failure the BVH stays as it was. */
Result bvh_build(Bvh *bvh, uint32_t item_count, BvhSource source, Workers *workers, const Allocator *allocator);

/* Refitting keeps the BVH's topology, and recomputes its boxes bottom-up from the items' new ones. */
void bvh_refit(Bvh *bvh, BvhSource source);
/* The same, for an owner that keeps something for each leaf. */
void bvh_refit_by_leaf(Bvh *bvh, BvhLeafSource source);
/* Gives one leaf a new box, and refits its ancestors. */
void bvh_refit_leaf(Bvh *bvh, BvhLane leaf, BvhBox box);
/* The box around a leaf's items. */
BvhBox bvh_fit_leaf(const Bvh *bvh, BvhLeaf leaf, BvhSource source);

/* The SAH cost: how many boxes a ray that enters the BVH can expect to hit. It grows as refitting loosens the BVH. */
double bvh_sah_cost(const Bvh *bvh);

/* False if refitting has raised the SAH cost too far, or the BVH was built without some of its items. */
bool bvh_is_worth_keeping(const Bvh *bvh, uint32_t item_count);

/* Notes a new BVH's SAH cost, to compare with after refitting. */
void bvh_note_sah_cost(Bvh *bvh);

void bvh_free(Bvh *bvh, const Allocator *allocator);
