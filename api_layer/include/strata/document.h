/** @file
 * Reading a model, of any format, into a *document*, and seeing what it holds.
 *
 * A document needs no engine and never changes, so it can be read on one thread and used on others. To show it, make an
 * asset of it: see asset.h. Every text that these calls give is empty rather than NULL, lasts as long as the document,
 * and is UTF-8, but for paths, which keep the system's bytes. Lists are in the file's order. A call given NULL where it
 * needs a pointer returns #STRATA_ERROR_INVALID_ARGUMENT. */
#ifndef STRATA_DOCUMENT_H
#define STRATA_DOCUMENT_H

#include <strata/base.h>
#include <strata/material.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A file format for models. */
typedef struct strata_model_format_info {
    const char *name;            /**< Such as `glTF`. */
    const char *const *suffixes; /**< In lower case, with the dot, ended by NULL. Only the first is written. */
    bool can_read;               /**< A file is known by its content, and only failing that by its suffix. */
    bool can_write;              /**< If so, its index in the list plus 1 is its strata_model_format. */
} strata_model_format_info;

/** Lists the model formats of this build. Their texts last for good. */
STRATA_API strata_status strata_model_format_list(strata_model_format_info *formats, size_t capacity, size_t *count);

/** What was read from one model, or why it could not be read. */
typedef struct strata_document strata_document;

/** How much a model may ask for. Past a limit, reading fails with #STRATA_ERROR_LIMIT before the memory is taken.
 * Zero means the default, and `UINT64_MAX` no limit. */
typedef struct strata_limits {
    uint64_t max_file_bytes;         /**< In any one file. The default is 4 GiB. */
    uint64_t max_json_depth;         /**< Arrays, objects or XML elements within one another. 128. */
    uint64_t max_nodes;              /**< In the file. 2^24. */
    uint64_t max_vertices;           /**< In all distinct geometries; three indices count as one vertex. 2^28. */
    uint64_t max_pixels;             /**< In all images that materials use. 2^30. */
    uint64_t max_decompressed_bytes; /**< Unpacked from a zip, made by Draco and meshopt, or filled in for sparse
                                        accessors. 2 GiB. */
    uint64_t max_instances;          /**< Mesh parts, counted for each node and GPU instance that shows them. 2^26. */
    uint64_t max_memory;             /**< Bytes for the document, and to draw and pick one copy. 8 GiB. */
} strata_limits;

/** Gives the content of a file that a model names. `path` is the model's folder and the name, with escapes decoded. It
 * has passed the rule of `root_folder`, links on disk included, so it is safe to open as it is. It is a URL only if the
 * root is `/`. Strata copies the bytes before it calls again, and never frees them. Return false if there is no such
 * file. */
typedef bool (*strata_file_callback)(const char *path, const void **bytes, size_t *size, void *user);

/** Tells how far a long call has come, from 0 to 1. Return false to end it with #STRATA_ERROR_CANCELLED. */
typedef bool (*strata_progress_callback)(double fraction, void *user);

/** An axis of a file, which becomes the engine's +Y. */
typedef enum strata_up_axis {
    STRATA_UP_DEFAULT, /**< What the file states; else Z for STL and 3MF, and Y for the rest. */
    STRATA_UP_X,       /**< Takes (x, y, z) to (-y, x, z). */
    STRATA_UP_Y,       /**< Turns nothing. */
    STRATA_UP_Z,       /**< Takes (x, y, z) to (x, z, -y). */
    STRATA_UP_MINUS_X, /**< To (y, -x, z). */
    STRATA_UP_MINUS_Y, /**< To (x, -y, -z). */
    STRATA_UP_MINUS_Z  /**< To (x, -z, y). */
} strata_up_axis;

