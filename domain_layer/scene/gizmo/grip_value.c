#include "domain_layer/scene/gizmo/grip_value.h"

/* Below this cosine a ring is too flat on the screen to be circled, and is rolled like a wheel instead. */
static const double ROLLING_FACING = 0.25;
static const double GRAZING = 1e-3, LEAST_FACTOR = 1e-3;

/* From the pivot. */
static Ray pointer_ray(const GizmoScreen *screen, const GizmoFrame *frame, ScreenPoint pointer)
{
    const Ray ray = camera_value_ray(&screen->view, 2 * (pointer.x - screen->corner.x) / screen->size.x - 1,
                                     1 - 2 * (pointer.y - screen->corner.y) / screen->size.y);
    return (Ray){dvec3_subtract(ray.origin, frame->pose.translation), ray.direction};
}

static bool meet_plane(const GizmoScreen *screen, const Ray *ray, Dvec3 normal, Dvec3 *point)
{
    const double slope = dvec3_dot(ray->direction, normal);
    if (fabs(slope) < GRAZING)
        return false;
    const double distance = -dvec3_dot(ray->origin, normal) / slope;
    *point = ray_point(ray, distance);
    return distance > 0 || screen->view.orthographic;
}

/* Through the plane of that line which most faces the eye. */
static bool meet_line(const GizmoScreen *screen, const GizmoFrame *frame, const Ray *ray, Dvec3 line, Dvec3 *point)
{
    const Dvec3 eye = gizmo_toward_eye(screen, frame);
    if (!meet_plane(screen, ray, dvec3_normalize(dvec3_add_scaled(eye, line, -dvec3_dot(eye, line))), point))
        return false;
    *point = dvec3_scale(line, dvec3_dot(*point, line));
    return true;
}

static bool meet_handle(const GizmoGrip *grip, const GizmoScreen *screen, ScreenPoint pointer, Dvec3 *point)
{
    const Ray ray = pointer_ray(screen, &grip->frame, pointer);
    const Dvec3 axis = gizmo_handle_axis(&grip->frame, grip->handle, 0);
    const HandleKind kind = gizmo_handle_kind(grip->handle);
    *point = (Dvec3){0, 0, 0};
    if (!dvec3_is_zero(grip->rolls))
        return meet_line(screen, &grip->frame, &ray, grip->rolls, point);
    if (kind == HANDLE_PLANE || kind == HANDLE_RING)
        return meet_plane(screen, &ray, axis, point);
    return kind == HANDLE_CENTRE || meet_line(screen, &grip->frame, &ray, axis, point);
}

GizmoGrip grip_value_take(const GizmoScreen *screen, const GizmoFrame *frame, uint32_t handle, ScreenPoint pointer)
{
    GizmoGrip grip = {handle, *frame, pointer, .change = GIZMO_NO_CHANGE};
    const Dvec3 axis = gizmo_handle_axis(frame, handle, 0), eye = gizmo_toward_eye(screen, frame);
    if (handle & GIZMO_ROTATE && fabs(dvec3_dot(axis, eye)) < ROLLING_FACING)
        grip.rolls = dvec3_normalize(dvec3_cross(axis, eye));
    if (!meet_handle(&grip, screen, pointer, &grip.point))
        grip.handle = 0;
    return grip;
}

static double snapped(double value, double step)
{
    return step > 0 ? round(value / step) * step : value;
}

static Dvec3 snapped_along(Dvec3 moved, Dvec3 axis, double step)
{
    return dvec3_scale(axis, snapped(dvec3_dot(moved, axis), step));
}

static double snapped_factor(double factor, double step)
{
    const double stepped = 1 + snapped(factor - 1, step);
    if (stepped >= LEAST_FACTOR)
        return stepped;
    return step > 0 ? 1 - floor((1 - LEAST_FACTOR) / step) * step : LEAST_FACTOR;
}

static double radians_turned(const GizmoGrip *grip, Dvec3 axis, Dvec3 point)
{
    if (!dvec3_is_zero(grip->rolls))
        return dvec3_dot(dvec3_subtract(point, grip->point), grip->rolls) / grip->frame.arm;
    const double angle = atan2(dvec3_dot(dvec3_cross(grip->point, point), axis), dvec3_dot(grip->point, point));
    return grip->radians + remainder(angle - grip->radians, 2 * PI);
}

