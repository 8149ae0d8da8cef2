/* The public maths types as the domain's, and back. The two look alike, but only the public ones are frozen. */
#pragma once

#include <strata/base.h>

#include "domain_layer/structure/container/allocator.h"
#include "domain_layer/structure/math/box.h"
#include "domain_layer/structure/math/mat4.h"
#include "domain_layer/structure/math/ray.h"
#include "domain_layer/structure/math/transform.h"

#include <math.h>
#include <string.h>

static inline Vec3 vec3_from_api(strata_vec3 v)
{
    return (Vec3){v.x, v.y, v.z};
}

static inline strata_vec3 vec3_to_api(Vec3 v)
{
    return (strata_vec3){v.x, v.y, v.z};
}

static inline Dvec3 dvec3_from_api(strata_dvec3 v)
{
    return (Dvec3){v.x, v.y, v.z};
}

static inline strata_dvec3 dvec3_to_api(Dvec3 v)
{
    return (strata_dvec3){v.x, v.y, v.z};
}

static inline Quat quat_from_api(strata_quat q)
{
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0 ? QUAT_IDENTITY : (Quat){q.x, q.y, q.z, q.w};
}

static inline strata_quat quat_to_api(Quat q)
{
    return (strata_quat){q.x, q.y, q.z, q.w};
}

static inline Color color_from_api(strata_color c)
{
    return (Color){c.r, c.g, c.b, c.a};
}

static inline strata_color color_to_api(Color c)
{
    return (strata_color){c.r, c.g, c.b, c.a};
}

static inline Transform transform_from_api(const strata_transform *t)
{
    const bool unscaled = t->scale.x == 0 && t->scale.y == 0 && t->scale.z == 0;
    return (Transform){.translation = dvec3_from_api(t->position),
                       .rotation = quat_from_api(t->rotation),
                       .scale = unscaled ? (Vec3){1, 1, 1} : vec3_from_api(t->scale)};
}

static inline strata_transform transform_to_api(const Transform *t)
{
    return (strata_transform){dvec3_to_api(t->translation), quat_to_api(t->rotation), vec3_to_api(t->scale)};
}

static inline Mat4 mat4_from_api(const strata_mat4 *matrix)
{
    Mat4 converted;
    memcpy(converted.m, matrix->m, sizeof converted.m);
    return converted;
}

static inline strata_mat4 mat4_to_api(const Mat4 *matrix)
{
    strata_mat4 converted;
    memcpy(converted.m, matrix->m, sizeof converted.m);
    return converted;
}

static inline strata_dmat4 affine_to_api(const Affine *affine)
{
    strata_dmat4 converted;
    affine_to_columns(affine, converted.m);
    return converted;
}

static inline Box box_from_api(const strata_bounds *box)
{
    return (Box){dvec3_from_api(box->min), dvec3_from_api(box->max)};
}

static inline strata_bounds box_to_api(const Box *box)
{
    return (strata_bounds){dvec3_to_api(box->min), dvec3_to_api(box->max)};
}

static inline Ray ray_from_api(const strata_ray *ray)
{
    return (Ray){dvec3_from_api(ray->origin), dvec3_from_api(ray->direction)};
}

static inline Allocator allocator_from_api(strata_allocator allocator)
{
    return (Allocator){allocator.reallocate, allocator.user};
}

/* What a length, a duration or a strength must be: finite, and not negative. */
static inline bool api_is_amount(double value)
{
    return value >= 0 && isfinite(value);
}

static inline bool api_transforms_are_finite(const strata_transform *transforms, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Transform transform = transform_from_api(&transforms[i]);
        if (!transform_is_finite(&transform))
            return false;
    }
    return true;
}

/* An up vector of all zeros means +Y. */
static inline Dvec3 up_from_api(strata_vec3 up)
{
    const Dvec3 given = dvec3_from_vec3(vec3_from_api(up));
    return dvec3_is_zero(given) ? (Dvec3){0, 1, 0} : given;
}
