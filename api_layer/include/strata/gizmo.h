/**
 * @file gizmo.h
 * The transform gizmo: handles on the screen that move, rotate and scale nodes under the pointer.
 *
 * Call strata_gizmo_update() in each frame that is to have one. It is drawn as debug.h's lines are, so it is no node,
 * and keeps its size on the screen. A left drag on a handle takes the pointer, as strata_input_take_pointer() does, and
 * is one step of the scene's history, called "Move", "Rotate" or "Scale". Escape takes the drag back.
 */
#ifndef STRATA_GIZMO_H
#define STRATA_GIZMO_H

#include <strata/base.h>
#include <strata/overlay.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A gizmo's handles, as bits. X is red, Y green and Z blue. */
typedef enum strata_gizmo_handle {
    STRATA_GIZMO_MOVE_X = 0x1,           /**< An arrow. */
    STRATA_GIZMO_MOVE_Y = 0x2,           /**< Likewise. */
    STRATA_GIZMO_MOVE_Z = 0x4,           /**< Likewise. */
    STRATA_GIZMO_MOVE_YZ = 0x8,          /**< A square, which moves in its plane. */
    STRATA_GIZMO_MOVE_ZX = 0x10,         /**< Likewise. */
    STRATA_GIZMO_MOVE_XY = 0x20,         /**< Likewise. */
    STRATA_GIZMO_ROTATE_X = 0x40,        /**< A ring about the axis. */
    STRATA_GIZMO_ROTATE_Y = 0x80,        /**< Likewise. */
    STRATA_GIZMO_ROTATE_Z = 0x100,       /**< Likewise. */
    STRATA_GIZMO_SCALE_X = 0x200,        /**< A knob, always on the first node's own axis. */
    STRATA_GIZMO_SCALE_Y = 0x400,        /**< Likewise. */
    STRATA_GIZMO_SCALE_Z = 0x800,        /**< Likewise. */
    STRATA_GIZMO_SCALE_UNIFORM = 0x1000, /**< The centre. A drag of `size` to the right or upward doubles the scale. */
    STRATA_GIZMO_MOVE = 0x3F,            /**< All that move. */
    STRATA_GIZMO_ROTATE = 0x1C0,         /**< All that rotate. */
    STRATA_GIZMO_SCALE = 0x1E00          /**< All that scale. */
} strata_gizmo_handle;

/** A gizmo for one frame. Steps are counted from where the drag began, and may change while it lasts. */
typedef struct strata_gizmo_desc {
    strata_node camera;        /**< That it is seen through. */
    const strata_node *nodes;  /**< Of the camera's scene. One that lies below another is only carried along. */
    size_t node_count;         /**< With none there is no gizmo, and that is no failure. */
    uint32_t handles;          /**< The strata_gizmo_handle bits that it has. 0: #STRATA_GIZMO_MOVE. */
    bool local;                /**< It has the first node's axes, in place of the world's. */
    const strata_dvec3 *pivot; /**< In the world. NULL: the mean of the nodes' origins. */
    double snap_metres;        /**< Moves go in such steps along each axis. 0: freely. */
    double snap_degrees;       /**< Likewise rotations. */
    double snap_scale;         /**< Likewise the factor of a scaling: 0.25 gives 0.75, 1, 1.25 and so on. */
    float size;                /**< The length of an arrow, in HUD units. 0: 80. */
    strata_rect viewport;      /**< The camera's part of the canvas, in HUD units. All zero: the whole. */
    bool no_history;           /**< A drag makes no step of history. */
} strata_gizmo_desc;

/** What a gizmo is doing. The amounts are since the drag began, and last through the frame in which it finishes. */
typedef struct strata_gizmo_state {
    uint32_t handle;          /**< The one that is held, or else under the pointer; or 0. */
    bool dragging;            /**< A handle is held. */
    bool changed;             /**< The nodes were changed in this frame. */
    bool finished;            /**< A handle was let go in this frame. */
    strata_dvec3 translation; /**< In the world. */
    double rotation_degrees;  /**< Anticlockwise, as seen from the tip of the ring's axis. */
    double scale;             /**< A factor: 1 for none, and never below 0.001. */
} strata_gizmo_state;

/**
 * Follows this frame's input, changes the nodes, and queues the gizmo's lines. `state` may be NULL. Several gizmos may
 * be updated in one frame, if their first nodes or their handles differ; a press goes to the first that it lands on.
 * @return An error if a node is in another scene than the camera, or the parent of one that is grabbed is scaled flat.
 */
STRATA_API strata_status strata_gizmo_update(strata_engine *engine, const strata_gizmo_desc *desc,
                                             strata_gizmo_state *state);

#ifdef __cplusplus
}
#endif

#endif
