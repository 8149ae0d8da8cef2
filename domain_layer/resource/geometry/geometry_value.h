/* A geometry as plain data: a topology, and named views into reference-counted bytes. Readers fill one in, the GL layer
 * uploads it and writers save it, all without copying vertices.
 *
 * A record is the content of a Blob, together with its arrays. It owns one reference to each Blob that it names. */
#pragma once

#include "domain_layer/resource/geometry/stroke_value.h"
#include "domain_layer/structure/container/blob.h"
#include "domain_layer/structure/math/box.h"
#include "domain_layer/structure/vertex/vertex_layout.h"

#include <string.h>

/* Vertex i lies at `offset + i * stride` in the blob, at any alignment. Views may share a blob. */
typedef struct {
    AttributeName name;
    VertexFormat format;
    uint32_t stride; /* in bytes, and never less than the format's size */
    size_t offset;
    Blob *blob;
    bool in_vertex_struct; /* the blob is an array of the user's struct, of `stride` bytes, and this is a field */
} Attribute;

/* Tightly packed, at any alignment. Without indices the type is INDEX_NONE and the rest is zero. */
typedef struct {
    IndexType type;
    uint32_t count;
    size_t offset;
    Blob *blob;
} Indices;

/* Displacements, each added by the target's weight to the geometry's attribute of the same name. */
typedef struct {
    Blob *name; /* text with its terminator, or NULL */
    Attribute *attributes;
    uint32_t attribute_count;
    Box bounds; /* of the displacements of a_position; kept by the geometry entity */
} MorphTarget;

typedef struct {
    Topology topology;
    uint32_t vertex_count;
    float point_size; /* in pixels */
    Facing facing;
    Stroke stroke;
    Blob *lods;  /* Lods, or NULL */
    Blob *cloud; /* The splats that its points are the centres of, or NULL: see cloud_value.h. It gives the bounds. */
    Indices indices;
    Attribute *attributes;
    uint32_t attribute_count;
    MorphTarget *targets;
    uint32_t target_count;
    uint32_t undrawn_before, undrawn_after; /* the elements on either side of the draw range */
    Box bounds;                             /* of the drawn vertices at rest, kept by the geometry entity */
    bool has_loose_bounds;                  /* an edit may have left them too large */
} Geometry;

/* Whether each view has its own form of it. */
static inline bool geometry_is_shaped(const Geometry *geometry)
{
    return geometry->facing != FACING_FIXED || geometry->stroke.unit != STROKE_NONE || geometry->lods;
}

/* A Blob that holds a record of triangles with a point size of 1, `attribute_room` zeroed attributes and
 * `target_count` targets with `target_attribute_room` zeroed attributes each. Attribute counts start at zero: fill an
 * attribute in, then count it. Releasing the Blob releases what is counted. NULL when memory runs out. */
Blob *geometry_value_allocate(const Allocator *allocator, uint32_t attribute_room, uint32_t target_count,
                              uint32_t target_attribute_room);

/* A new record over the same bytes, with room for `spare` more attributes. NULL when memory runs out. */
Blob *geometry_value_copy(const Allocator *allocator, const Geometry *record, uint32_t spare);

/* Whether all of it is one array of the user's vertex struct, with no indices or morph targets. */
bool geometry_is_struct_array(const Geometry *geometry);
/* A copy of such a record with more vertices, which are zero and undrawn. NULL when memory runs out. */
Blob *geometry_value_widen(const Allocator *allocator, const Geometry *record, uint32_t vertex_count);

/* The attribute with this meaning, in a geometry's or a target's list, or NULL. */
static inline const Attribute *attribute_find(const Attribute *attributes, uint32_t count, VertexSemantic semantic,
                                              uint32_t set)
{
    for (uint32_t i = 0; i < count; i++)
        if (attributes[i].name.semantic == semantic && attributes[i].name.set == set)
            return &attributes[i];
    return NULL;
}

