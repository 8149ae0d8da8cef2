/** @file
 * Clips, skins and morph targets.
 *
 * Clips belong to a node, their *root*: the node that placing a model returns, or any node that you add clips to. Each
 * root has its own time. What a clip samples lies over the values that you set and never replaces them: it is not
 * undone or exported, and stopping brings your values back.
 *
 * Copies share materials, but not what their clips do to them: a mesh follows the nearest root at or above it that
 * drives its material. A mesh with no root above it that has clips for the material follows every root that plays.
 *
 * A call that takes a clip's name also takes "#2" for clip number 2. An unknown clip or joint fails, with a message
 * that lists those there are. To change a joint after its clips are sampled, see pose.h. */
#ifndef STRATA_ANIMATION_H
#define STRATA_ANIMATION_H

#include <strata/base.h>
#include <strata/material.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One of a root's clips, and how it stands. */
typedef struct strata_clip_info {
    const char *name;        /**< Empty if it has none. It lasts until the root's clips change. */
    double duration_seconds; /**< Its latest key, counted from 0. */
    size_t channel_count;    /**< How many values it drives. */
    double time_seconds;     /**< Where it is. */
    float weight;            /**< Its share of the pose now; 0 if it is not in use. */
    float speed;             /**< Seconds of the clip for each second that passes. */
    bool loop;               /**< It starts again at its end. */
    bool playing;            /**< Its time is moving: it is in use, not paused and not at its end. */
    bool in_use;             /**< It has been played and not stopped, though its weight may be 0. */
    bool in_phase;           /**< As it was played. */
    bool additive;           /**< Likewise. */
    uint32_t layer;          /**< Likewise. */
} strata_clip_info;

/** How many layers a root has. */
enum { STRATA_ANIMATION_LAYER_COUNT = 32 };

/** Root motion: a joint's travel over the ground is taken out of the pose and moves the root, so that a looping walk
 * goes on from where it got to. Blended clips move the root by their shares. */
typedef struct strata_root_motion_desc {
    const char *joint; /**< The name of the node below the root that travels, such as the hips. NULL: none. */
    bool vertical;     /**< Takes its rise and fall too, along the root's Y. */
    bool turning;      /**< Takes its turn about the root's Y too. */
    bool in_place;     /**< Leaves the root where it is, for you to move by strata_animation_get_root_motion(). */
} strata_root_motion_desc;

/** How to play a clip. All zero loops the first clip from its start, in place of whatever was playing. */
typedef struct strata_play_desc {
    const char *name;     /**< The first clip of this name. If NULL, `clip` chooses. */
    size_t clip;          /**< The clip's number, from 0. */
    double start_seconds; /**< Where to start. A clip that plays backwards takes 0 to mean its end. */
    double fade_seconds;  /**< How long to cross-fade from what is showing. */
    float speed;          /**< Negative plays backwards. 0 means 1. */
    float weight;         /**< Its share of the pose, up to 1. 0 means 1: see strata_animation_set_clip_weight(). */
    bool once;            /**< Holds the last pose at the end, instead of looping. */
    bool paused;          /**< Shows the pose at `start_seconds`, and waits. */
    bool together;        /**< Leaves the other clips playing. What several drive is averaged by weight, in no order. */
    bool in_phase;        /**< It keeps step with the root's other clips that have this: all pass equal shares of their
                             lengths. */
    bool additive;    /**< It adds its change since its first frame to all layers, and replaces only additive clips. */
    uint32_t layer;   /**< It covers the layers below by its weight, and replaces only clips of its own layer. */
    const char *mask; /**< The name of a joint: it drives only that and what is below it now. NULL: all. */
    strata_root_motion_desc root_motion; /**< All zero: none. Not for an additive clip. */
} strata_play_desc;

/** Lists a root's clips in order. A node without clips has none, which is no failure. */
STRATA_API strata_status strata_animation_list(strata_engine *engine, strata_node root, strata_clip_info *clips,
                                               size_t capacity, size_t *count);

/** Plays a clip; `desc` may be NULL. The pose changes at once. A clip that is still running starts again, but keeps
 * its time if it is faded to, or played `together`, with no `start_seconds`. An unknown name or number fails, with a
 * message that lists the clips. */
STRATA_API strata_status strata_animation_play(strata_engine *engine, strata_node root, const strata_play_desc *desc);

/** Stops all of a root's clips, fading over `fade_seconds` to the values that you set. */
STRATA_API strata_status strata_animation_stop(strata_engine *engine, strata_node root, double fade_seconds);

/** Holds or resumes a root's time and fades. This and the next three calls fail if no clip is in use. */
STRATA_API strata_status strata_animation_set_paused(strata_engine *engine, strata_node root, bool paused);

