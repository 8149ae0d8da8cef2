/* A transform gizmo as plain data: where it stands on a picture, its handles, and what a drag of one has done. */
#pragma once

#include "domain_layer/scene/camera/camera_value.h"
#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/identity/id.h"
#include "domain_layer/structure/math/transform.h"

#include <stddef.h>

/* Bits. They come in threes, one for each axis; a plane's is its normal. */
typedef enum {
    GIZMO_MOVE_X = 1 << 0,
    GIZMO_MOVE_Y = 1 << 1,
    GIZMO_MOVE_Z = 1 << 2,
    GIZMO_MOVE_YZ = 1 << 3,
    GIZMO_MOVE_ZX = 1 << 4,
    GIZMO_MOVE_XY = 1 << 5,
    GIZMO_ROTATE_X = 1 << 6,
    GIZMO_ROTATE_Y = 1 << 7,
    GIZMO_ROTATE_Z = 1 << 8,
    GIZMO_SCALE_X = 1 << 9,
    GIZMO_SCALE_Y = 1 << 10,
    GIZMO_SCALE_Z = 1 << 11,
    GIZMO_SCALE_UNIFORM = 1 << 12,
    GIZMO_MOVE = GIZMO_ROTATE_X - GIZMO_MOVE_X,
    GIZMO_ROTATE = GIZMO_SCALE_X - GIZMO_ROTATE_X,
    GIZMO_SCALE = 2 * GIZMO_SCALE_UNIFORM - GIZMO_SCALE_X
} GizmoHandle;

typedef enum { HANDLE_ARROW, HANDLE_PLANE, HANDLE_RING, HANDLE_STRETCH, HANDLE_CENTRE } HandleKind;

/* A place on the canvas, in the pointer's units. */
typedef struct {
    double x, y;
} ScreenPoint;

/* How the gizmo is seen. */
typedef struct {
    CameraView view;
    ScreenPoint corner, size; /* of the viewport */
    double arm;               /* the length of an arrow on the screen */
} GizmoScreen;

/* Where it stands. */
typedef struct {
    uint32_t handles; /* that it has */
    Affine pose;      /* rigid: its pivot, and the axes that it moves and turns on */
    Affine own;       /* the same with the first node's axes, which it always scales on */
    double arm;       /* in metres; 0 if it is out of sight */
} GizmoFrame;

/* Steps. 0 is none. */
typedef struct {
    double metres, degrees, scale;
} GizmoSnap;

/* What a drag has done since it began. */
typedef struct {
    Dvec3 moved;
    double degrees, factor;
} GizmoChange;

#define GIZMO_NO_CHANGE ((GizmoChange){.factor = 1})

/* A handle that is held. */
typedef struct {
    uint32_t handle; /* 0 if none is */
    GizmoFrame frame;
    ScreenPoint pointer;
    Dvec3 point;    /* where it was taken hold of, from the pivot */
    Dvec3 rolls;    /* of a ring that is seen edge on, the way that its near side goes; otherwise zero */
    double radians; /* that a ring has turned so far, before snapping: there may be many turns */
    GizmoChange change;
} GizmoGrip;

/* A node as it was when the drag began. */
typedef struct {
    Id node;
    Transform local;
    Affine parent, from_world; /* its parent's world matrix, and the inverse */
} GizmoSubject;

/* A gizmo as it is asked for in one frame. */
typedef struct {
    Id camera;
    const uint64_t *nodes; /* the bits of their ids */
    size_t node_count;
    uint32_t handles;
    bool local, makes_steps;
    const Dvec3 *pivot; /* or NULL */
    GizmoSnap snap;
    GizmoScreen screen;
} GizmoRequest;

/* What came of it. */
typedef struct {
    uint32_t handle; /* held, or else under the pointer */
    bool dragging, changed, finished;
    GizmoChange change;
} GizmoOutcome;

static inline HandleKind gizmo_handle_kind(uint32_t handle)
{
    return (HandleKind)(bits_highest(handle) / 3);
}

/* A handle's own axis, or with an `offset` of 1 or 2, one of those across it. */
static inline Dvec3 gizmo_handle_axis(const GizmoFrame *frame, uint32_t handle, unsigned offset)
{
    const Affine *axes = handle & GIZMO_SCALE ? &frame->own : &frame->pose;
    const unsigned axis = (bits_highest(handle) + offset) % 3;
    return axis == 0 ? axes->x : axis == 1 ? axes->y : axes->z;
}

/* The unit direction from the pivot toward whoever looks at it. */
static inline Dvec3 gizmo_toward_eye(const GizmoScreen *screen, const GizmoFrame *frame)
{
    const Affine *eye = &screen->view.pose;
    return screen->view.orthographic ? eye->z
                                     : dvec3_normalize(dvec3_subtract(eye->translation, frame->pose.translation));
}
