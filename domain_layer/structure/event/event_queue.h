/* What happened during a use case. The API boundary hands the events to the user's observers once it has succeeded,
 * so an observer never sees a half-made change. Zeroed, the queue is empty and wants nothing. */
#pragma once

#include "domain_layer/structure/container/array.h"
#include "domain_layer/structure/identity/id.h"

/* The values are those of the public strata_event_kind, which says what fields each kind fills. */
typedef enum {
    EVENT_NODE_ADDED,
    EVENT_NODE_REMOVED,
    EVENT_MESH_ADDED,
    EVENT_MESH_REMOVED,
    EVENT_SCENE_RESTORED,
    EVENT_BEFORE_FRAME,
    EVENT_AFTER_FRAME,
    EVENT_RESIZE,
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_CHARACTER,
    EVENT_BUTTON_DOWN,
    EVENT_BUTTON_UP,
    EVENT_POINTER_MOVE,
    EVENT_WHEEL,
    EVENT_FILES_DROPPED,
    EVENT_KIND_COUNT,
} EventKind;

typedef struct {
    EventKind kind;
    Id scene, node;
    int32_t code; /* a key, a button or a Unicode code point */
    uint32_t modifiers;
    double x, y; /* the pointer's place, the wheel's turn, or the new size */
    double elapsed_seconds;
} Event;

typedef struct {
    ARRAY(Event) events;
    uint32_t wanted; /* a bit per kind that has an observer */
} EventQueue;

static inline bool event_queue_wants(const EventQueue *queue, EventKind kind)
{
    return queue->wanted >> kind & 1;
}

/* Publish before the step that cannot be undone: the events of a use case that fails are dropped. */
static inline Result event_queue_publish(EventQueue *queue, const Allocator *allocator, Event event)
{
    return event_queue_wants(queue, event.kind) ? ARRAY_PUSH(allocator, &queue->events, event) : RESULT_OK;
}