/** Moves the clips in use, but for those fading out, to a time. Outside its length a clip wraps if it loops, and
 * otherwise stops at its end. The pose changes at once. */
STRATA_API strata_status strata_animation_seek(strata_engine *engine, strata_node root, double seconds);

/** Sets the speed of the clips in use, but for those fading out. */
STRATA_API strata_status strata_animation_set_speed(strata_engine *engine, strata_node root, float speed);

/** Sets whether the clips in use, but for those fading out, loop. */
STRATA_API strata_status strata_animation_set_loop(strata_engine *engine, strata_node root, bool loop);

/** Fades one clip to a weight from 0 to 1. Here zero means zero: the clip stays in use, and its time goes on. This and
 * the next three calls fail if the clip is not in use. The pose changes at once. */
STRATA_API strata_status strata_animation_set_clip_weight(strata_engine *engine, strata_node root, const char *clip,
                                                          float weight, double fade_seconds);

/** Moves one clip to a time, and with it those that it is in phase with. It passes no marker, and moves no root. */
STRATA_API strata_status strata_animation_seek_clip(strata_engine *engine, strata_node root, const char *clip,
                                                    double seconds);

/** Sets one clip's speed. Zero holds it still. */
STRATA_API strata_status strata_animation_set_clip_speed(strata_engine *engine, strata_node root, const char *clip,
                                                         float speed);

/** Multiplies a clip's weight by `factor`, from 0 to 1, at the joint of this name and all that is below it now; with
 * NULL, everywhere. It replaces their earlier factors, so work from the trunk outward. */
STRATA_API strata_status strata_animation_set_clip_mask(strata_engine *engine, strata_node root, const char *clip,
                                                        const char *joint, float factor);

/** Fades one clip out, and ends its use. One that is not in use is no failure. */
STRATA_API strata_status strata_animation_stop_clip(strata_engine *engine, strata_node root, const char *clip,
                                                    double fade_seconds);

/** How far root motion went in one update. */
typedef struct strata_root_motion {
    strata_dvec3 translation; /**< In the world. */
    double yaw_degrees;       /**< About the root's own +Y. */
} strata_root_motion;

/** Gives a root's motion in the last update, whether or not it was left `in_place`: all zero if it had none. */
STRATA_API strata_status strata_animation_get_root_motion(strata_engine *engine, strata_node root,
                                                          strata_root_motion *motion);

/** Lets time pass for every root in every scene, tells observers of markers and of the sampled pose, and then poses
 * joints. The director's update does this; call it when nothing is drawn, and never from one of those observers. */
STRATA_API strata_status strata_animation_advance(strata_engine *engine, double seconds);

/** Tells whether passing time would change any pose. A window can stay idle while it would not. */
STRATA_API strata_status strata_animation_any_playing(strata_engine *engine, bool *playing);

/** What a channel drives, with the floats in one value. */
typedef enum strata_channel_path {
    STRATA_CHANNEL_TRANSLATION,     /**< 3. */
    STRATA_CHANNEL_ROTATION,        /**< 4: a quaternion, x y z w. */
    STRATA_CHANNEL_SCALE,           /**< 3. */
    STRATA_CHANNEL_WEIGHTS,         /**< One for each morph target. */
    STRATA_CHANNEL_VISIBLE,         /**< 1, where 0 hides. It always steps. */
    STRATA_CHANNEL_LIGHT_COLOR,     /**< 3. */
    STRATA_CHANNEL_LIGHT_INTENSITY, /**< 1. */
    STRATA_CHANNEL_FOVY_DEGREES,    /**< 1, of a perspective camera. */
    STRATA_CHANNEL_BASE_COLOR,      /**< 4. This and those below drive a material. */
    STRATA_CHANNEL_EMISSIVE,        /**< 3. */
    STRATA_CHANNEL_METALLIC,        /**< 1. */
    STRATA_CHANNEL_ROUGHNESS,       /**< 1. */
    STRATA_CHANNEL_TEXTURE_OFFSET   /**< 2, of the texture in the channel's `slot`. */
} strata_channel_path;

/** How a value moves from one key to the next. */
typedef enum strata_interpolation {
    STRATA_INTERPOLATION_LINEAR, /**< In a line; a rotation takes the shorter arc, at an even pace. */
    STRATA_INTERPOLATION_STEP,   /**< It jumps. */
    STRATA_INTERPOLATION_CUBIC   /**< A Hermite spline. Each key has three values: in-tangent, value, out-tangent. */
} strata_interpolation;

