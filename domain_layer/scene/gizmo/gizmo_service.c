#include "domain_layer/scene/gizmo/gizmo_service.h"

#include "domain_layer/scene/gizmo/handle_shape_value.h"
#include "domain_layer/scene/overlay/debug_shape_service.h"
#include "domain_layer/scene/scene_graph/known_world_entity.h"

static const Color AXIS_COLORS[] = {{0.95F, 0.25F, 0.25F, 1}, {0.35F, 0.85F, 0.25F, 1}, {0.3F, 0.5F, 1, 1}};
static const Color WHITE = {1, 1, 1, 1}, LIT = {1, 0.9F, 0.25F, 1}, RIM = {0.08F, 0.08F, 0.08F, 1};
static const float RIM_WIDTH = 1.5F;

Result gizmo_service_place(Store *store, Scene *scene, const GizmoRequest *request, GizmoFrame *frame)
{
    Dvec3 mean = {0, 0, 0};
    *frame = (GizmoFrame){request->handles, .pose = AFFINE_IDENTITY};
    for (size_t i = 0; i < request->node_count; i++) {
        Node node;
        NodeWorld world;
        TRY(node_entity_resolve(store, (Id){request->nodes[i]}, &node));
        TRY(known_world_entity_find(store, scene, node.slot, &world));
        mean = dvec3_add_scaled(mean, dvec3_subtract(world.matrix.translation, mean), 1 / ((double)i + 1));
        if (i == 0)
            frame->own = affine_rigid(&world.matrix);
    }
    if (request->local)
        frame->pose = frame->own;
    frame->pose.translation = frame->own.translation = request->pivot ? *request->pivot : mean;
    frame->arm = handle_shape_value_arm(&request->screen, frame->pose.translation);
    return RESULT_OK;
}

static Result draw_line(Store *store, const Scene *scene, struct Stroke line, Color color)
{
    const DebugPen pen = {store, scene_entity_id(scene), {.width = line.width, .on_top = true}};
    return debug_shape_service_line(&pen, line.from, line.to, color);
}

/* A dark rim lets it stand out on a surface of its own colour. */
static Result draw_shape(Store *store, const Scene *scene, const HandleShape *shape, Color color)
{
    for (const struct Stroke *line = shape->strokes; line < shape->strokes + shape->count; line++)
        if (line->width >= RIM_WIDTH)
            TRY(draw_line(store, scene, (struct Stroke){line->from, line->to, line->width + RIM_WIDTH}, RIM));
    for (const struct Stroke *line = shape->strokes; line < shape->strokes + shape->count; line++)
        TRY(draw_line(store, scene, *line, color));
    return RESULT_OK;
}

Result gizmo_service_draw(Store *store, const Scene *scene, const GizmoScreen *screen, const GizmoFrame *frame,
                          uint32_t lit)
{
    for (uint32_t handle = 1; handle <= GIZMO_SCALE_UNIFORM; handle *= 2) {
        if (!(frame->handles & handle))
            continue;
        const Color own = handle == GIZMO_SCALE_UNIFORM ? WHITE : AXIS_COLORS[bits_highest(handle) % 3];
        HandleShape shape;
        handle_shape_value_make(screen, frame, handle, false, &shape);
        TRY(draw_shape(store, scene, &shape, handle == lit ? LIT : own));
    }
    return RESULT_OK;
}

/* From where it was taken hold of to where it is: a move's path, or the two sides of a turn's angle. */
static Result draw_progress(Store *store, const Scene *scene, const GizmoScreen *screen, const GizmoGrip *grip)
{
    const Dvec3 pivot = grip->frame.pose.translation, axis = gizmo_handle_axis(&grip->frame, grip->handle, 0);
    if (grip->handle & GIZMO_MOVE)
        return draw_line(store, scene, (struct Stroke){pivot, dvec3_add(pivot, grip->change.moved), 1}, WHITE);
    const Dvec3 held = dvec3_is_zero(grip->rolls) ? grip->point : gizmo_toward_eye(screen, &grip->frame);
    const Dvec3 side = dvec3_scale(dvec3_normalize(held), grip->frame.arm);
    const Dvec3 turned = quat_rotate(quat_from_axis_angle(axis, radians_from_degrees(grip->change.degrees)), side);
    TRY(draw_line(store, scene, (struct Stroke){pivot, dvec3_add(pivot, side), 1}, WHITE));
    return draw_line(store, scene, (struct Stroke){pivot, dvec3_add(pivot, turned), 2}, LIT);
}

Result gizmo_service_draw_grip(Store *store, const Scene *scene, const GizmoScreen *screen, const GizmoGrip *grip)
{
    GizmoFrame frame = grip->frame;
    frame.pose.translation = dvec3_add(frame.pose.translation, grip->change.moved);
    frame.arm = handle_shape_value_arm(screen, frame.pose.translation) * grip->change.factor;
    HandleShape shape;
    handle_shape_value_make(screen, &frame, grip->handle, true, &shape);
    if (!(grip->handle & GIZMO_SCALE))
        TRY(draw_progress(store, scene, screen, grip));
    return draw_shape(store, scene, &shape, LIT);
}
