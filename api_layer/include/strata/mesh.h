/**
 * @file mesh.h
 * Meshes: what a node draws. A mesh is a list of parts, each a geometry and a material.
 *
 * A node keeps its geometries and materials alive, so you may release yours as soon as it has them. Nodes that share a
 * geometry and a built-in material are drawn together. For a model's material variants, see asset.h.
 */
#ifndef STRATA_MESH_H
#define STRATA_MESH_H

#include <strata/base.h>
#include <strata/overlay.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One geometry, and how it looks. */
typedef struct strata_mesh_part {
    strata_geometry geometry; /**< Required. */
    strata_material material; /**< Zero: glTF's default, a rough white metal. */
} strata_mesh_part;

/** A new node with a mesh of one part, or of several. */
typedef struct strata_mesh_desc {
    const char *name;              /**< NULL: none. */
    strata_node parent;            /**< In the same scene. Zero: none. */
    strata_geometry geometry;      /**< Of the one part. */
    strata_material material;      /**< Of the one part. Zero: glTF's default, a rough white metal. */
    strata_dvec3 position;         /**< Within the parent. */
    strata_quat rotation;          /**< All zero: none. */
    strata_vec3 scale;             /**< All zero: 1, 1, 1. */
    const strata_mesh_part *parts; /**< In place of `geometry` and `material`. */
    size_t part_count;             /**< How many `parts` there are. */
} strata_mesh_desc;

/** Adds a node with a mesh. */
STRATA_API strata_node strata_scene_add_mesh(strata_engine *engine, strata_scene scene, const strata_mesh_desc *desc);

/** Gives a node a mesh of one or more parts, in place of any that it had. */
STRATA_API strata_status strata_node_set_mesh(strata_engine *engine, strata_node node, const strata_mesh_part *parts,
                                              size_t count);

/** Lists the parts of a node's mesh, with the materials of its present variant. A node with no mesh has none. */
STRATA_API strata_status strata_node_get_mesh(strata_engine *engine, strata_node node, strata_mesh_part *parts,
                                              size_t capacity, size_t *count);

/** Gives one part of this node's mesh another material, in every variant. Other nodes keep theirs. */
STRATA_API strata_status strata_node_set_material(strata_engine *engine, strata_node node, size_t part,
                                                  strata_material material);

/**
 * Draws a node's mesh once at each of `transforms`, within the node, as EXT_mesh_gpu_instancing does: cheaper than a
 * node for each, where the copies need no names and no children. A `count` of 0 draws nothing. Those that remain keep
 * their colours, frames and data. A zeroed scale is full size: shrink one away with strata_node_update_instances().
 */
STRATA_API strata_status strata_node_set_instances(strata_engine *engine, strata_node node,
                                                   const strata_transform *transforms, size_t count);

/**
 * Replaces `count` of a node's instances from number `first` on. Here a scale of 0 is 0, and does not show. The time,
 * and the memory that a snapshot then keeps, follow `count` and not how many the node has. Fails with
 * STRATA_ERROR_INVALID_ARGUMENT if they run past its last.
 */
STRATA_API strata_status strata_node_update_instances(strata_engine *engine, strata_node node, size_t first,
                                                      size_t count, const strata_transform *transforms);

/** Takes a node's instances away, with their colours, frames and data, so that it draws its mesh once. */
STRATA_API strata_status strata_node_remove_instances(strata_engine *engine, strata_node node);

/** Lists a node's instances. One that simply draws its mesh once has none. */
STRATA_API strata_status strata_node_list_instances(strata_engine *engine, strata_node node,
                                                    strata_transform *transforms, size_t capacity, size_t *count);

/** What an instance has besides its place. For these, a node with no instances counts as one. */
typedef struct strata_instance_values {
    strata_color color; /**< Linear. It multiplies the base colour and its alpha. At first, opaque white. */
    strata_rect frame;  /**< The part of an atlas that its first UVs span. At first, 0, 0, 1, 1. */
    float data[4];      /**< For a shader of yours, as `u_instance_data`. At first, zeros. */
} strata_instance_values;

/** Sets the colours of `count` instances from number `first` on. Fails, as the next two do, if they run past the last.
 */
STRATA_API strata_status strata_node_update_instance_colors(strata_engine *engine, strata_node node, size_t first,
                                                            size_t count, const strata_color *colors);

/** Sets their frames, which strata_atlas_frame() works out. */
STRATA_API strata_status strata_node_update_instance_frames(strata_engine *engine, strata_node node, size_t first,
                                                            size_t count, const strata_rect *frames);

/** Sets their data, from four floats for each. */
STRATA_API strata_status strata_node_update_instance_data(strata_engine *engine, strata_node node, size_t first,
                                                          size_t count, const float *data);

/** Lists the values of all a node's instances. */
STRATA_API strata_status strata_node_list_instance_values(strata_engine *engine, strata_node node,
                                                          strata_instance_values *values, size_t capacity,
                                                          size_t *count);

#ifdef __cplusplus
}
#endif

#endif
