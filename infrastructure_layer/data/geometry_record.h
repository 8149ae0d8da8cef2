/* A geometry as plain data: a topology, and named views into reference-counted bytes. Readers fill one in, the GL layer
 * uploads it and writers save it, all without copying vertices.
 *
 * A record is the content of a Block, together with its arrays. It owns one reference to each Block that it names. */
#pragma once

#include "domain_layer/structure/container/block.h"
#include "domain_layer/structure/math/box.h"
#include "domain_layer/structure/vertex/vertex_layout.h"

/* Vertex i lies at `offset + i * stride` in the block, at any alignment. Views may share a block. */
typedef struct {
    AttributeName name;
    VertexFormat format;
    uint32_t stride; /* in bytes, and never less than the format's size */
    size_t offset;
    Block *block;
    bool in_vertex_struct; /* the block is an array of the user's struct, of `stride` bytes, and this is a field */
} AttributeRecord;

/* Tightly packed, at any alignment. Without indices the type is INDEX_NONE and the rest is zero. */
typedef struct {
    IndexType type;
    uint32_t count;
    size_t offset;
    Block *block;
} IndexRecord;

/* Displacements, each added by the target's weight to the geometry's attribute of the same name. */
typedef struct {
    Block *name; /* text with its terminator, or NULL */
    AttributeRecord *attributes;
    uint32_t attribute_count;
    Box bounds; /* of the displacements of a_position; kept by the geometry entity */
} MorphTargetRecord;

/* The vertices that were rewritten to leave a revision behind. */
typedef struct {
    uint64_t revision_before;
    uint32_t first, count;
} VertexEditRecord;

enum { GEOMETRY_REMEMBERED_EDITS = 16 };

typedef struct {
    Topology topology;
    uint32_t vertex_count;
    float point_size; /* in pixels */
    IndexRecord indices;
    AttributeRecord *attributes;
    uint32_t attribute_count;
    MorphTargetRecord *targets;
    uint32_t target_count;

    /* The geometry entity keeps the rest. */
    Box bounds; /* holds every drawn vertex, at rest; an edit of a few vertices may leave it loose */
    uint32_t edit_count;
    VertexEditRecord edits[GEOMETRY_REMEMBERED_EDITS]; /* the latest first */
} GeometryRecord;

/* A Block that holds a record of triangles with a point size of 1, `attribute_room` zeroed attributes and
 * `target_count` targets with `target_attribute_room` zeroed attributes each. Attribute counts start at zero: fill an
 * attribute in, then count it. Releasing the Block releases what is counted. NULL when memory runs out. */
Block *geometry_record_create(const Allocator *allocator, uint32_t attribute_room, uint32_t target_count,
                              uint32_t target_attribute_room);

/* A new record over the same bytes, with room for `spare` more attributes. NULL when memory runs out. */
Block *geometry_record_copy(const Allocator *allocator, const GeometryRecord *record, uint32_t spare);

/* The attribute with this meaning, in a geometry's or a target's list, or NULL. */
static inline const AttributeRecord *attribute_record_find(const AttributeRecord *attributes, uint32_t count,
                                                           VertexSemantic semantic, uint32_t set)
{
    for (uint32_t i = 0; i < count; i++)
        if (attributes[i].name.semantic == semantic && attributes[i].name.set == set)
            return &attributes[i];
    return NULL;
}
