#include "domain_layer/scene/pose/skinned_bounds_value.h"

#include "domain_layer/structure/math/simd.h"

#include <float.h>

/* Points that are not finite belong to no drawn primitive, or spoil only their own. */
static void enclose(Box *box, Vec3 point)
{
    if (vec3_is_finite(point))
        box_add_point(box, dvec3_from_vec3(point));
}

/* A vertex is in the box of every joint that weighs on it, or else in the first's. */
void skinned_bounds_value_add(SkinnedBoundsDraft *draft, uint32_t vertex)
{
    const Geometry *geometry = draft->geometry;
    if (!draft->joint_count)
        return;
    const Vec3 position = attribute_read_vec3(geometry_attribute(geometry, SEMANTIC_POSITION, 0), vertex);
    bool is_weighted = false;
    const Attribute *joints, *weights;
    for (uint32_t set = 0; (joints = geometry_attribute(geometry, SEMANTIC_JOINTS, set)) &&
                           (weights = geometry_attribute(geometry, SEMANTIC_WEIGHTS, set));
         set++) {
        float joint[4], weight[4];
        attribute_read(joints, vertex, joint);
        attribute_read(weights, vertex, weight);
        for (uint32_t k = 0; k < weights->format.components; k++) {
            if (!(weight[k] > 0))
                continue;
            enclose(&draft->boxes[pose_value_joint(joint[k], draft->joint_count)], position);
            is_weighted = true;
            draft->joint_limit = joint[k] >= (float)draft->joint_count ? draft->joint_count : draft->joint_limit;
        }
    }
    if (!is_weighted)
        enclose(&draft->boxes[0], position);
}

/* A geometry that draws from a shared pool has fewer elements than vertices. */
static void add_drawn(SkinnedBoundsDraft *draft)
{
    const Geometry *geometry = draft->geometry;
    const bool by_element = geometry_element_count(geometry) < geometry->vertex_count;
    for (uint32_t i = 0; i < (by_element ? geometry_element_count(geometry) : geometry->vertex_count); i++)
        skinned_bounds_value_add(draft, by_element ? geometry_element_vertex(geometry, i) : i);
}

static void add_boxes(SkinnedBoundsDraft *draft, const SkinnedBounds *before)
{
    for (const JointBox *box = before->joints; box < before->joints + before->joint_count; box++) {
        const Dvec3 centre = {box->centre[0], box->centre[1], box->centre[2]};
        const Dvec3 half_size = {box->half_size[0], box->half_size[1], box->half_size[2]};
        box_add_box(&draft->boxes[MIN(box->joint, draft->joint_count - 1)],
                    &(Box){dvec3_subtract(centre, half_size), dvec3_add(centre, half_size)});
        if (box->joint >= draft->joint_count || before->joint_limit < UINT32_MAX)
            draft->joint_limit = draft->joint_count;
    }
}

Result skinned_bounds_value_begin(SkinnedBoundsDraft *draft, const Allocator *allocator, const Geometry *geometry,
                                  uint32_t joint_count, const SkinnedBounds *before)
{
    const bool has_weights = geometry_has_influences(geometry, 0);
    *draft = (SkinnedBoundsDraft){allocator, geometry, NULL, has_weights ? joint_count : 0,
                                  has_weights && !joint_count ? 0 : UINT32_MAX};
    if (!draft->joint_count)
        return RESULT_OK;
    draft->boxes = allocator_allocate(allocator, joint_count, sizeof *draft->boxes);
    TRY(result_of_allocation(draft->boxes));
    for (uint32_t joint = 0; joint < joint_count; joint++)
        draft->boxes[joint] = BOX_EMPTY;
    if (before && before->joint_count)
        add_boxes(draft, before);
    else
        add_drawn(draft);
    return RESULT_OK;
}

static void pack(const SkinnedBoundsDraft *draft, SkinnedBounds *bounds)
{
    const Geometry *geometry = draft->geometry;
    Box *displacements = (Box *)(bounds + 1);
    JointBox *joints = (JointBox *)(displacements + geometry->target_count);
    *bounds = (SkinnedBounds){geometry->bounds, displacements, joints, geometry->target_count, 0, draft->joint_limit};
    for (uint32_t t = 0; t < geometry->target_count; t++)
        displacements[t] = geometry->targets[t].bounds;
    for (uint32_t joint = 0; joint < draft->joint_count; joint++) {
        const Box *box = &draft->boxes[joint];
        if (box_is_empty(box))
            continue;
        const Vec3 c = vec3_from_dvec3(box_centre(box)), h = vec3_from_dvec3(box_half_size(box));
        joints[bounds->joint_count++] = (JointBox){{c.x, c.y, c.z}, {h.x, h.y, h.z}, joint};
    }
}

