#include "infrastructure_layer/data/geometry_record.h"

static void release_attributes(const AttributeRecord *attributes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        block_release(attributes[i].block);
}

static void release_record(Block *block)
{
    const GeometryRecord *record = block_data(block);
    block_release(record->indices.block);
    release_attributes(record->attributes, record->attribute_count);
    for (uint32_t i = 0; i < record->target_count; i++) {
        block_release(record->targets[i].name);
        release_attributes(record->targets[i].attributes, record->targets[i].attribute_count);
    }
}

Block *geometry_record_create(const Allocator *allocator, uint32_t attribute_room, uint32_t target_count,
                              uint32_t target_attribute_room)
{
    const uint64_t attributes = attribute_room + (uint64_t)target_count * target_attribute_room;
    if (attributes + target_count > SIZE_MAX / 2 / sizeof(AttributeRecord))
        return NULL;
    const size_t size = sizeof(GeometryRecord) + target_count * sizeof(MorphTargetRecord) +
                        (size_t)attributes * sizeof(AttributeRecord);
    Block *block = block_create_record(allocator, size, release_record);
    if (!block)
        return NULL;

    GeometryRecord *record = block_edit(block);
    record->point_size = 1;
    record->target_count = target_count;
    record->targets = (MorphTargetRecord *)(record + 1);
    record->attributes = (AttributeRecord *)(record->targets + target_count);
    for (uint32_t i = 0; i < target_count; i++)
        record->targets[i].attributes = record->attributes + attribute_room + (size_t)i * target_attribute_room;
    return block;
}

static AttributeRecord *share_attributes(AttributeRecord *room, const AttributeRecord *attributes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        room[i] = attributes[i];
        block_retain(room[i].block);
    }
    return room;
}

Block *geometry_record_copy(const Allocator *allocator, const GeometryRecord *record, uint32_t spare)
{
    uint32_t target_attribute_room = 0;
    for (uint32_t i = 0; i < record->target_count; i++)
        if (record->targets[i].attribute_count > target_attribute_room)
            target_attribute_room = record->targets[i].attribute_count;
    Block *block =
        geometry_record_create(allocator, record->attribute_count + spare, record->target_count, target_attribute_room);
    if (!block)
        return NULL;

    GeometryRecord *copy = block_edit(block);
    const GeometryRecord room = *copy;
    *copy = *record;
    block_retain(copy->indices.block);
    copy->attributes = share_attributes(room.attributes, record->attributes, record->attribute_count);
    copy->targets = room.targets;
    for (uint32_t i = 0; i < record->target_count; i++) {
        MorphTargetRecord target = record->targets[i];
        block_retain(target.name);
        target.attributes = share_attributes(room.targets[i].attributes, target.attributes, target.attribute_count);
        copy->targets[i] = target;
    }
    return block;
}
