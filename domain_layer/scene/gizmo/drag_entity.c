#include "domain_layer/scene/gizmo/drag_entity.h"

#include "domain_layer/repo/gizmo_repo.h"
#include "domain_layer/scene/gizmo/grip_value.h"
#include "domain_layer/scene/history/history_entity.h"
#include "domain_layer/scene/scene_graph/known_world_entity.h"

static uint32_t slot_of(const Store *store, Id id)
{
    Node node;
    return node_entity_find(store, id, &node) ? node.slot : ROOT_SLOT;
}

const GizmoGrip *drag_entity_grip(const Store *store, const Scene *scene, const GizmoRequest *request)
{
    const GizmoPo *drag = gizmo_repo_get(store);
    if (!drag->grip.handle || drag->first_node.bits != request->nodes[0] ||
        drag->grip.frame.handles != request->handles || drag->restore_count != scene_entity_restore_count(scene))
        return NULL;
    for (size_t i = 0; i < drag->subjects.count; i++)
        if (slot_of(store, drag->subjects.items[i].node) == ROOT_SLOT)
            return NULL;
    return &drag->grip;
}

static bool has_marked_ancestor(const Scene *scene, const DirtySet *marked, uint32_t slot)
{
    while ((slot = node_entity_links(scene, slot)->parent) != ROOT_SLOT)
        if (dirty_set_has(marked, slot))
            return true;
    return false;
}

static Result list_subjects(Store *store, Scene *scene, const GizmoRequest *request, DirtySet *chosen)
{
    GizmoPo *drag = gizmo_repo_get(store);
    TRY(dirty_set_reserve(chosen, store_allocator(store), scene_entity_slot_count(scene)));
    for (size_t i = 0; i < request->node_count; i++)
        dirty_set_mark(chosen, slot_of(store, (Id){request->nodes[i]}));
    drag->subjects.count = 0;
    for (uint32_t slot = 0; dirty_set_seek(chosen, &slot); slot++) {
        if (has_marked_ancestor(scene, chosen, slot))
            continue;
        const uint32_t parent = node_entity_links(scene, slot)->parent;
        GizmoSubject subject = {node_entity_id(store, scene, slot), .local = *transform_entity_authored(scene, slot)};
        NodeWorld above;
        TRY(known_world_entity_find(store, scene, parent, &above));
        TRY(known_world_entity_find_inverse(store, scene, parent, &subject.from_world));
        subject.parent = above.matrix;
        TRY(ARRAY_PUSH(store_allocator(store), &drag->subjects, subject));
    }
    return RESULT_OK;
}

Result drag_entity_begin(Store *store, Scene *scene, const GizmoRequest *request, const GizmoGrip *grip)
{
    GizmoPo *drag = gizmo_repo_get(store);
    DirtySet chosen = {0};
    drag_entity_end(store);
    const Result result = list_subjects(store, scene, request, &chosen);
    dirty_set_free(&chosen, store_allocator(store));
    TRY(result);
    drag->grip = *grip;
    drag->first_node = (Id){request->nodes[0]};
    drag->restore_count = scene_entity_restore_count(scene);
    drag->has_step = false;
    return RESULT_OK;
}

static bool changes_equal(const GizmoChange *a, const GizmoChange *b)
{
    return dvec3_is_zero(dvec3_subtract(a->moved, b->moved)) && a->degrees == b->degrees && a->factor == b->factor;
}

static bool keeps_nodes_finite(const GizmoPo *drag, const GizmoGrip *grip)
{
    for (size_t i = 0; i < drag->subjects.count; i++) {
        const Transform local = grip_value_apply(grip, &drag->subjects.items[i]);
        if (!transform_is_finite(&local))
            return false;
    }
    return true;
}

static Result place_nodes(Store *store, Scene *scene, const GizmoGrip *grip)
{
    const GizmoPo *drag = gizmo_repo_get(store);
    for (size_t i = 0; i < drag->subjects.count; i++)
        TRY(transform_entity_reserve(store, scene, slot_of(store, drag->subjects.items[i].node)));
    for (size_t i = 0; i < drag->subjects.count; i++) {
        Transform *local;
        TRY(transform_entity_edit(store, scene, slot_of(store, drag->subjects.items[i].node), &local));
        *local = grip_value_apply(grip, &drag->subjects.items[i]);
    }
    return RESULT_OK;
}

static Result make_step(Store *store, Scene *scene)
{
    GizmoPo *drag = gizmo_repo_get(store);
    const uint32_t handle = drag->grip.handle;
    TRY(history_entity_checkpoint(store, scene,
                                  handle & GIZMO_MOVE     ? "Move"
                                  : handle & GIZMO_ROTATE ? "Rotate"
                                                          : "Scale"));
    drag->has_step = true;
    return RESULT_OK;
}

Result drag_entity_follow(Store *store, Scene *scene, const GizmoRequest *request, ScreenPoint pointer, bool *changed)
{
    GizmoPo *drag = gizmo_repo_get(store);
    GizmoGrip grip = drag->grip;
    grip_value_drag(&grip, &request->screen, request->snap, pointer);
    if (!changes_equal(&grip.change, &drag->grip.change)) {
        if (!keeps_nodes_finite(drag, &grip))
            return RESULT_OK;
        if (request->makes_steps && !drag->has_step)
            TRY(make_step(store, scene));
        TRY(place_nodes(store, scene, &grip));
        *changed = true;
    }
    drag->grip = grip;
    return RESULT_OK;
}

Result drag_entity_cancel(Store *store, Scene *scene, bool *changed)
{
    GizmoPo *drag = gizmo_repo_get(store);
    GizmoGrip grip = drag->grip;
    grip.change = GIZMO_NO_CHANGE;
    if (!changes_equal(&grip.change, &drag->grip.change)) {
        TRY(place_nodes(store, scene, &grip));
        *changed = true;
    }
    if (drag->has_step)
        history_entity_drop_checkpoint(store, scene);
    drag_entity_end(store);
    return RESULT_OK;
}

void drag_entity_end(Store *store)
{
    gizmo_repo_get(store)->grip.handle = 0;
}

void drag_entity_shutdown(Store *store)
{
    ARRAY_FREE(store_allocator(store), &gizmo_repo_get(store)->subjects);
}
