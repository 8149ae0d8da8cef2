/* Instanced batching: what a scene draws, in the form that is kept between frames, and the part that one view sees.
 *
 * An item is one part of a mesh in one place. It belongs to a batch, which gives its geometry and material, and to
 * an anchor, the space that its matrix is relative to. Batches that can share a draw are in one bucket. Items, batches
 * and buckets are numbered from 1, so that 0 ends a list. */
#pragma once

#include "domain_layer/gl/shading/vertex/vertex_stage_value.h"
#include "domain_layer/gl/vbo_manager/pooled_geometry_value.h"
#include "domain_layer/loop/batch/sectioning_value.h"
#include "domain_layer/scene/scene_graph/instance_values_value.h"
#include "domain_layer/scene/scene_graph/scene_state_value.h"
#include "domain_layer/structure/container/blob.h"
#include "domain_layer/structure/container/dirty_set.h"
#include "domain_layer/structure/container/mutable_hash_map.h"
#include "domain_layer/structure/container/mutable_sparse_map.h"
#include "domain_layer/structure/identity/id.h"
#include "domain_layer/structure/math/box.h"
#include "domain_layer/structure/math/mat4.h"
#include "domain_layer/structure/store.h"

typedef ARRAY(uint32_t) Numbers;

/* A number with the key that it is sorted by. */
typedef struct {
    uint64_t key;
    uint32_t number;
} Keyed;

/* A mirrored transform turns triangles inside out, so it is part of the batch key. A skin may mirror only some. */
enum { BATCH_MIRRORED = 1, BATCH_SKINNED = 2, BATCH_MORPHED = 4, BATCH_PARTLY_MIRRORED = 8 };

/* Its items have colours, frames or data of their own; or each stands for all the particles of its node. */
enum { BATCH_HAS_VALUES = 16, BATCH_PARTICLES = 32 };

/* What the items of a batch share. It is hashed as bytes, so it has no padding. */
typedef struct {
    Id geometry;
    Id material; /* or an instance of one */
    uint64_t traits;
    uint64_t layers; /* of their nodes */
} BatchKey;

/* How a batch's items are drawn. It is compared as bytes. */
typedef struct {
    uint32_t key;           /* equal for all that is one draw: see draw_key_of_batch */
    uint32_t material;      /* if merged, its first texel in the material table */
    uint32_t geometry;      /* if pooled, its first texel in the geometry pool; otherwise 0 */
    uint32_t element_count; /* likewise */
} BatchDrawing;

/* The doubly linked lists that a batch is in: those with its bucket, with its geometry, and with its material. */
typedef enum { BATCH_LIST_BUCKET, BATCH_LIST_GEOMETRY, BATCH_LIST_MATERIAL, BATCH_LIST_COUNT } BatchList;

typedef struct {
    uint32_t previous, next;
} BatchLinks;

typedef struct {
    BatchKey key;
    BatchDrawing drawing;
    Box bounds; /* of the geometry, and its material's margin */
    float margin;
    PoolLayout layout; /* of the geometry */
    uint64_t geometry_revision, material_revision, drivers_revision;
    uint64_t shadow_key; /* a hash of all in its geometry and material that shapes a shadow */
    uint64_t shader_key; /* and of all in a user's GLSL that does */
    uint32_t first_item; /* 0 in a free batch */
    uint32_t item_count;
    uint32_t bucket; /* or 0 */
    BatchLinks links[BATCH_LIST_COUNT];
    uint32_t next_free;
    bool blended, has_shader;
    bool glows, glows_in_parts; /* its material is emissive; and by a texture */
    bool has_lods, is_billboard;
    float overhang; /* of a stroke in metres, past the geometry's box */
} Batch;

/* So many batches are worth merging; and a batch of so many items is worth a draw of its own. */
enum { BUCKET_WORTH_MERGING = 16, BATCH_WORTH_A_DRAW = 2048 };

/* What batches must share to be one draw. It is hashed as bytes. */
typedef struct {
    uint64_t vertices, material, traits, layers;
} BucketKey;

typedef struct {
    BucketKey key;
    uint32_t first_batch, batch_count;
    uint32_t element_count; /* of the largest geometry that it has had */
    uint32_t next_free;
    bool is_merged, mixes_geometries;
} Bucket;

