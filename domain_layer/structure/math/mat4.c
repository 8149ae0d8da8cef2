#include "domain_layer/structure/math/mat4.h"

#include "domain_layer/structure/math/floats.h"

#include <cglm/mat4.h>
#include <string.h>

Mat4 mat4_from_affine(const Affine *m, Dvec3 origin)
{
    const Vec3 x = vec3_from_dvec3(m->x), y = vec3_from_dvec3(m->y), z = vec3_from_dvec3(m->z);
    const Vec3 t = vec3_from_dvec3(dvec3_subtract(m->translation, origin));
    return (Mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}};
}

/* cglm needs more alignment than a Mat4 promises, hence the copies. */
Mat4 mat4_multiply(const Mat4 *a, const Mat4 *b)
{
    mat4 left, right;
    Mat4 product;
    memcpy(left, a->m, sizeof left);
    memcpy(right, b->m, sizeof right);
    glm_mat4_mul(left, right, left);
    memcpy(product.m, left, sizeof left);
    return product;
}

bool mat4_inverse(const Mat4 *m, Mat4 *inverse)
{
    mat4 aligned;
    memcpy(aligned, m->m, sizeof aligned);
    glm_mat4_inv(aligned, aligned);
    memcpy(inverse->m, aligned, sizeof aligned);
    return floats_are_finite(inverse->m, 16);
}

static double apply_row(const Mat4 *m, int row, Dvec3 p)
{
    return m->m[row] * p.x + m->m[4 + row] * p.y + m->m[8 + row] * p.z + m->m[12 + row];
}

Dvec4 mat4_apply(const Mat4 *m, Dvec3 p)
{
    return (Dvec4){apply_row(m, 0, p), apply_row(m, 1, p), apply_row(m, 2, p), apply_row(m, 3, p)};
}

/* The glTF specification's formulas, in double: cglm has no infinite far plane, and loses a distant one. */
Mat4 mat4_perspective(double fovy_radians, double aspect, double near_distance, double far_distance)
{
    const double focal = 1 / tan(fovy_radians / 2), ratio = near_distance / far_distance;
    return (Mat4){{[0] = (float)(focal / aspect),
                   [5] = (float)focal,
                   [10] = (float)((1 + ratio) / (ratio - 1)),
                   [11] = -1,
                   [14] = (float)(2 * near_distance / (ratio - 1))}};
}

Mat4 mat4_orthographic(double half_width, double half_height, double near_distance, double far_distance)
{
    const double depth = near_distance - far_distance;
    return (Mat4){{[0] = (float)(1 / half_width),
                   [5] = (float)(1 / half_height),
                   [10] = (float)(2 / depth),
                   [14] = (float)((far_distance + near_distance) / depth),
                   [15] = 1}};
}

/* Each plane is the last row plus or minus another (Gribb and Hartmann, 2001). */
void mat4_frustum_planes(const Mat4 *clip, Dvec4 planes[PLANE_COUNT])
{
    const float *m = clip->m;
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        const int row = plane / 2;
        const double sign = plane % 2 ? -1 : 1;
        const Dvec3 normal = {m[3] + sign * m[row], m[7] + sign * m[4 + row], m[11] + sign * m[8 + row]};
        const double length = dvec3_length(normal), offset = m[15] + sign * m[12 + row];
        /* An infinite far plane has no normal, and keeps everything. */
        planes[plane] = length > 0 ? (Dvec4){normal.x / length, normal.y / length, normal.z / length, offset / length}
                                   : (Dvec4){0, 0, 0, INFINITY};
    }
}
