/* Posing vertices on the CPU, as the vertex shader does on the GPU: on demand, for exact bounds and for picking. */
#pragma once

#include "domain_layer/resource/geometry/geometry_value.h"
#include "infrastructure_layer/data/pose_record.h"

static inline bool geometry_has_influences(const GeometryRecord *geometry, uint32_t set)
{
    return geometry_attribute(geometry, SEMANTIC_JOINTS, set) && geometry_attribute(geometry, SEMANTIC_WEIGHTS, set);
}

/* Whether the skin moves this part. If so its posed vertices are in the world, relative to `pose->origin`; if not they
 * are in the mesh's space. */
static inline bool pose_value_skins(const Pose *pose, const GeometryRecord *geometry)
{
    return pose->joint_count && geometry_has_influences(geometry, 0);
}

/* Fills `positions` with `range.count` posed vertices. Any thread may call it. */
void pose_value_positions(const Pose *pose, const GeometryRecord *geometry, VertexRange range, Vec3 *positions);
/* In the same space, at unit length. Zero if the geometry has no normals. */
Dvec3 pose_value_normal(const Pose *pose, const GeometryRecord *geometry, uint32_t vertex);
