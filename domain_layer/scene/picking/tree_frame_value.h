/* How a ray tree lies in the world, made ready for taking the world's rays into the tree's own space. */
#pragma once

#include "domain_layer/scene/picking/ray_walk_value.h"

typedef struct {
    const RayTreeRecord *tree;
    Affine world, inverse;
    double reach;  /* how far from the world's origin the tree goes at most: rounding errors grow with it */
    Dvec3 stretch; /* the farthest that a step of unit length in the world goes along each of the tree's axes */
    bool is_flat;  /* there is no inverse to trust, as under a scale of zero */
} TreeFrame;

TreeFrame tree_frame_make(const Affine *world, const RayTreeRecord *tree);

/* Begins a walk that gives every leaf within `tolerance` of a ray in the world. Its distances are the world's. */
void tree_frame_begin_walk(const TreeFrame *frame, const Ray *ray, double tolerance, RayWalk *walk);

/* Where a ray in the world first comes within `tolerance` of a box that is relative to `origin`, or INFINITY.
 * `inverse` is ray_inverse_direction()'s. */
double tree_box_entry(TreeBox box, Dvec3 origin, const Ray *ray, Dvec3 inverse, double tolerance);