/* What differs between the instances of a draw, besides their places: nothing, their materials, or both those and
 * their geometries. */
typedef enum { MERGING_NONE, MERGING_MATERIALS, MERGING_GEOMETRIES } Merging;

typedef struct {
    ARRAY(CoreFactors) rows;
    DirtySet changed; /* since GL last had them */
} MaterialTable;

/* The first batches that use a resource. */
typedef struct {
    uint32_t as_geometry, as_material;
    bool is_mask; /* it is an image that has shaped a shadow */
} ResourceBatches;

/* An item's matrix and box, in its anchor's space. The box is relative to the translation, so it can be float. */
typedef struct {
    Dvec3 translation;
    Vec3 x, y, z;
    Vec3 centre, half_size;
    uint32_t pose_texels; /* the room that its joints and weights take; 0 if it is rigid */
} ItemTransform;

typedef struct {
    ItemTransform transform;
    uint32_t node, batch;    /* the batch is 0 in a free item */
    uint32_t anchor, member; /* its anchor, and its index among the anchor's members */
    uint32_t next_of_node;   /* in a free item, the next free one */
    uint32_t previous_in_batch, next_in_batch;
    uint32_t copy; /* which of its node's GPU instances it is part of */
} Item;

enum {
    WORLD_ANCHOR = 0,
    ANCHOR_BVH_WIDTH_BITS = 4,
    ANCHOR_BVH_WIDTH = 1 << ANCHOR_BVH_WIDTH_BITS,
    ANCHOR_BVH_LEVEL_LIMIT = 8
};

/* A space that items stand in: the world's, or that of a node which carries many of them along when it moves. */
typedef struct {
    Affine matrix;         /* to the world */
    uint32_t node;         /* 0 in the world's anchor, and in a free one */
    uint32_t next_free;    /* or 0 */
    bool carries_children; /* the node's descendants stand in it, unless a nearer anchor carries them */
    bool visible;
    Blob *instances; /* the node's GPU instances as they were when its items were written, with this mesh and variant;
                        or NULL */
    Numbers last_items; /* for each of them, the node's last item once it was written */
    Id mesh;
    uint32_t variant, layers;
    bool has_values;

    /* An implicit BVH, with no pointers: box i of level 0 holds ANCHOR_BVH_WIDTH members from i * ANCHOR_BVH_WIDTH on,
     * and so on upward. */
    Numbers members; /* items; 0 where one has left */
    uint32_t item_count;
    ARRAY(Box) levels[ANCHOR_BVH_LEVEL_LIMIT];
    uint32_t level_count;
    DirtySet stale_boxes; /* of level 0 */
    bool disordered;      /* members have come or moved since they were last sorted */
    size_t wasted_tests;  /* members that culling has rejected one by one since that sort */
} Anchor;

typedef struct {
    uint32_t first_item;
    uint32_t anchor;    /* its own, or 0 */
    uint32_t followers; /* scratch in a refresh: how many descendants with items have moved with it */
    uint32_t first_cap; /* a second list of items: see sectioning.h */
} NodeItems;

typedef struct {
    ARRAY(NodeItems) nodes; /* by slot */
    ARRAY(Item) items;
    ARRAY(Batch) batches;
    ARRAY(Bucket) buckets;
    ARRAY(Anchor) anchors;
    MutableHashMap batch_of_key, bucket_of_key;
    MutableSparseMap resources; /* ResourceBatches, by the resource's slot */
    uint32_t first_driven;      /* the list of the batches whose materials are instances */
    DirtySet unsorted;          /* batches that may belong in another bucket */
    uint32_t free_item, free_batch, free_bucket, free_anchor;
    uint32_t item_count;
    Box bounds; /* in the world */

    /* No two states of any scenes share a revision. */
    uint64_t revision;
    uint64_t layout_revision; /* the last revision whose changes the journal does not tell */
    uint64_t caster_revision; /* the last revision that may have changed a shadow */
    uint64_t pose_revision;   /* the last revision in which joints or weights changed */
    uint64_t values_revision; /* and the last in which an instance's colour, frame or data may have */
    bool changing;            /* the refresh under way has taken a new revision */

    /* A ring of the items that came, went, moved or changed their batch's drawing. Its count is a power of two. */
    Numbers journal;
    uint64_t journal_length; /* all that it was ever given */

    uint64_t resource_epoch, material_epoch, instance_epoch, ancestry_revision;
    uint32_t shaders_revision;
    double shaders_time;
    ARRAY(Keyed) sort_room; /* twice the items, as radix sort needs */
    Sectioning sectioning;
} SceneBatches;