/** What to read, and how. Callbacks are called on the reading thread, during the read. */
typedef struct strata_read_desc {
    const char *path;  /**< The model, of any format whatever its suffix. With `bytes` it is optional: it names the
                          model in messages, and its folder is where outside files are. */
    const void *bytes; /**< The model's content, in place of a file. It is not kept. */
    size_t size;       /**< Of `bytes`. */
    /** No file outside this folder is read, links resolved. NULL is the model's own folder, taken after resolving the
     * model's link, less its hidden files and folders. A root that you name allows those too, and must hold the model.
     */
    const char *root_folder;
    bool strict;            /**< A warning is an error. */
    bool allow_missing;     /**< Goes on, with a warning, without an image that is missing or cannot be decoded. */
    bool allow_undecodable; /**< The same for an image that cannot be decoded. Saving still copies its bytes. */
    bool allow_shaders;     /**< Uses the GLSL in a saved scene, which otherwise counts as missing. Trust its author. */
    /** Leaves each image encoded until it is first drawn: quicker, to measure, pick or export. Damage past an image's
     * header then fails that draw, whatever was allowed here. */
    bool skip_pixels;
    /** Reads only enough for strata_document_list_files(), and opens only files that name others. Other lists are
     * empty.
     */
    bool files_only;
    strata_limits limits; /**< All zero is well above real models. */
    /** Replaces the disk for outside files. Without it or a `path`, a model in memory can read none. */
    strata_file_callback read_file;
    strata_progress_callback progress; /**< May be NULL. */
    void *user;                        /**< Passed to both callbacks. */
    strata_allocator allocator;        /**< Zero is the engine's where there is one, and otherwise the C library's. It
                                            must stay usable until all that came from the document is gone. */
    uint32_t thread_count;             /**< For parsing and decoding; 1 starts no thread. Zero is the engine's number
                                            where there is one, and otherwise one for each processor. */
    strata_up_axis up;                 /**< Which way is up in the file. */
    double unit_metres;                /**< The length of the file's unit. Zero is what the file states, and else 1. */
} strata_read_desc;

/** Reads a model. It is safe on any thread, and fetches no URL. Destroy the document whether or not it was read:
 * strata_document_status() tells. NULL, which every call here accepts, means that there was no memory for it. */
STRATA_API strata_document *strata_document_read(const strata_read_desc *desc);

/** Ends the caller's use of a document. Assets made from it stay whole. */
STRATA_API void strata_document_destroy(strata_document *document);

/** How reading ended. A document that failed keeps its warnings and files, and other lists return this status. */
STRATA_API strata_status strata_document_status(const strata_document *document);

/** Why reading failed: the file, the JSON pointer, line or byte, and the cause. Empty if it did not. */
STRATA_API const char *strata_document_status_message(const strata_document *document);

/** If reading failed because a file lies outside the root or is hidden, the `root_folder` that would allow it, as a
 * full path. Otherwise it is empty. The model chose that file, so ask the user before reading again. */
STRATA_API const char *strata_document_get_needed_root(const strata_document *document);

/** Lists what was wrong but did not stop the reading, in the form of strata_document_status_message(). */
STRATA_API strata_status strata_document_list_warnings(const strata_document *document, const char **warnings,
                                                       size_t capacity, size_t *count);

/** Lists the model's path, if it was read from there, and that of each file that it names, whether or not that was
 * found, allowed or needed: the files to watch for changes, and not to overwrite. */
STRATA_API strata_status strata_document_list_files(const strata_document *document, const char **paths,
                                                    size_t capacity, size_t *count);

/** What a file says of itself. */
typedef struct strata_document_info {
    const char *name;      /**< The file's name, without folder or suffix. */
    const char *generator; /**< The tool that wrote it. */
    const char *copyright; /**< Its notice. */
    const char *credits;   /**< The `extras` of its `asset`, as JSON: often the author, licence and source. */
    const char *extras;    /**< The `extras` of the whole file, as JSON. */
    const char *xmp;       /**< Its KHR_xmp_json_ld packet, as JSON. */
    size_t default_scene;  /**< The file's choice or, if that has no mesh, the first scene that has one. */
    size_t skin_count;     /**< How many skins it has. */
    const char *format;    /**< The name of its format; in a zip, of the model's. */
    strata_up_axis up;     /**< What was taken to be up in the file. */
    double unit_metres;    /**< What was taken to be its unit. */
} strata_document_info;

/** Describes the file as a whole. */
STRATA_API strata_status strata_document_get_info(const strata_document *document, strata_document_info *info);

/** A scene of a file. */
typedef struct strata_document_scene {
    const char *name;  /**< As in the file. */
    size_t root_count; /**< Its top nodes. */
} strata_document_scene;

/** Lists the scenes. A file that has none is given one, of all its nodes. */
STRATA_API strata_status strata_document_list_scenes(const strata_document *document, strata_document_scene *scenes,
                                                     size_t capacity, size_t *count);

/** A node of a file. Each number is a place in one of these lists, or -1 for none. */
typedef struct strata_document_node {
    const char *name;      /**< As in the file. */
    const char *extras;    /**< As JSON. */
    const char *xmp;       /**< Its own packet, as JSON. */
    int32_t parent;        /**< Among the nodes. */
    int32_t mesh;          /**< Among the meshes. */
    int32_t camera;        /**< Among the cameras. */
    int32_t light;         /**< Among the lights. */
    int32_t skin;          /**< Among the file's skins. */
    size_t instance_count; /**< GPU instances of its mesh; 0 if it is not instanced. */
} strata_document_node;

