/**
 * @file scene.h
 * Scenes: making them, and finding their nodes.
 *
 * An engine owns any number. By default each is drawn, in the order of their making, through its active camera;
 * graphics.h tells how to choose otherwise. A virtual scene is alive, for posing, picking or capturing, but never
 * drawn.
 */
#ifndef STRATA_SCENE_H
#define STRATA_SCENE_H

#include <strata/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a node may carry beside its name, its transform and its place in the graph. Combine them with `|`. */
typedef enum strata_component {
    STRATA_COMPONENT_MESH = 1,   /**< See mesh.h. */
    STRATA_COMPONENT_CAMERA = 2, /**< See camera.h. */
    STRATA_COMPONENT_LIGHT = 4   /**< See light.h. */
} strata_component;

/** What there is to know of a scene. */
typedef struct strata_scene_info {
    const char *name;   /**< It lasts as long as the scene. */
    size_t node_count;  /**< At every depth. */
    strata_node camera; /**< The active one; zero if there is none. */
    bool is_virtual;    /**< Whether it is left undrawn. */
} strata_scene_info;

/** Makes an empty scene. `name` may be NULL. */
STRATA_API strata_scene strata_scene_create(strata_engine *engine, const char *name);

/** Destroys a scene with its nodes, its snapshots and its history. */
STRATA_API strata_status strata_scene_destroy(strata_engine *engine, strata_scene scene);

/** Destroys every node of a scene and returns its lighting to the default. It can be undone. */
STRATA_API strata_status strata_scene_reset(strata_engine *engine, strata_scene scene);

/** Makes a scene virtual, or drawn again. */
STRATA_API strata_status strata_scene_set_virtual(strata_engine *engine, strata_scene scene, bool is_virtual);

/** Describes a scene. */
STRATA_API strata_status strata_scene_get_info(strata_engine *engine, strata_scene scene, strata_scene_info *info);

/** The oldest scene of this name, or zero. */
STRATA_API strata_scene strata_scene_find(strata_engine *engine, const char *name);

/** Lists the engine's scenes, oldest first. */
STRATA_API strata_status strata_scene_list(strata_engine *engine, strata_scene *scenes, size_t capacity, size_t *count);

/** Lists the nodes that have no parent, in order. */
STRATA_API strata_status strata_scene_list_roots(strata_engine *engine, strata_scene scene, strata_node *nodes,
                                                 size_t capacity, size_t *count);

/**
 * Lists the nodes that have all of `components` (strata_component values; 0 for every node). With 0, parents come
 * before their children; otherwise the order is unspecified, and the cost follows the number that have the components.
 */
STRATA_API strata_status strata_scene_list_nodes(strata_engine *engine, strata_scene scene, uint32_t components,
                                                 strata_node *nodes, size_t capacity, size_t *count);

/** The node that has had this name longest, or zero. It takes constant time. */
STRATA_API strata_node strata_scene_find_node(strata_engine *engine, strata_scene scene, const char *name);

/** The node at a path such as "car/wheel", from the roots down, or zero. See strata_node_get_path(). */
STRATA_API strata_node strata_scene_find_path(strata_engine *engine, strata_scene scene, const char *path);

#ifdef __cplusplus
}
#endif

#endif