/* Members of one anchor that are all in view. */
typedef struct {
    uint32_t anchor, first, count;
} Span;

typedef ARRAY(Span) Spans;

/* Instances are floats, so each view measures them from a pivot: a point of their anchor's space near its eye. */
typedef struct {
    uint32_t anchor;
    Dvec3 pivot;
    Affine matrix; /* from the pivot to the world, with the eye at the origin */
} ViewedAnchor;

/* Where a deformed node's joints and morph weights start in the view's table of poses. */
typedef struct {
    uint32_t node, texel;
} ViewedPose;

/* Neighbouring instances that are one draw. */
typedef struct {
    uint32_t batch; /* its batch; or if it is merged, one that stands for all */
    uint32_t first, count;
    uint32_t original; /* in a blended run, the index of the run that its instances were copied from */
    uint32_t key;
    uint32_t room;            /* for how many instances there is place */
    uint32_t lingering;       /* how many of them have left the view */
    uint64_t pooled_elements; /* the sum over its instances */
} Run;

/* What stands in one place among a view's instances. */
typedef struct {
    uint32_t item; /* or 0 */
    uint32_t key;  /* of its run */
    uint16_t element_count;
    bool lingers;
    uint8_t lod; /* 0 is the finest */
} Occupant;

typedef ARRAY(Run) Runs;

typedef struct {
    Dvec3 eye;
    Mat4 clip_from_world; /* with the eye at the origin */
    bool orders_blended;
    const DirtySet *only;  /* the nodes to keep, or NULL for all */
    bool without_bulbs;    /* the eye is a lamp, which its own bulb must not hide */
    float pixels_per_unit; /* a metre from the eye; or at any distance, if it is orthographic */
    uint32_t layers;       /* that it sees; 0 is all */
} Viewpoint;

/* The depth of the nearest thing that a camera saw, after all that it depends on. */
typedef struct {
    uint64_t revision, budget;
    Dvec3 eye;
    Mat4 clip_from_world;
    double nearest;
} DepthFit;

/* What has changed in a visible set since GL last had it. */
typedef struct {
    bool instances, anchors, poses;
    DirtySet patched; /* instances that changed one by one */
    DirtySet values;  /* rows of the table of that name */
} SetChanges;

typedef struct {
    Viewpoint viewpoint;
    Id scene;
    uint64_t choice;   /* a hash of the viewpoint's `only`, or 0 */
    uint64_t revision; /* of the scene's batches; 0 if the set holds nothing that can be trusted */
    uint64_t journal_length;
    Spans spans, previous_spans;
    ARRAY(ViewedAnchor) anchors;
    ARRAY(ViewedPose) poses;

    /* The runs lie before `runs_end`, each with room to grow. Copies of the blended instances follow, back to front. */
    ARRAY(Instance) instances;
    ARRAY(Occupant) occupants; /* beside the runs' instances */
    uint32_t count;            /* of the items in view */
    uint32_t runs_end;
    Runs runs, blended_runs;

    /* Sparse sets: an entry counts only if the row that it names agrees, so none needs clearing. */
    Numbers instance_of_item, run_of_key, viewed_of_anchor, pose_of_item;

    ARRAY(Texel) anchor_texels, pose_texels;
    ARRAY(InstanceValues) values; /* see viewed_values.h */
    ARRAY(Keyed) sort_room;
    SetChanges changes;
} VisibleSet;

/* See lod_sorting_service.h. */
typedef void LodSorter(const Store *store, const SceneBatches *batches, VisibleSet *set);

static inline bool batch_key_equal(const BatchKey *a, const BatchKey *b)
{
    return id_equal(a->geometry, b->geometry) && id_equal(a->material, b->material) && a->traits == b->traits &&
           a->layers == b->layers;
}