/** Lists the nodes of all scenes. CESIUM_RTC adds a parent for each tree, after the file's own. */
STRATA_API strata_status strata_document_list_nodes(const strata_document *document, strata_document_node *nodes,
                                                    size_t capacity, size_t *count);

/** A mesh of a file. */
typedef struct strata_document_mesh {
    const char *name;          /**< As in the file. */
    size_t part_count;         /**< What glTF calls primitives. */
    uint64_t vertex_count;     /**< In all parts. */
    uint64_t triangle_count;   /**< In all parts. */
    size_t morph_target_count; /**< The number of its weights. */
} strata_document_mesh;

/** Lists the meshes. */
STRATA_API strata_status strata_document_list_meshes(const strata_document *document, strata_document_mesh *meshes,
                                                     size_t capacity, size_t *count);

/** A material of a file. */
typedef struct strata_document_material {
    const char *name;             /**< As in the file. */
    strata_color base_color;      /**< Linear. */
    float metallic;               /**< From 0 to 1. */
    float roughness;              /**< From 0 to 1. */
    strata_alpha_mode alpha_mode; /**< What its alpha does. */
    bool double_sided;            /**< Back faces are drawn too. */
    bool unlit;                   /**< Lights do not change it. */
    size_t texture_count;         /**< Slots that have an image. */
} strata_document_material;

/** Lists the materials. */
STRATA_API strata_status strata_document_list_materials(const strata_document *document,
                                                        strata_document_material *materials, size_t capacity,
                                                        size_t *count);

/** Whether an image can be used. */
typedef enum strata_image_state {
    STRATA_IMAGE_USABLE,     /**< As far as it was read: with `skip_pixels`, that is its header. */
    STRATA_IMAGE_MISSING,    /**< Its bytes could not be had. */
    STRATA_IMAGE_UNDECODABLE /**< It is damaged, or of a format that this build does not read. */
} strata_image_state;

/** An image of a file. */
typedef struct strata_document_image {
    const char *name;         /**< As in the file. */
    const char *uri;          /**< Its outside file, as the model names it; empty if it is embedded. */
    const char *media_type;   /**< Told from its content, as `image/png`; empty if it is missing or damaged. */
    uint32_t width;           /**< In pixels. */
    uint32_t height;          /**< In pixels. */
    size_t encoded_bytes;     /**< Its size as stored. */
    strata_image_state state; /**< Whether it can be used. */
    bool lacked;              /**< A material is shown without it. An image with a sound fallback is not lacked. */
} strata_document_image;

/** Lists the images. */
STRATA_API strata_status strata_document_list_images(const strata_document *document, strata_document_image *images,
                                                     size_t capacity, size_t *count);

/** An animation of a file. */
typedef struct strata_document_animation {
    const char *name;        /**< As in the file. */
    double duration_seconds; /**< Its latest key, counted from 0. */
    size_t channel_count;    /**< How many values it drives. */
} strata_document_animation;

/** Lists the animations, which become the clips of the same numbers. */
STRATA_API strata_status strata_document_list_animations(const strata_document *document,
                                                         strata_document_animation *animations, size_t capacity,
                                                         size_t *count);

/** A camera or a light of a file. */
typedef struct strata_document_component {
    const char *name; /**< As in the file. */
    const char *type; /**< `perspective` or `orthographic`; `directional`, `point` or `spot`. */
} strata_document_component;

/** Lists the cameras. */
STRATA_API strata_status strata_document_list_cameras(const strata_document *document,
                                                      strata_document_component *cameras, size_t capacity,
                                                      size_t *count);

/** Lists the lights. */
STRATA_API strata_status strata_document_list_lights(const strata_document *document, strata_document_component *lights,
                                                     size_t capacity, size_t *count);

/** Lists the names of the material variants. */
STRATA_API strata_status strata_document_list_variants(const strata_document *document, const char **names,
                                                       size_t capacity, size_t *count);

/** Lists the names of a saved scene's GLSL shaders, whether or not `allow_shaders` lets them run. */
STRATA_API strata_status strata_document_list_shaders(const strata_document *document, const char **names,
                                                      size_t capacity, size_t *count);

/** An extension that a file declares. */
typedef struct strata_document_extension {
    const char *name; /**< Such as `KHR_materials_unlit`. */
    bool required;    /**< The file says that it cannot be shown without it. */
    bool supported;   /**< This build reads it. */
} strata_document_extension;

/** Lists the extensions. */
STRATA_API strata_status strata_document_list_extensions(const strata_document *document,
                                                         strata_document_extension *extensions, size_t capacity,
                                                         size_t *count);

#ifdef __cplusplus
}
#endif

#endif