void grip_value_drag(GizmoGrip *grip, const GizmoScreen *screen, GizmoSnap snap, ScreenPoint pointer)
{
    Dvec3 point;
    if (!meet_handle(grip, screen, pointer, &point))
        return;
    const Dvec3 axis = gizmo_handle_axis(&grip->frame, grip->handle, 0), moved = dvec3_subtract(point, grip->point);
    const double up_and_right = (pointer.x - grip->pointer.x) - (pointer.y - grip->pointer.y);
    GizmoChange *change = &grip->change;
    switch (gizmo_handle_kind(grip->handle)) {
    case HANDLE_ARROW:
        change->moved = snapped_along(moved, axis, snap.metres);
        break;
    case HANDLE_PLANE:
        change->moved = dvec3_add(snapped_along(moved, gizmo_handle_axis(&grip->frame, grip->handle, 1), snap.metres),
                                  snapped_along(moved, gizmo_handle_axis(&grip->frame, grip->handle, 2), snap.metres));
        break;
    case HANDLE_RING:
        grip->radians = radians_turned(grip, axis, point);
        change->degrees = snapped(degrees_from_radians(grip->radians), snap.degrees);
        break;
    case HANDLE_STRETCH:
        change->factor = snapped_factor(dvec3_dot(point, axis) / dvec3_dot(grip->point, axis), snap.scale);
        break;
    case HANDLE_CENTRE:
        change->factor = snapped_factor(exp2(up_and_right / screen->arm), snap.scale);
    }
}

/* What a turn or a scaling does to a direction of the world. The turn is by Rodrigues's formula. */
static Dvec3 changed_direction(const GizmoGrip *grip, Dvec3 v)
{
    const Dvec3 axis = gizmo_handle_axis(&grip->frame, grip->handle, 0);
    if (grip->handle == GIZMO_SCALE_UNIFORM)
        return dvec3_scale(v, grip->change.factor);
    if (grip->handle & GIZMO_SCALE)
        return dvec3_add_scaled(v, axis, dvec3_dot(v, axis) * (grip->change.factor - 1));
    const double angle = radians_from_degrees(grip->change.degrees);
    const Dvec3 in_plane = dvec3_add_scaled(dvec3_scale(v, cos(angle)), dvec3_cross(axis, v), sin(angle));
    return dvec3_add_scaled(in_plane, axis, dvec3_dot(axis, v) * (1 - cos(angle)));
}

static Dvec3 changed_within_parent(const GizmoGrip *grip, const GizmoSubject *subject, Dvec3 v)
{
    return affine_direction(&subject->from_world, changed_direction(grip, affine_direction(&subject->parent, v)));
}

static bool are_close(Dvec3 a, Dvec3 b)
{
    return dvec3_length(dvec3_subtract(a, b)) <= 1e-5 * dvec3_length(b);
}

static float rescaled(float scale, Dvec3 before, Dvec3 after)
{
    return are_close(before, after) ? scale : (float)(scale * dvec3_length(after) / dvec3_length(before));
}

/* Right unless the change shears the node, as under a parent of uneven scale. */
static Transform with_one_part_changed(const GizmoGrip *grip, const GizmoSubject *subject, const Affine *before,
                                       const Affine *after)
{
    Transform local = subject->local;
    if (grip->handle & GIZMO_ROTATE) {
        const Dvec3 axis = affine_direction(&subject->from_world, gizmo_handle_axis(&grip->frame, grip->handle, 0));
        const double degrees = affine_determinant(&subject->parent) < 0 ? -grip->change.degrees : grip->change.degrees;
        local.rotation = quat_multiply(quat_from_axis_angle(axis, radians_from_degrees(degrees)), local.rotation);
    } else {
        local.scale = (Vec3){rescaled(local.scale.x, before->x, after->x), rescaled(local.scale.y, before->y, after->y),
                             rescaled(local.scale.z, before->z, after->z)};
    }
    return local;
}

Transform grip_value_apply(const GizmoGrip *grip, const GizmoSubject *subject)
{
    Transform local = subject->local;
    Dvec3 moved = grip->change.moved;
    if (grip->change.degrees != 0 || grip->change.factor != 1) {
        const Affine before = transform_to_affine(&local);
        const Affine after = {changed_within_parent(grip, subject, before.x),
                              changed_within_parent(grip, subject, before.y),
                              changed_within_parent(grip, subject, before.z), before.translation};
        local = with_one_part_changed(grip, subject, &before, &after);
        const Affine simple = transform_to_affine(&local);
        if (!are_close(simple.x, after.x) || !are_close(simple.y, after.y) || !are_close(simple.z, after.z))
            local = transform_from_affine(&after);
        const Dvec3 off_pivot =
            dvec3_subtract(affine_point(&subject->parent, before.translation), grip->frame.pose.translation);
        moved = dvec3_subtract(changed_direction(grip, off_pivot), off_pivot);
    }
    local.translation = dvec3_add(subject->local.translation, affine_direction(&subject->from_world, moved));
    return local;
}
