/* A model as plain data that knows no engine and no file format: what a reader makes and a writer saves.
 *
 * A document is the content of a Blob. Its arrays and texts lie in its arena, and it holds a reference to every Blob
 * that they name. Things refer to each other by index. Once made it is read-only, so threads and engines may share it.
 */
#pragma once

#include "domain_layer/asset/import/axis_value.h"
#include "domain_layer/resource/geometry/geometry_value.h"
#include "domain_layer/resource/image/image_value.h"
#include "domain_layer/resource/material/material_value.h"
#include "domain_layer/scene/animation/clip_value.h"
#include "domain_layer/scene/camera/camera_value.h"
#include "domain_layer/scene/light/light_value.h"
#include "domain_layer/structure/container/arena.h"
#include "domain_layer/structure/container/array.h"
#include "domain_layer/structure/math/transform.h"

#define DOCUMENT_NONE UINT32_MAX

/* How a saved file stores its vertices. */
typedef enum { COMPRESSION_KEEP, COMPRESSION_NONE, COMPRESSION_MESHOPT, COMPRESSION_DRACO } Compression;

/* What only a saved scene has. See saved_scene_value.h. */
typedef struct SavedScene SavedScene;
typedef struct SavedNode SavedNode;
typedef struct SavedMesh SavedMesh;

/* What people and tools have written on a thing. Each may be NULL. */
typedef struct {
    const char *name;
    const char *extras; /* JSON text */
    const char *xmp;    /* a packet of metadata, as JSON-LD text; things that share a packet share the pointer */
} DocumentLabel;

typedef enum { IMAGE_USABLE, IMAGE_MISSING, IMAGE_UNDECODABLE } ImageState;

typedef struct {
    DocumentLabel label;
    ImageState state;
    bool lacked;        /* by a material */
    const char *source; /* the outside file, as the model names it, or NULL */
    Image image;        /* with neither blob if it could not be used; no material then refers to it */
} DocumentImage;

typedef struct {
    DocumentLabel label;
    Material material;                                /* refers to images by index plus one */
    ImageReference lacked_images[TEXTURE_SLOT_COUNT]; /* what an empty slot would hold, if that image were sound */
    const GlslMaterial *glsl;                         /* Not NULL where `material` only stands in for a user's GLSL. */
    uint32_t shader;                                  /* of that GLSL, among the saved scene's */
} DocumentMaterial;

typedef struct {
    uint32_t variant, material;
} DocumentVariantChoice;

typedef struct {
    uint32_t geometry;
    uint32_t material; /* DOCUMENT_NONE is the default material */
    const DocumentVariantChoice *choices;
    uint32_t choice_count;
    const char *extras;
} DocumentPart;

typedef struct {
    DocumentLabel label;
    DocumentPart *parts;
    uint32_t part_count;
    uint32_t weight_count;  /* the most morph targets that a part has */
    const float *weights;   /* NULL means zeros */
    const SavedMesh *saved; /* or NULL */
} DocumentMesh;

typedef struct {
    DocumentLabel label;
    Camera camera;
} DocumentCamera;

typedef struct {
    DocumentLabel label;
    Light light;
} DocumentLight;

/* What few nodes have, kept apart so that a large file's many plain nodes stay small. */
typedef struct {
    const char *extras, *xmp;
    uint32_t camera, light, skin; /* or DOCUMENT_NONE */
    bool hidden;
    const float *weights;   /* as many as its mesh has; NULL means the mesh's own */
    Blob *instances;        /* a Transform for each copy of the mesh, within the node; or NULL */
    const SavedNode *saved; /* or NULL */
} DocumentNodeDetails;

#define DOCUMENT_NO_DETAILS \
    ((DocumentNodeDetails){.camera = DOCUMENT_NONE, .light = DOCUMENT_NONE, .skin = DOCUMENT_NONE})

/* The nodes form a forest, in any order. */
typedef struct {
    Transform transform;
    const char *name;
    uint32_t parent, first_child, next_sibling, mesh; /* or DOCUMENT_NONE */
    DocumentNodeDetails *details;                     /* NULL means DOCUMENT_NO_DETAILS */
} DocumentNode;

typedef struct {
    DocumentLabel label;
    const uint32_t *roots; /* nodes with no parent, each once */
    uint32_t root_count;
} DocumentScene;

typedef struct {
    const char *name;
    bool required, supported;
} DocumentExtension;

typedef ARRAY(const char *) DocumentTexts;

typedef struct {
    DocumentLabel label; /* of the whole; its name is the file's stem */
    const char *format;  /* the name of the one that it was read from; NULL for a scene that is being saved */
    Axis up;             /* what the file was taken to have; its nodes are turned and scaled already */
    double unit_metres;
    const char *generator, *copyright;
    const char *credit_extras; /* JSON text kept with those two, where download sites put author and licence */

    DocumentImage *images;
    Blob **geometries; /* each holds a Geometry */
    DocumentMaterial *materials;
    DocumentMesh *meshes;
    DocumentCamera *cameras;
    DocumentLight *lights;
    DocumentNode *nodes;
    Skin *skins;
    Clip *clips;
    DocumentLabel *variants;
    DocumentScene *scenes;
    DocumentExtension *extensions;
    uint32_t image_count, geometry_count, material_count, mesh_count, camera_count, light_count, node_count;
    uint32_t skin_count, clip_count, variant_count, scene_count, extension_count;
    uint32_t default_scene;  /* A whole document has at least one scene. */
    const SavedScene *saved; /* NULL unless it is a scene that Strata saved */

    Blob *source;            /* a Source, or NULL */
    DocumentTexts uncarried; /* what the file had beyond this document, as noun phrases for losses_add */
    DocumentTexts warnings;
    DocumentTexts files; /* every path that the reader tried */
    Result result;       /* If the reader failed, only `failure`, `warnings` and `files` may be used. */
    const char *failure;
    const char *needed_root; /* the root that would allow the file that was refused, or NULL */

    Allocator allocator;
    Arena arena;
    ARRAY(Blob *) blobs;
} Document;

/* A Blob that holds an empty document, or NULL when memory runs out. */
Blob *document_create(const Allocator *allocator);
/* The same for a read that could not begin. The text must last for good. */
Blob *document_create_failed(const Allocator *allocator, Result result, const char *failure);
/* Releases the reference of whoever asked for the read. The source goes with it: assets have no use for it. */
void document_close(Blob *blob);
/* Zeroed room and a copy of a text, which last as long as the document; NULL when memory runs out. */
void *document_allocate(Document *document, size_t count, size_t size);
const char *document_copy_text(Document *document, const char *text, size_t length);
/* Takes over the caller's reference, even when it fails. NULL counts as memory having run out. */
Result document_hold(Document *document, Blob *blob);

static inline DocumentNodeDetails document_node_details(const DocumentNode *node)
{
    return node->details ? *node->details : DOCUMENT_NO_DETAILS;
}

static inline bool document_is_turned(const Document *document)
{
    return document->up != AXIS_Y || document->unit_metres != 1;
}

/* Walks a tree with parents first: the node after `node` among `top` and its descendants, or DOCUMENT_NONE. */
uint32_t document_next_node(const Document *document, uint32_t top, uint32_t node);
