#include "domain_layer/resource/geometry/drawn_part_value.h"

static bool is_drawn(const Geometry *geometry, const Attribute *positions, uint32_t element)
{
    return geometry->topology != TOPOLOGY_POINTS ||
           vec3_is_finite(attribute_read_vec3(positions, geometry_element_vertex(geometry, element)));
}

/* The first element from `element` on that is drawn, or with `drawn` false, that is not; or their count. */
static uint32_t seek(const Geometry *geometry, uint32_t element, bool drawn)
{
    const Attribute *positions = geometry_attribute(geometry, SEMANTIC_POSITION, 0);
    while (element < geometry_element_count(geometry) && is_drawn(geometry, positions, element) != drawn)
        element++;
    return element;
}

bool drawn_part_value_differs(const Geometry *geometry)
{
    return geometry->undrawn_before || geometry->undrawn_after ||
           (geometry->topology == TOPOLOGY_POINTS && seek(geometry, 0, false) < geometry_element_count(geometry));
}

bool drawn_part_value_is_nothing(const Geometry *geometry)
{
    return geometry_element_room(geometry) > 0 && seek(geometry, 0, true) == geometry_element_count(geometry);
}

/* Gives each attribute a blob of its own, with a value for each of the `count` elements that are drawn. */
static bool gather(const Allocator *allocator, const Geometry *geometry, uint32_t count, Attribute *attributes,
                   uint32_t attribute_count)
{
    const Attribute *positions = geometry_attribute(geometry, SEMANTIC_POSITION, 0);
    for (uint32_t i = 0; i < attribute_count; i++) {
        Attribute *attribute = &attributes[i];
        const uint32_t size = vertex_format_size(attribute->format), stride = (size + 3) / 4 * 4;
        Blob *values = blob_create(allocator, (size_t)stride * count);
        if (!values)
            return false;
        uint8_t *next = memset(blob_edit(values), 0, values->size);
        for (uint32_t element = 0; element < geometry_element_count(geometry); element++) {
            if (!is_drawn(geometry, positions, element))
                continue;
            memcpy(next, attribute_element(attribute, geometry_element_vertex(geometry, element)), size);
            next += stride;
        }
        blob_release(attribute->blob);
        *attribute = (Attribute){attribute->name, attribute->format, .stride = stride, .blob = values};
    }
    return true;
}

static bool keep_drawn_vertices(const Allocator *allocator, const Geometry *geometry, Geometry *copy)
{
    const Attribute *positions = geometry_attribute(geometry, SEMANTIC_POSITION, 0);
    blob_release(copy->indices.blob);
    copy->indices = (Indices){0};
    copy->vertex_count = 0;
    for (uint32_t element = 0; element < geometry_element_count(geometry); element++)
        copy->vertex_count += is_drawn(geometry, positions, element);
    bool whole = gather(allocator, geometry, copy->vertex_count, copy->attributes, copy->attribute_count);
    for (uint32_t i = 0; whole && i < copy->target_count; i++)
        whole = gather(allocator, geometry, copy->vertex_count, copy->targets[i].attributes,
                       copy->targets[i].attribute_count);
    return whole;
}

Blob *drawn_part_value_copy(const Allocator *allocator, const Geometry *geometry)
{
    Blob *record = geometry_value_copy(allocator, geometry, 0);
    if (!record)
        return NULL;
    Geometry *copy = blob_edit(record);
    copy->undrawn_before = copy->undrawn_after = 0;
    blob_assign(&copy->lods, NULL); /* they stand for the whole */
    if (geometry->indices.type != INDEX_NONE && geometry->topology != TOPOLOGY_POINTS) {
        copy->indices.offset += (size_t)geometry->undrawn_before * geometry->indices.type;
        copy->indices.count = geometry_element_count(geometry);
    } else if (!keep_drawn_vertices(allocator, geometry, copy)) {
        blob_assign(&record, NULL);
    }
    return record;
}
