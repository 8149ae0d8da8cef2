#include "domain_layer/scene/picking/bvh_frame_value.h"

#include "domain_layer/structure/math/affine_lanes.h"

/* A generous bound on the relative error of a chain of transforms in double. */
#define TRANSFORM_SLACK 1e-13
/* A matrix whose condition number is above this is treated as singular. */
#define WORST_CONDITION 1e9

static double size_of(Dvec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

BvhFrame bvh_frame_make(const Affine *world, const Bvh *bvh)
{
    BvhFrame frame = {.bvh = bvh, .world = *world, .is_flat = true};
    if (!affine_inverse(world, &frame.inverse))
        return frame;
    frame.stretch =
        dvec3_add(dvec3_add(dvec3_abs(frame.inverse.x), dvec3_abs(frame.inverse.y)), dvec3_abs(frame.inverse.z));
    const Dvec3 scales = {size_of(world->x), size_of(world->y), size_of(world->z)};
    const Box bounds = box_from_bvh_box(bvh->bounds);
    frame.radius =
        size_of(world->translation) + dvec3_dot(scales, dvec3_max(dvec3_abs(bounds.min), dvec3_abs(bounds.max)));
    frame.is_flat = !(size_of(frame.stretch) * size_of(scales) < WORST_CONDITION);
    return frame;
}

static double margin_of(double radius, const Ray *ray, double tolerance)
{
    return tolerance + TRANSFORM_SLACK * (size_of(ray->origin) + radius);
}

void bvh_frame_begin_walk(const BvhFrame *frame, const Ray *ray, double tolerance, BvhWalk *walk)
{
    if (frame->is_flat) {
        /* An infinite margin makes the ray hit every leaf, so all the items are tested. */
        bvh_walk_begin(walk, frame->bvh, &(Ray){{0, 0, 0}, {1, 1, 1}}, (Dvec3){INFINITY, INFINITY, INFINITY});
        return;
    }
    AffineLanes inverse;
    affine_lanes_load(&inverse, &frame->inverse);
    DoubleLanes origin, direction = LANES_OF_XYZ(ray->direction);
    LANES_SET(origin, EACH(LANES_OF_XYZ(ray->origin)) - EACH(LANES_OF_XYZ(frame->world.translation)));
    affine_lanes_turn(&inverse, &origin);
    affine_lanes_turn(&inverse, &direction);
    const Ray local = {dvec3_from_lanes(&origin), dvec3_from_lanes(&direction)};
    bvh_walk_begin(walk, frame->bvh, &local, dvec3_scale(frame->stretch, margin_of(frame->radius, ray, tolerance)));
}

double bvh_box_entry(BvhBox box, Dvec3 origin, const Ray *ray, Dvec3 inverse, double tolerance)
{
    const double margin = margin_of(size_of(origin), ray, tolerance);
    return ray_entry_into_box(dvec3_subtract(ray->origin, origin), inverse, box, (Dvec3){margin, margin, margin});
}
