/* How one node's mesh is deformed now. Drawing, bounds and picking all follow this one record. */
#pragma once

#include "domain_layer/structure/math/box.h"

#include <stdint.h>

/* The top three rows of an affine matrix. */
typedef struct {
    float rows[3][4];
} JointMatrix;

/* Morph targets displace a vertex within the mesh's space. A skin then takes it into the world, relative to `origin`,
 * and the node's own transform plays no part. With no skin, that transform applies as usual. */
typedef struct {
    const JointMatrix *joints;
    const float *weights; /* targets past these weigh 0 */
    uint32_t joint_count; /* 0 with no skin */
    uint32_t weight_count;
    Dvec3 origin;
    Box bounds; /* Around all parts, though not tightly: relative to `origin` with a skin, else in the mesh's space. */
    uint64_t revision; /* No two poses in an engine ever share one. */
} Pose;

/* The vertices that one joint moves, in the mesh's space. */
typedef struct {
    uint32_t joint;
    Vec3 centre, half_size;
} JointBox;

/* What is needed of a geometry to bound any pose of it without its vertices. The content of a Block. */
typedef struct {
    Box rest;
    const Box *displacements; /* of each morph target */
    const JointBox *joints;   /* only those that move some vertex */
    uint32_t target_count, joint_count;
    uint32_t joint_limit; /* It serves skins of up to this many joints. */
} ReachRecord;
