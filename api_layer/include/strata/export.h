/** @file
 * Saving scenes, subtrees and documents, as glTF 2.0 or as plain meshes.
 *
 * The result is one file, with others beside it only for OBJ, written whole or not at all: an old file survives any
 * failure. A saved scene opens as it was, since what glTF has no place for goes into an extension that other readers
 * can ignore: see docs/saving.md. A save that would lose anything fails with #STRATA_ERROR_UNSUPPORTED and names it,
 * unless `allow_loss` is set. User data, being pointers, is never saved: put what must last in a node's `extras`. A
 * number beyond the range of a 32-bit float fails the export with #STRATA_ERROR_FORMAT. */
#ifndef STRATA_EXPORT_H
#define STRATA_EXPORT_H

#include <strata/base.h>
#include <strata/document.h>
#include <strata/image.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The format of a saved file. These are the rows of strata_model_format_list(), counted from 1. */
typedef enum strata_model_format {
    STRATA_MODEL_FORMAT_AUTO, /**< By the path's suffix, in any case. With no path, a .glb. */
    STRATA_MODEL_FORMAT_GLB,  /**< Binary, up to 4 GiB. */
    STRATA_MODEL_FORMAT_GLTF, /**< JSON, with its vertices and images in a data URI. */
    STRATA_MODEL_FORMAT_OBJ,  /**< Text. With a path, its materials and images go in files beside it. */
    STRATA_MODEL_FORMAT_PLY,  /**< Binary: one mesh or cloud, with colours at its vertices. */
    STRATA_MODEL_FORMAT_STL   /**< Binary: bare triangles, with Z up. */
} strata_model_format;

/** How vertices are stored. */
typedef enum strata_compression {
    STRATA_COMPRESSION_KEEP,    /**< As the document has them. A scene's are plain. */
    STRATA_COMPRESSION_NONE,    /**< Plain. */
    STRATA_COMPRESSION_MESHOPT, /**< EXT_meshopt_compression. */
    STRATA_COMPRESSION_DRACO    /**< KHR_draco_mesh_compression. */
} strata_compression;

/** Where a model goes, and how. */
typedef struct strata_export_desc {
    const char *path;               /**< The file to write. */
    strata_write_callback write;    /**< Or this is called, once. It must not call the engine. */
    void *user;                     /**< Handed to both callbacks. */
    strata_model_format format;     /**< The form of the file. */
    bool posed;                     /**< Saves the pose that clips and orbits show now, not the one that was set. */
    bool strict;                    /**< A warning is #STRATA_ERROR_UNSUPPORTED, even with `allow_loss`. */
    bool allow_loss;                /**< Writes the file, with a warning for each, though some things cannot be kept. */
    strata_compression compression; /**< Of the vertices. */
    const char *variant; /**< For a document: the variant that becomes its default look. NULL changes nothing. */
    bool choose_scene;   /**< For a document: only the scene `scene_index` stays. */
    size_t scene_index;  /**< Among the document's scenes, from 0. */
    size_t clip;         /**< For a document that is `posed`: the clip whose values become its pose, from 0. */
    double time_seconds; /**< The time in that clip. */
    /** May be NULL. It must not call the engine. A save that it cancels writes nothing. */
    strata_progress_callback progress;
} strata_export_desc;

/** Saves all that was authored in a scene: its nodes with all that they carry, its active camera and its lighting. A
 * scene that holds nothing but one imported model, unmoved, is saved without that model's root, and the root that
 * opening adds takes its place. Overwriting the file that it came from, if that held several scenes, needs
 * `allow_loss`. */
STRATA_API strata_status strata_scene_export(strata_engine *engine, strata_scene scene, const strata_export_desc *desc);

/** The same for a node and all below it. It keeps its own transform, and leaves out its ancestors' and the scene's
 * lighting. */
STRATA_API strata_status strata_node_export(strata_engine *engine, strata_node node, const strata_export_desc *desc);

/** Saves a document again. From glTF to glTF it edits the file's own JSON, so that what Strata does not understand is
 * kept too: see docs/converting.md. The engine only lends its allocator and its log. */
STRATA_API strata_status strata_document_export(strata_engine *engine, const strata_document *document,
                                                const strata_export_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
