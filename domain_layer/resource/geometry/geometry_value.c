#include "domain_layer/resource/geometry/geometry_value.h"

static void release_attributes(const Attribute *attributes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        blob_release(attributes[i].blob);
}

static void release_record(Blob *blob)
{
    const Geometry *record = blob_data(blob);
    blob_release(record->indices.blob);
    blob_release(record->lods);
    blob_release(record->cloud);
    release_attributes(record->attributes, record->attribute_count);
    for (uint32_t i = 0; i < record->target_count; i++) {
        blob_release(record->targets[i].name);
        release_attributes(record->targets[i].attributes, record->targets[i].attribute_count);
    }
}

Blob *geometry_value_allocate(const Allocator *allocator, uint32_t attribute_room, uint32_t target_count,
                              uint32_t target_attribute_room)
{
    const uint64_t attributes = attribute_room + (uint64_t)target_count * target_attribute_room;
    if (attributes + target_count > SIZE_MAX / 2 / sizeof(Attribute))
        return NULL;
    const size_t size = sizeof(Geometry) + target_count * sizeof(MorphTarget) + (size_t)attributes * sizeof(Attribute);
    Blob *blob = blob_create_record(allocator, size, release_record);
    if (!blob)
        return NULL;

    Geometry *record = blob_edit(blob);
    record->point_size = 1;
    record->target_count = target_count;
    record->targets = (MorphTarget *)(record + 1);
    record->attributes = (Attribute *)(record->targets + target_count);
    for (uint32_t i = 0; i < target_count; i++)
        record->targets[i].attributes = record->attributes + attribute_room + (size_t)i * target_attribute_room;
    return blob;
}

static Attribute *share_attributes(Attribute *room, const Attribute *attributes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        room[i] = attributes[i];
        blob_retain(room[i].blob);
    }
    return room;
}

Blob *geometry_value_copy(const Allocator *allocator, const Geometry *record, uint32_t spare)
{
    uint32_t target_attribute_room = 0;
    for (uint32_t i = 0; i < record->target_count; i++)
        if (record->targets[i].attribute_count > target_attribute_room)
            target_attribute_room = record->targets[i].attribute_count;
    Blob *blob = geometry_value_allocate(allocator, record->attribute_count + spare, record->target_count,
                                         target_attribute_room);
    if (!blob)
        return NULL;

    Geometry *copy = blob_edit(blob);
    const Geometry room = *copy;
    *copy = *record;
    blob_retain(copy->indices.blob);
    blob_retain(copy->lods);
    blob_retain(copy->cloud);
    copy->attributes = share_attributes(room.attributes, record->attributes, record->attribute_count);
    copy->targets = room.targets;
    for (uint32_t i = 0; i < record->target_count; i++) {
        MorphTarget target = record->targets[i];
        blob_retain(target.name);
        target.attributes = share_attributes(room.targets[i].attributes, target.attributes, target.attribute_count);
        copy->targets[i] = target;
    }
    return blob;
}

bool geometry_is_struct_array(const Geometry *geometry)
{
    bool is_array = geometry->indices.type == INDEX_NONE && geometry->target_count == 0;
    for (uint32_t i = 0; i < geometry->attribute_count; i++)
        is_array &= geometry->attributes[i].in_vertex_struct;
    return is_array;
}

Blob *geometry_value_widen(const Allocator *allocator, const Geometry *record, uint32_t vertex_count)
{
    const size_t stride = record->attributes[0].stride, kept = record->vertex_count * stride;
    Blob *structs = vertex_count <= SIZE_MAX / stride ? blob_create(allocator, vertex_count * stride) : NULL;
    Blob *blob = structs ? geometry_value_copy(allocator, record, 0) : NULL;
    if (blob) {
        Geometry *wide = blob_edit(blob);
        memcpy(structs->bytes, blob_data(record->attributes[0].blob), kept);
        memset(structs->bytes + kept, 0, structs->size - kept);
        for (uint32_t i = 0; i < wide->attribute_count; i++)
            blob_assign(&wide->attributes[i].blob, structs);
        wide->undrawn_after += vertex_count - wide->vertex_count;
        wide->vertex_count = vertex_count;
    }
    blob_release(structs);
    return blob;
}

uint32_t geometry_drawn_element_count(const Geometry *geometry)
{
    const uint32_t primitives = geometry_primitive_count(geometry);
    if (primitives == 0 || geometry->topology == TOPOLOGY_TRIANGLES || geometry->topology == TOPOLOGY_LINES)
        return primitives * topology_corner_count(geometry->topology);
    return geometry_element_count(geometry);
}

Primitive geometry_primitive(const Geometry *geometry, uint32_t number)
{
    Primitive primitive = topology_primitive_elements(geometry->topology, geometry_element_count(geometry), number);
    for (uint32_t i = 0; i < 3; i++)
        primitive.corners[i] = geometry_element_vertex(geometry, primitive.corners[i]);
    return primitive;
}

const Attribute *attribute_find_named(const Attribute *attributes, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(attributes[i].name.text, name) == 0)
            return &attributes[i];
    return NULL;
}

void vertex_values_copy(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride, size_t size,
                        uint32_t count)
{
    if (to_stride == size && from_stride == size)
        memmove(to, from, size * count);
    else
        for (size_t i = 0; i < count; i++)
            memmove(to + i * to_stride, from + i * from_stride, size);
}

bool attribute_pack(Attribute *attribute, const Allocator *allocator, const uint8_t *values, size_t stride,
                    uint32_t count)
{
    /* GL is slow, and glTF is invalid, unless each value starts on a multiple of four bytes. */
    const uint32_t size = vertex_format_size(attribute->format), padded = (size + 3) / 4 * 4;
    Blob *blob = blob_create(allocator, (size_t)padded * count);
    if (!blob)
        return false;
    if (padded != size)
        memset(blob_edit(blob), 0, blob->size);
    vertex_values_copy(blob_edit(blob), padded, values, stride, size, count);
    *attribute = (Attribute){attribute->name, attribute->format, .stride = padded, .blob = blob};
    return true;
}