/** One value over time. The arrays are copied. */
typedef struct strata_channel_desc {
    strata_node node;                   /**< What is driven, in the root's scene. Zero means the root. */
    strata_channel_path path;           /**< Which of its values. */
    strata_interpolation interpolation; /**< Between keys. */
    const float *times_seconds;         /**< `key_count` times from 0 up, in order. */
    size_t key_count;                   /**< At least 1. */
    const float *values;                /**< The keys' values, one after another. */
    size_t value_count;                 /**< The number of floats in `values`. */
    strata_material material;           /**< What is driven, for a material's path. */
    strata_texture_slot slot;           /**< For #STRATA_CHANNEL_TEXTURE_OFFSET. */
} strata_channel_desc;

/** A clip made in code. */
typedef struct strata_clip_desc {
    const char *name;                    /**< Copied; may be NULL. */
    const strata_channel_desc *channels; /**< At least one. */
    size_t channel_count;                /**< Their number. */
} strata_clip_desc;

/** Gives a node one more clip, numbered after those that it has. This is an edit: it is cloned, undone and exported.
 * Fails on times out of order, a wrong number of values, or a node of another scene. */
STRATA_API strata_status strata_animation_add_clip(strata_engine *engine, strata_node root,
                                                   const strata_clip_desc *desc);

/** A named moment of a clip, such as a footfall. */
typedef struct strata_marker {
    const char *name;    /**< Copied. Several may share one. */
    double time_seconds; /**< From 0 to the clip's duration. */
} strata_marker;

/** Replaces a clip's markers. Each pass of one, in either direction and however long the frame, is one
 * #STRATA_EVENT_CLIP_MARKER; an update tells at most 1,000 laps. A clip with no weight tells none, and of a layer's
 * clips in phase only the heaviest does. This is an edit: it is cloned, undone and saved. */
STRATA_API strata_status strata_animation_set_markers(strata_engine *engine, strata_node root, const char *clip,
                                                      const strata_marker *markers, size_t count);

/** Lists a clip's markers by time, and then by name. The names last until the root's clips change. */
STRATA_API strata_status strata_animation_list_markers(strata_engine *engine, strata_node root, const char *clip,
                                                       strata_marker *markers, size_t capacity, size_t *count);

/** Two joints that match, though their names differ. */
typedef struct strata_joint_pair {
    const char *source; /**< Below the root that has the clips. */
    const char *target; /**< Below the root that gets them. */
} strata_joint_pair;

/** Which clips to take from another skeleton. */
typedef struct strata_retarget_desc {
    strata_node source; /**< A root that has clips, in any scene. It may be destroyed afterwards. */
    const char *clip;   /**< The one to take. NULL: all. */
    const char *name;   /**< For the copy, if there is only one. NULL: its own. */
    /** These match first. Then equal names do, and then those equal after a `:` or `|`. */
    const strata_joint_pair *pairs;
    size_t pair_count; /**< Their number. */
    bool verbatim;     /**< Copies the keys as they are: for one skeleton that two files hold in different poses. */
} strata_retarget_desc;

/** Gives a root copies of another's clips, with their markers, numbered after those that it has. Each joint turns from
 * the transform that was set as its match does, whatever their axes, so the two should stand in the same pose. Bones
 * keep their lengths, and travel is scaled by the height of the hips. Channels of materials are left out, and so, with
 * a warning, are those of joints with no match. This is an edit: it is cloned, undone and saved.
 * @return An error if no joint matches, or the root has a clip of that name already. */
STRATA_API strata_status strata_animation_retarget(strata_engine *engine, strata_node root,
                                                   const strata_retarget_desc *desc);

/** The joints that deform a mesh, which its geometry's joint attributes count from 0. */
typedef struct strata_skin_desc {
    const strata_node *joints;  /**< Nodes of the mesh's scene. */
    size_t joint_count;         /**< At least 1. */
    const float *inverse_binds; /**< A column-major matrix of 16 floats for each joint, from the mesh's space to the
                                     joint's. NULL binds the mesh to the joints as they stand. */
} strata_skin_desc;

/** Skins a node's mesh, which from then on follows the joints and ignores the node's own transform. The arrays are
 * copied. A NULL `desc` removes the skin. A joint that is later destroyed leaves its vertices as they were bound, at
 * the node. */
STRATA_API strata_status strata_node_set_skin(strata_engine *engine, strata_node node, const strata_skin_desc *desc);

/** Lists the joints of a node's skin: none if it has no skin, and zero for a joint that has been destroyed. */
STRATA_API strata_status strata_node_list_joints(strata_engine *engine, strata_node node, strata_node *joints,
                                                 size_t capacity, size_t *count);

/** Sets the weights of the morph targets of a node's mesh. Targets past `count` weigh 0. */
STRATA_API strata_status strata_node_set_morph_weights(strata_engine *engine, strata_node node, const float *weights,
                                                       size_t count);

/** Lists a node's morph weights as they show now, animation included. */
STRATA_API strata_status strata_node_list_morph_weights(strata_engine *engine, strata_node node, float *weights,
                                                        size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