Blob *skinned_bounds_value_finish(SkinnedBoundsDraft *draft)
{
    size_t used = 0;
    for (uint32_t joint = 0; joint < draft->joint_count; joint++)
        used += !box_is_empty(&draft->boxes[joint]);
    Blob *blob = blob_create(draft->allocator, sizeof(SkinnedBounds) + draft->geometry->target_count * sizeof(Box) +
                                                   used * sizeof(JointBox));
    if (blob)
        pack(draft, blob_edit(blob));
    allocator_free(draft->allocator, draft->boxes);
    return blob;
}

/* A box around every displacement that the morph weights can give a vertex. */
static Box displacement_of(const SkinnedBounds *bounds, const Pose *pose)
{
    Box sum = {0};
    for (uint32_t t = 0; t < bounds->target_count && t < pose->weight_count; t++) {
        const Box *box = &bounds->displacements[t];
        const float weight = pose->weights[t];
        if (weight == 0 || box_is_empty(box))
            continue;
        sum.min = dvec3_add_scaled(sum.min, weight > 0 ? box->min : box->max, weight);
        sum.max = dvec3_add_scaled(sum.max, weight > 0 ? box->max : box->min, weight);
    }
    return sum;
}

/* Vertices are posed in floats, whose rounding the box must hold too. */
static Box with_margin(Box box)
{
    if (box_is_empty(&box))
        return box;
    const Dvec3 extent = dvec3_max(dvec3_abs(box.min), dvec3_abs(box.max));
    const double margin = 16 * FLT_EPSILON * (extent.x + extent.y + extent.z);
    return (Box){dvec3_add_scaled(box.min, (Dvec3){1, 1, 1}, -margin),
                 dvec3_add_scaled(box.max, (Dvec3){1, 1, 1}, margin)};
}

Box skinned_bounds_value_morphed(const SkinnedBounds *bounds, const Pose *pose)
{
    const Box displacement = displacement_of(bounds, pose);
    return with_margin(
        (Box){dvec3_add(bounds->rest.min, displacement.min), dvec3_add(bounds->rest.max, displacement.max)});
}

static inline void load_columns(const Pose *pose, const JointBox *box, FloatLanes columns[4])
{
    const JointMatrix *joint = &pose->joints[MIN(box->joint, pose->joint_count - 1)];
    for (int row = 0; row < 3; row++)
        columns[row] = float_lanes_load(joint->rows[row]);
    columns[3] = (FloatLanes){0};
    float_lanes_transpose(columns);
}

Box skinned_bounds_value_skinned(const SkinnedBounds *bounds, const Pose *pose, bool *mirrors)
{
    const Box displacement = displacement_of(bounds, pose);
    const Vec3 middle = vec3_from_dvec3(box_centre(&displacement)),
               size = vec3_from_dvec3(box_half_size(&displacement));
    const FloatLanes shift = {middle.x, middle.y, middle.z, 0}, growth = {size.x, size.y, size.z, 0};
    FloatLanes low = {INFINITY, INFINITY, INFINITY, 0}, high = {-INFINITY, -INFINITY, -INFINITY, 0};
    float least_determinant = 0;
    for (const JointBox *box = bounds->joints; box < bounds->joints + bounds->joint_count; box++) {
        FloatLanes m[4];
        load_columns(pose, box, m);
        FloatLanes c = float_lanes_load(box->centre), h = float_lanes_load(box->half_size), centre, half, least, most;
        LANES_SET(c, EACH(c) + EACH(shift));
        LANES_SET(h, EACH(h) + EACH(growth));
        LANES_SET(centre, EACH(m[0]) * LANE(c, 0) + EACH(m[1]) * LANE(c, 1) + EACH(m[2]) * LANE(c, 2) + EACH(m[3]));
        const FloatLanes x = float_lanes_abs(m[0]), y = float_lanes_abs(m[1]), z = float_lanes_abs(m[2]);
        LANES_SET(half, EACH(x) * LANE(h, 0) + EACH(y) * LANE(h, 1) + EACH(z) * LANE(h, 2));
        LANES_SET(least, EACH(centre) - EACH(half));
        LANES_SET(most, EACH(centre) + EACH(half));
        low = float_lanes_min(least, low);
        high = float_lanes_max(most, high);
        const float determinant = float_lanes_determinant(m[0], m[1], m[2]);
        least_determinant = MIN(determinant, least_determinant);
    }
    *mirrors |= least_determinant < 0;
    return with_margin(
        (Box){{LANE(low, 0), LANE(low, 1), LANE(low, 2)}, {LANE(high, 0), LANE(high, 1), LANE(high, 2)}});
}

Winding skinned_bounds_value_winding(const SkinnedBounds *bounds, const Pose *pose)
{
    if (pose->keeps_winding)
        return WINDING_KEPT;
    unsigned found = 0;
    for (const JointBox *box = bounds->joints; box < bounds->joints + bounds->joint_count; box++) {
        FloatLanes m[4];
        load_columns(pose, box, m);
        const float determinant = float_lanes_determinant(m[0], m[1], m[2]);
        found |= (determinant > 0 ? WINDING_KEPT : 0U) | (determinant < 0 ? WINDING_REVERSED : 0U);
    }
    return found ? (Winding)found : WINDING_KEPT;
}