/* Reading a geometry, whatever its layout and topology: its attributes as floats, and its primitives by number.
 * Bounds, normals and picking are written once, over these. */

typedef struct {
    uint32_t first, count;
} VertexRange;

/* NULL if the geometry has none. Every geometry has a position. */
static inline const Attribute *geometry_attribute(const Geometry *geometry, VertexSemantic semantic, uint32_t set)
{
    return attribute_find(geometry->attributes, geometry->attribute_count, semantic, set);
}

static inline const uint8_t *attribute_element(const Attribute *attribute, uint32_t vertex)
{
    return (const uint8_t *)blob_data(attribute->blob) + attribute->offset + (size_t)vertex * attribute->stride;
}

static inline void attribute_read(const Attribute *attribute, uint32_t vertex, float value[4])
{
    vertex_format_decode(attribute->format, attribute_element(attribute, vertex), value);
}

static inline Vec3 attribute_read_vec3(const Attribute *attribute, uint32_t vertex)
{
    return vertex_format_decode_vec3(attribute->format, attribute_element(attribute, vertex));
}

/* Elements are what a draw call walks: the indices, or the vertices where there are none. This counts them all. */
static inline uint32_t geometry_element_room(const Geometry *geometry)
{
    return geometry->indices.type == INDEX_NONE ? geometry->vertex_count : geometry->indices.count;
}

/* From here on, only those in the draw range count, and are numbered from its start. So are the primitives. */
static inline uint32_t geometry_element_count(const Geometry *geometry)
{
    return geometry_element_room(geometry) - geometry->undrawn_before - geometry->undrawn_after;
}

static inline VertexRange geometry_draw_range(const Geometry *geometry)
{
    return (VertexRange){geometry->undrawn_before, geometry_element_count(geometry)};
}

static inline bool vertex_ranges_equal(VertexRange a, VertexRange b)
{
    return a.first == b.first && a.count == b.count;
}

static inline void geometry_set_draw_range(Geometry *geometry, VertexRange range)
{
    geometry->undrawn_before = range.first;
    geometry->undrawn_after = geometry_element_room(geometry) - range.first - range.count;
}

static inline uint32_t geometry_element_vertex(const Geometry *geometry, uint32_t element)
{
    const Indices *indices = &geometry->indices;
    element += geometry->undrawn_before;
    if (indices->type == INDEX_NONE)
        return element;
    const uint8_t *bytes =
        (const uint8_t *)blob_data(indices->blob) + indices->offset + (size_t)element * indices->type;
    if (indices->type == INDEX_UINT32) {
        uint32_t vertex;
        memcpy(&vertex, bytes, sizeof vertex);
        return vertex;
    }
    if (indices->type == INDEX_UINT16) {
        uint16_t vertex;
        memcpy(&vertex, bytes, sizeof vertex);
        return vertex;
    }
    return *bytes;
}

static inline uint32_t geometry_primitive_count(const Geometry *geometry)
{
    return topology_primitive_count(geometry->topology, geometry_element_count(geometry));
}

/* The leading elements that belong to a whole primitive. */
uint32_t geometry_drawn_element_count(const Geometry *geometry);

/* The primitive iterator: `number` is below geometry_primitive_count(). */
Primitive geometry_primitive(const Geometry *geometry, uint32_t number);

/* The attribute with this name, in a geometry's or a morph target's list, or NULL. */
const Attribute *attribute_find_named(const Attribute *attributes, uint32_t count, const char *name);

/* Copies `count` values of `size` bytes between two arrays, each with its own stride. */
void vertex_values_copy(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride, size_t size,
                        uint32_t count);

/* Gives an attribute that has its format a new blob of its own, with a copy of `count` values, and overwrites the
 * pointer to any blob that it had. False, changing nothing, when memory runs out. */
bool attribute_pack(Attribute *attribute, const Allocator *allocator, const uint8_t *values, size_t stride,
                    uint32_t count);
