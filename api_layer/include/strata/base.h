/**
 * @file base.h
 * The types that every other header uses, and the rules that every call follows.
 *
 * - Things are ids, passed by value. Zero is "none". A stale id, or another engine's, is an error, never a crash.
 * - A creator returns an id; when it fails, one whose `id` is STRATA_INVALID_ID, which every call refuses. A finder
 *   returns zero when there is nothing to find, which is no failure. Any other call that can fail returns a
 *   strata_status. A call that fails has changed nothing; engine.h tells how to learn why.
 * - Every call checks for NULL, for numbers that are not finite and for bad ids, so only its other errors are listed.
 * - A call copies what it needs of its arguments. A pointer that it returns says how long it lasts.
 * - A call that lists takes `items, capacity, count`: it fills what fits and sets `*count` to how many there are.
 *   `items` may be NULL when `capacity` is 0.
 * - A call that *updates* a run of an array takes `first, count`, and leaves the rest as it is.
 * - In a descriptor, zero means the default. A value that you fade or count, such as a weight, a scale or an intensity,
 *   also has a setter or a field in which zero means zero: docs/scenes.md lists them.
 * - Text is UTF-8. A `capacity` counts the items of its array, and bytes where that is `void` or `uint8_t`.
 * - Space is glTF's: right-handed, +Y up, in metres. Matrices are column-major.
 * - An engine is used by one thread at a time. Different engines are independent.
 */
#ifndef STRATA_BASE_H
#define STRATA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Marks the functions that the library exports. */
#if defined(__GNUC__)
#define STRATA_API __attribute__((visibility("default")))
#else
#define STRATA_API
#endif

/** The `id` of what a creator or a finder returns when it fails. */
#define STRATA_INVALID_ID UINT64_MAX

#ifdef __cplusplus
extern "C" {
#endif

/** Owns everything: scenes, resources, the canvas. See engine.h. */
typedef struct strata_engine strata_engine;

/** How a call ended. Later releases may add reasons, so compare with STRATA_OK. */
typedef enum strata_status {
    STRATA_OK,                     /**< It did what was asked. */
    STRATA_ERROR_INVALID_ARGUMENT, /**< NULL, not a number, out of range, or at odds with another argument. */
    STRATA_ERROR_INVALID_ID,       /**< Zero, stale, of another kind or of another engine. */
    STRATA_ERROR_INVALID_STATE,    /**< Not possible as things stand: no canvas, no camera, during a draw. */
    STRATA_ERROR_NOT_FOUND,        /**< Something that the call needs has no such name, or does not exist. */
    STRATA_ERROR_OUT_OF_MEMORY,    /**< The allocator, or the GPU, had no more. */
    STRATA_ERROR_FILE,             /**< A file could not be read or written. */
    STRATA_ERROR_FORMAT,           /**< A file's content is damaged, or of another format. */
    STRATA_ERROR_UNSUPPORTED,      /**< It needs a feature that Strata, this build or this device lacks. */
    STRATA_ERROR_LIMIT,            /**< The input is past a stated limit. */
    STRATA_ERROR_CANCELLED,        /**< Your callback asked to stop. */
    STRATA_ERROR_CANVAS,           /**< There is no display, or no GL that will do. */
    STRATA_ERROR_SHADER,           /**< GLSL did not compile or link, or does not fit what it is given. */
    STRATA_ERROR_GL,               /**< OpenGL reported an error. */
    STRATA_ERROR_CONTEXT_LOST      /**< The GL context was lost, with your objects in it. See canvas.h. */
} strata_status;

/** How much a message matters. */
typedef enum strata_log_level {
    STRATA_LOG_WARNING, /**< The call went on, but the result may not be what you meant. */
    STRATA_LOG_ERROR    /**< The call failed. */
} strata_log_level;

/** Takes a message, which lasts until the callback returns. It must not call the engine. */
typedef void (*strata_log_callback)(strata_log_level level, const char *message, void *user);

/** Where memory comes from. Zeroed, the C library. Drivers, codecs and font libraries keep their own. */
typedef struct strata_allocator {
    /** As realloc, but a size of 0 frees. It may be called from several threads at once. */
    void *(*reallocate)(void *memory, size_t size, void *user);
    void *user; /**< Handed to `reallocate`. */
} strata_allocator;

/** A tree of nodes. See scene.h. */
typedef struct strata_scene {
    uint64_t id; /**< Zero is "none". */
} strata_scene;

/** A named place in a scene, which may carry a mesh, a camera and a light. See node.h. */
typedef struct strata_node {
    uint64_t id; /**< Zero is "none". */
} strata_node;

/** Vertices, and how they form points, lines or triangles. See geometry.h. */
typedef struct strata_geometry {
    uint64_t id; /**< Zero is "none". */
} strata_geometry;

/** How a surface looks. See material.h. */
typedef struct strata_material {
    uint64_t id; /**< Zero is "none". */
} strata_material;

/** Pixels, for a material or the screen. See image.h. */
typedef struct strata_image {
    uint64_t id; /**< Zero is "none". */
} strata_image;

/** A place on a picture or a texture, or a size. */
typedef struct strata_vec2 {
    float x; /**< Across. */
    float y; /**< Down. */
} strata_vec2;

/** A direction or a scale. */
typedef struct strata_vec3 {
    float x; /**< Right. */
    float y; /**< Up. */
    float z; /**< Toward the viewer. */
} strata_vec3;

/** A place in the world, exact far from the origin. */
typedef struct strata_dvec3 {
    double x; /**< Right. */
    double y; /**< Up. */
    double z; /**< Toward the viewer. */
} strata_dvec3;

/** A rotation. Its length does not matter, and all zeros is no rotation. */
typedef struct strata_quat {
    float x; /**< The axis's x times the sine of half the angle. */
    float y; /**< Likewise its y. */
    float z; /**< Likewise its z. */
    float w; /**< The cosine of half the angle. */
} strata_quat;

/** A colour. Those of materials and lights are linear. */
typedef struct strata_color {
    float r; /**< Red. */
    float g; /**< Green. */
    float b; /**< Blue. */
    float a; /**< Opacity. */
} strata_color;

/** A matrix as GL takes it. */
typedef struct strata_mat4 {
    float m[16]; /**< Column-major. */
} strata_mat4;

/** A matrix that places something in the world. */
typedef struct strata_dmat4 {
    double m[16]; /**< Column-major: the translation is at 12, 13 and 14. */
} strata_dmat4;

/** A transform: scale first, then rotation, then translation. Zeroed, it changes nothing. */
typedef struct strata_transform {
    strata_dvec3 position; /**< The translation. */
    strata_quat rotation;  /**< All zero: none. */
    strata_vec3 scale;     /**< All zero: 1, 1, 1. But strata_node_update_instances() keeps it at 0. */
} strata_transform;

/** A box along the axes. It is empty when `min.x > max.x`. */
typedef struct strata_bounds {
    strata_dvec3 min; /**< The lowest corner. */
    strata_dvec3 max; /**< The highest corner. */
} strata_bounds;

/** A half-line. */
typedef struct strata_ray {
    strata_dvec3 origin;    /**< Where it starts. */
    strata_dvec3 direction; /**< Of any length but zero. */
} strata_ray;

#ifdef __cplusplus
}
#endif

#endif
