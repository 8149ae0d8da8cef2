/* A tree of boxes, eight children to a node, laid out so that a ray meets all eight in a few SIMD instructions.
 * Its items are numbers: a geometry's primitives, or a scene's nodes. Zeroed, it is empty. */
#pragma once

#include <stdint.h>

enum { RAY_TREE_WIDTH = 8, RAY_TREE_LEAF_SIZE = 4, RAY_TREE_PLACE_BITS = 29 };

/* The fourth floats only make each corner one SIMD register. */
typedef struct {
    float min[4], max[4];
} TreeBox;

/* Four cache lines. An unused lane has an empty box. */
typedef struct {
    _Alignas(64) float planes[2][3][RAY_TREE_WIDTH]; /* low then high, by axis, by lane */
    /* The low RAY_TREE_PLACE_BITS are a leaf's first place and the rest its size; with no size, they number a node. */
    uint32_t children[RAY_TREE_WIDTH];
    uint32_t child_count;
    uint32_t parent, lane_in_parent;
} RayTreeNode;

typedef struct {
    RayTreeNode *nodes; /* the root first, and every parent before its children */
    void *node_memory;  /* as allocated, before alignment */
    uint32_t *items;    /* by place: the items of one leaf are neighbours */
    uint32_t node_count, item_count;
    TreeBox bounds;
    double area;       /* of all the lanes' boxes */
    double built_cost; /* area over that of the bounds, when it was built */
} RayTreeRecord;
