#include "domain_layer/scene/gizmo/handle_shape_value.h"

#include "domain_layer/scene/picking/closest_point_value.h"

/* In arms. */
static const double SHAFT_START = 0.18, HEAD_START = 0.8, HEAD_RADIUS = 0.055, PLANE_START = 0.28, PLANE_END = 0.5,
                    RING_RADIUS = 1.1, KNOB_BESIDE_ARROW = 0.62;
/* On the screen. */
static const float LINE_WIDTH = 3, THIN_WIDTH = 2, KNOB_WIDTH = 13, GRIP_MARGIN = 6;
/* Cosines of the angle between an axis and the line of sight. */
static const double END_ON = 0.985, EDGE_ON = 0.15;

enum { HEAD_STROKES = 12, PLANE_STROKES = 4 };

static Dvec3 on_screen(const GizmoScreen *screen, Dvec3 place)
{
    const Dvec3 seen = camera_value_project(&screen->view, place);
    return (Dvec3){screen->corner.x + (1 + seen.x) / 2 * screen->size.x,
                   screen->corner.y + (1 - seen.y) / 2 * screen->size.y, 0};
}

static bool is_ahead(const GizmoScreen *screen, Dvec3 place)
{
    return screen->view.orthographic || camera_value_project(&screen->view, place).z > 0;
}

double handle_shape_value_arm(const GizmoScreen *screen, Dvec3 pivot)
{
    const Dvec3 a_metre_up = dvec3_add(pivot, screen->view.pose.y);
    const double per_metre = dvec3_length(dvec3_subtract(on_screen(screen, a_metre_up), on_screen(screen, pivot)));
    return is_ahead(screen, pivot) && per_metre > 0 ? screen->arm / per_metre : 0;
}

/* A handle's own space: in arms from the pivot, with X along its axis. */
typedef struct {
    Affine world;
    Dvec3 toward_eye;
    HandleShape *shape;
} Sketch;

static void stroke(const Sketch *sketch, Dvec3 from, Dvec3 to, float width)
{
    sketch->shape->strokes[sketch->shape->count++] =
        (struct Stroke){affine_point(&sketch->world, from), affine_point(&sketch->world, to), width};
}

static Dvec3 around_axis(double x, double radius, double turns)
{
    return (Dvec3){x, radius * cos(2 * PI * turns), radius * sin(2 * PI * turns)};
}

static void sketch_arrow(const Sketch *sketch)
{
    stroke(sketch, (Dvec3){SHAFT_START, 0, 0}, (Dvec3){1, 0, 0}, LINE_WIDTH);
    for (int i = 0; i < HEAD_STROKES; i++) {
        const Dvec3 rim = around_axis(HEAD_START, HEAD_RADIUS, (double)i / (double)HEAD_STROKES);
        stroke(sketch, rim, (Dvec3){1, 0, 0}, THIN_WIDTH);
        stroke(sketch, rim, (Dvec3){HEAD_START, 0, 0}, THIN_WIDTH);
    }
}

/* A hatched square. */
static void sketch_plane(const Sketch *sketch)
{
    for (int i = 0; i < PLANE_STROKES; i++) {
        const double at = PLANE_START + (PLANE_END - PLANE_START) * i / (PLANE_STROKES - 1);
        const float width = i == 0 || i == PLANE_STROKES - 1 ? THIN_WIDTH : THIN_WIDTH / 3;
        stroke(sketch, (Dvec3){0, at, PLANE_START}, (Dvec3){0, at, PLANE_END}, width);
        stroke(sketch, (Dvec3){0, PLANE_START, at}, (Dvec3){0, PLANE_END, at}, width);
    }
}

static void sketch_ring(const Sketch *sketch, bool whole)
{
    for (int i = 0; i < RING_STROKES; i++) {
        const Dvec3 from = around_axis(0, RING_RADIUS, (double)i / (double)RING_STROKES);
        const Dvec3 to = around_axis(0, RING_RADIUS, (i + 1.0) / (double)RING_STROKES);
        if (whole || dvec3_dot(dvec3_add(from, to), sketch->toward_eye) >= 0)
            stroke(sketch, from, to, LINE_WIDTH);
    }
}

static void sketch_stretch(const Sketch *sketch, bool is_beside_arrow)
{
    const Dvec3 knob = {is_beside_arrow ? KNOB_BESIDE_ARROW : 1, 0, 0};
    if (!is_beside_arrow)
        stroke(sketch, (Dvec3){SHAFT_START, 0, 0}, knob, LINE_WIDTH);
    stroke(sketch, knob, knob, KNOB_WIDTH);
}

void handle_shape_value_make(const GizmoScreen *screen, const GizmoFrame *frame, uint32_t handle, bool whole,
                             HandleShape *shape)
{
    const Dvec3 x = gizmo_handle_axis(frame, handle, 0), y = gizmo_handle_axis(frame, handle, 1),
                z = gizmo_handle_axis(frame, handle, 2), eye = gizmo_toward_eye(screen, frame);
    const Sketch sketch = {
        {dvec3_scale(x, frame->arm), dvec3_scale(y, frame->arm), dvec3_scale(z, frame->arm), frame->pose.translation},
        {dvec3_dot(eye, x), dvec3_dot(eye, y), dvec3_dot(eye, z)},
        shape};
    const HandleKind kind = gizmo_handle_kind(handle);
    const double facing = fabs(sketch.toward_eye.x);
    shape->count = 0;
    if (frame->arm == 0)
        return;
    if (kind == HANDLE_ARROW && facing < END_ON)
        sketch_arrow(&sketch);
    else if (kind == HANDLE_PLANE && facing > EDGE_ON)
        sketch_plane(&sketch);
    else if (kind == HANDLE_RING)
        sketch_ring(&sketch, whole || facing > END_ON);
    else if (kind == HANDLE_STRETCH && facing < END_ON)
        sketch_stretch(&sketch, frame->handles & handle / GIZMO_SCALE_X);
    else if (kind == HANDLE_CENTRE)
        stroke(&sketch, (Dvec3){0, 0, 0}, (Dvec3){0, 0, 0}, KNOB_WIDTH);
}

/* From the stroke's edge: negative within it. */
static double distance_to(const GizmoScreen *screen, const struct Stroke *line, ScreenPoint pointer)
{
    if (!is_ahead(screen, line->from) || !is_ahead(screen, line->to))
        return INFINITY;
    const Dvec3 at = {pointer.x, pointer.y, 0};
    const Dvec3 nearest =
        closest_point_on_segment(on_screen(screen, line->from), on_screen(screen, line->to), at, &(double){0});
    return dvec3_length(dvec3_subtract(nearest, at)) - line->width / 2;
}

uint32_t handle_shape_value_find(const GizmoScreen *screen, const GizmoFrame *frame, ScreenPoint pointer)
{
    const double x = pointer.x - screen->corner.x, y = pointer.y - screen->corner.y;
    if (x < 0 || y < 0 || x > screen->size.x || y > screen->size.y)
        return 0;
    uint32_t nearest = 0;
    double least = GRIP_MARGIN;
    for (uint32_t handle = 1; handle <= GIZMO_SCALE_UNIFORM; handle *= 2) {
        if (!(frame->handles & handle))
            continue;
        HandleShape shape;
        handle_shape_value_make(screen, frame, handle, false, &shape);
        for (size_t i = 0; i < shape.count; i++) {
            const double distance = distance_to(screen, &shape.strokes[i], pointer);
            nearest = distance < least ? handle : nearest;
            least = scalar_min(distance, least);
        }
    }
    return nearest;
}
