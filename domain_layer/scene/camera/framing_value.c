#include "domain_layer/scene/camera/framing_value.h"

#define MARGIN 1.1
/* With 24 bits of depth, a nearer near plane makes distant surfaces fight. */
#define NEAREST_SHARE_OF_FAR 1e-5

double framing_value_distance(const CameraView *view, const Box *box, CameraRecord *lens)
{
    const float *m = view->projection.m;
    /* Half of what is seen, at a depth of 1 unless orthographic, on the narrower side of an axis that is off centre. */
    const double across = scalar_max(1 - fabsf(m[8]), 0.1) / fabsf(m[0]);
    const double upward = scalar_max(1 - fabsf(m[9]), 0.1) / fabsf(m[5]);
    double distance = 0, growth = 0;
    for (unsigned i = 0; i < 8; i++) {
        const Dvec3 offset = dvec3_subtract(box_corner(box, i), box_centre(box));
        const double needed = MARGIN * scalar_max(fabs(dvec3_dot(offset, view->pose.x)) / across,
                                                  fabs(dvec3_dot(offset, view->pose.y)) / upward);
        growth = scalar_max(growth, needed);
        distance = scalar_max(distance, needed + dvec3_dot(offset, view->pose.z));
    }
    const double radius = dvec3_length(box_half_size(box));
    if (lens->kind == CAMERA_ORTHOGRAPHIC && growth > 0)
        lens->half_height *= (float)growth;
    if (radius == 0)
        return 1;
    return view->orthographic ? 2 * radius : scalar_max(distance, MARGIN * radius);
}

void framing_value_fit_planes(const Affine *pose, const Box *box, double focus, CameraRecord *lens)
{
    const double depth = dvec3_dot(dvec3_subtract(pose->translation, box_centre(box)), pose->z);
    const double reach = MARGIN * dvec3_length(box_half_size(box)) + 0.01 * fabs(depth);
    if (lens->kind == CAMERA_ORTHOGRAPHIC) {
        lens->near_distance = (float)(depth - reach);
        lens->far_distance = (float)(depth + reach);
        return;
    }
    const double farthest = scalar_max(depth + reach, reach);
    const double nearest = scalar_max((depth - reach) / 2, farthest * NEAREST_SHARE_OF_FAR);
    lens->near_distance = (float)scalar_min(nearest, focus / 10);
    lens->far_distance = (float)(2 * farthest);
}
