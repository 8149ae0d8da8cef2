#include "domain_layer/scene/pose/pose_value.h"

#include "domain_layer/structure/math/affine_lanes.h"

/* Vertices are posed a run at a time, so that attributes are looked up once for many. */
enum { RUN_LENGTH = 128 };

/* A column of the product at a time. The large part of the translation is taken out in double, and floats then serve.
 */
void pose_value_joint_matrix(const Affine *world, const Mat4 *inverse_bind, Dvec3 origin, JointMatrix *joint)
{
    AffineLanes m;
    affine_lanes_load(&m, world);
    const FloatLanes x = LANES_NARROWED(m.x), y = LANES_NARROWED(m.y), z = LANES_NARROWED(m.z);
    FloatLanes product[4];
    for (size_t column = 0; column < 4; column++) {
        const float *bind = &inverse_bind->m[4 * column];
        LANES_SET(product[column], EACH(x) * bind[0] + EACH(y) * bind[1] + EACH(z) * bind[2]);
    }
    LANES_SET(m.translation, EACH(m.translation) - EACH(LANES_OF_XYZ(origin)));
    LANES_SET(product[3], EACH(product[3]) + EACH(LANES_NARROWED(m.translation)));
    float_lanes_transpose(product);
    for (size_t row = 0; row < 3; row++)
        memcpy(joint->rows[row], &product[row], sizeof product[row]);
}

/* Reads an attribute of each vertex, and adds the morph targets' weighted displacements. */
static void morph(const Pose *pose, const Geometry *geometry, VertexSemantic semantic, VertexRange range, Vec3 *values)
{
    const Attribute *base = geometry_attribute(geometry, semantic, 0);
    for (uint32_t i = 0; i < range.count; i++)
        values[i] = attribute_read_vec3(base, range.first + i);
    for (uint32_t t = 0; t < geometry->target_count && t < pose->weight_count; t++) {
        const MorphTarget *target = &geometry->targets[t];
        const float weight = pose->weights[t];
        const Attribute *displacements =
            weight != 0 ? attribute_find(target->attributes, target->attribute_count, semantic, 0) : NULL;
        for (uint32_t i = 0; displacements && i < range.count; i++) {
            const Vec3 d = attribute_read_vec3(displacements, range.first + i), v = values[i];
            values[i] = (Vec3){v.x + weight * d.x, v.y + weight * d.y, v.z + weight * d.z};
        }
    }
}

static void add_joint(JointMatrix *sum, const JointMatrix *joint, float weight)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->rows[row][column] += weight * joint->rows[row][column];
}

/* Linear blend skinning: the weighted mean of each vertex's joint matrices. Dividing by the sum mends weights that were
 * rounded or never normalised; a vertex with no weight at all follows the first joint. */
static void blend_joints(const Pose *pose, const Geometry *geometry, VertexRange range, JointMatrix *blended)
{
    float totals[RUN_LENGTH];
    memset(totals, 0, range.count * sizeof *totals);
    memset(blended, 0, range.count * sizeof *blended);
    for (uint32_t set = 0; geometry_has_influences(geometry, set); set++) {
        const Attribute *joints = geometry_attribute(geometry, SEMANTIC_JOINTS, set);
        const Attribute *weights = geometry_attribute(geometry, SEMANTIC_WEIGHTS, set);
        for (uint32_t i = 0; i < range.count; i++) {
            float joint[4], weight[4];
            attribute_read(joints, range.first + i, joint);
            attribute_read(weights, range.first + i, weight);
            for (uint32_t k = 0; k < weights->format.components; k++) {
                if (!(weight[k] > 0))
                    continue;
                add_joint(&blended[i], &pose->joints[pose_value_joint(joint[k], pose->joint_count)], weight[k]);
                totals[i] += weight[k];
            }
        }
    }
    for (uint32_t i = 0; i < range.count; i++) {
        const JointMatrix sum = totals[i] > 0 ? blended[i] : pose->joints[0];
        blended[i] = (JointMatrix){0};
        add_joint(&blended[i], &sum, totals[i] > 0 ? 1 / totals[i] : 1);
    }
}

static Affine affine_of(const JointMatrix *joint)
{
    const float(*r)[4] = joint->rows;
    return (Affine){{r[0][0], r[1][0], r[2][0]},
                    {r[0][1], r[1][1], r[2][1]},
                    {r[0][2], r[1][2], r[2][2]},
                    {r[0][3], r[1][3], r[2][3]}};
}

void pose_value_positions(const Pose *pose, const Geometry *geometry, VertexRange range, Vec3 *positions)
{
    morph(pose, geometry, SEMANTIC_POSITION, range, positions);
    if (!pose_value_skins(pose, geometry))
        return;
    for (uint32_t done = 0; done < range.count; done += RUN_LENGTH) {
        const VertexRange run = {range.first + done, range.count - done < RUN_LENGTH ? range.count - done : RUN_LENGTH};
        JointMatrix blended[RUN_LENGTH];
        blend_joints(pose, geometry, run, blended);
        for (uint32_t i = 0; i < run.count; i++) {
            const Affine skin = affine_of(&blended[i]);
            positions[done + i] = vec3_from_dvec3(affine_point(&skin, dvec3_from_vec3(positions[done + i])));
        }
    }
}

Vec3 pose_value_position(const Pose *pose, const Geometry *geometry, uint32_t vertex)
{
    if (!pose)
        return attribute_read_vec3(geometry_attribute(geometry, SEMANTIC_POSITION, 0), vertex);
    Vec3 position;
    pose_value_positions(pose, geometry, (VertexRange){vertex, 1}, &position);
    return position;
}

Dvec3 pose_value_normal(const Pose *pose, const Geometry *geometry, uint32_t vertex)
{
    if (!geometry_attribute(geometry, SEMANTIC_NORMAL, 0))
        return (Dvec3){0};
    Vec3 normal;
    morph(pose, geometry, SEMANTIC_NORMAL, (VertexRange){vertex, 1}, &normal);
    if (!pose_value_skins(pose, geometry))
        return dvec3_normalize(dvec3_from_vec3(normal));
    JointMatrix blended;
    blend_joints(pose, geometry, (VertexRange){vertex, 1}, &blended);
    const Affine skin = affine_of(&blended);
    return affine_normal(&skin, dvec3_from_vec3(normal));
}

bool pose_value_mirrors(const Pose *pose, const Geometry *geometry, uint32_t vertex)
{
    JointMatrix blended;
    blend_joints(pose, geometry, (VertexRange){vertex, 1}, &blended);
    const Affine skin = affine_of(&blended);
    return affine_determinant(&skin) < 0;
}