static inline bool viewpoint_sees(const Viewpoint *viewpoint, const SceneBatches *batches, const Item *item)
{
    return !viewpoint->layers || viewpoint->layers & batches->batches.items[item->batch].key.layers;
}

static inline bool batch_is_deformed(const Batch *batch)
{
    return batch->key.traits & (BATCH_SKINNED | BATCH_MORPHED);
}

/* Its items' boxes are more than their geometry's, placed: see item_bounds_value.h. */
static inline bool batch_is_widened(const Batch *batch)
{
    return batch->is_billboard || batch->overhang > 0 || batch->key.traits & BATCH_PARTICLES;
}

static inline void batch_list_add(SceneBatches *batches, BatchList list, uint32_t *head, uint32_t number)
{
    Batch *all = batches->batches.items;
    all[number].links[list] = (BatchLinks){.next = *head};
    all[*head].links[list].previous = number;
    *head = number;
}

static inline void batch_list_remove(SceneBatches *batches, BatchList list, uint32_t *head, uint32_t number)
{
    Batch *all = batches->batches.items;
    const BatchLinks links = all[number].links[list];
    all[links.next].links[list].previous = links.previous;
    *(links.previous ? &all[links.previous].links[list].next : head) = links.next;
}

static inline Merging bucket_merging(const Bucket *bucket)
{
    return !bucket->is_merged ? MERGING_NONE : bucket->mixes_geometries ? MERGING_GEOMETRIES : MERGING_MATERIALS;
}

/* A draw is of one batch or of one merged bucket, and one small number names either. */
static inline uint32_t draw_key_of_batch(uint32_t batch)
{
    return 2 * batch;
}

static inline uint32_t draw_key_of_bucket(uint32_t bucket)
{
    return 2 * bucket + 1;
}

/* NULL if the run is of one batch. */
static inline const Bucket *run_bucket(const SceneBatches *batches, const Run *run)
{
    return run->key % 2 ? &batches->buckets.items[run->key / 2] : NULL;
}

static inline Box box_with_margin(const Box *box, double margin)
{
    const Dvec3 all_ways = {margin, margin, margin};
    return (Box){dvec3_subtract(box->min, all_ways), dvec3_add(box->max, all_ways)};
}

/* The box is Arvo's: the half size goes through the matrix's absolute values. */
static inline ItemTransform item_transform_of(const Affine *matrix, const Box *bounds)
{
    const Affine absolute = {dvec3_abs(matrix->x), dvec3_abs(matrix->y), dvec3_abs(matrix->z), {0, 0, 0}};
    return (ItemTransform){.translation = matrix->translation,
                           .x = vec3_from_dvec3(matrix->x),
                           .y = vec3_from_dvec3(matrix->y),
                           .z = vec3_from_dvec3(matrix->z),
                           .centre = vec3_from_dvec3(affine_direction(matrix, box_centre(bounds))),
                           .half_size = vec3_from_dvec3(affine_direction(&absolute, box_half_size(bounds)))};
}

static inline Affine item_transform_matrix(const ItemTransform *transform)
{
    return (Affine){dvec3_from_vec3(transform->x), dvec3_from_vec3(transform->y), dvec3_from_vec3(transform->z),
                    transform->translation};
}

static inline Dvec3 item_transform_centre(const ItemTransform *transform)
{
    return dvec3_add(transform->translation, dvec3_from_vec3(transform->centre));
}

static inline Box item_transform_box(const ItemTransform *transform)
{
    const Dvec3 centre = item_transform_centre(transform), half_size = dvec3_from_vec3(transform->half_size);
    return (Box){dvec3_subtract(centre, half_size), dvec3_add(centre, half_size)};
}

/* Around all its members, in its own space. */
static inline Box anchor_bounds(const Anchor *anchor)
{
    return anchor->level_count ? anchor->levels[anchor->level_count - 1].items[0] : BOX_EMPTY;
}

void visible_set_free(VisibleSet *set, const Allocator *allocator);

/* Brings the caps of cut solids up to date. */
typedef Result CapFollower(Store *store, SceneBatches *batches, const Scene *scene);
