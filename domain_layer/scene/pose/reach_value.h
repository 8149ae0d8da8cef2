/* How far a geometry can reach in a pose. A skinned vertex is an average of where its joints would each take it, so it
 * lies within the box around the joints' moved boxes. Culling thus costs a box per joint, not a matrix per vertex. */
#pragma once

#include "domain_layer/scene/pose/pose_value.h"

/* A Block that holds a ReachRecord, for a skin of `joint_count` joints or none. NULL when memory runs out. */
Block *reach_value_create(const Allocator *allocator, const GeometryRecord *geometry, uint32_t joint_count);

/* In the mesh's space, under the pose's morph weights alone. */
Box reach_value_morphed(const ReachRecord *reach, const Pose *pose);
/* Relative to the pose's origin, for a geometry that its skin moves. */
Box reach_value_skinned(const ReachRecord *reach, const Pose *pose);
