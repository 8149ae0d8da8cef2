#include "domain_layer/gl/named_object/table_entity.h"

#include "domain_layer/gl/named_object/binding_entity.h"
#include "domain_layer/gl/named_object/device_entity.h"
#include "domain_layer/gl/named_object/gl_texture_entity.h"
#include "domain_layer/gl/named_object/named_object_entity.h"
#include "domain_layer/structure/math/scalar.h"

/* A table that has grown once is likely to grow again, so it then gets room to spare, as far as the device allows. */
Result table_entity_reserve(Store *store, GpuTable *table, const char *name, size_t count)
{
    if (count <= table->capacity)
        return RESULT_OK;
    const size_t most = (size_t)TABLE_WIDTH * device_entity_limits(store)->texture_size;
    const size_t wanted = table->capacity && count < most ? MIN(count + count / 2, most) : count;
    const GpuTextureDesc desc = {.name = name,
                                 .format = GPU_FORMAT_RGBA32F,
                                 .width = (uint32_t)MIN(wanted, TABLE_WIDTH),
                                 .height = (uint32_t)((wanted + TABLE_WIDTH - 1) / TABLE_WIDTH),
                                 .sampling = {.min = GPU_FILTER_NEAREST, .mag = GPU_FILTER_NEAREST}};
    table_entity_destroy(store, table);
    TRY(gl_texture_entity_create(store, &desc, &table->texture));
    table->capacity = (size_t)desc.width * desc.height;
    return RESULT_OK;
}

/* At most three rectangles: the end of a row, whole rows, and the start of a row. */
void table_entity_write_rows(Store *store, GpuTexture texture, size_t row, size_t first, const void *texels,
                             size_t count)
{
    for (const unsigned char *next = texels; count;) {
        const size_t column = first % row, width = MIN(count, row - column), height = width == row ? count / row : 1;
        const GpuRect rect = {(int32_t)column, (int32_t)(first / row), (int32_t)width, (int32_t)height};
        gl_texture_entity_write(store, texture, &(GpuTextureRegion){.rect = rect}, next);
        first += width * height;
        next += width * height * sizeof(Texel);
        count -= width * height;
    }
}

void table_entity_write(Store *store, const GpuTable *table, size_t first, const Texel *texels, size_t count)
{
    table_entity_write_rows(store, table->texture, TABLE_WIDTH, first, texels, count);
}

Result table_entity_replace(Store *store, GpuTable *table, const char *name, const Texel *texels, size_t count)
{
    TRY(table_entity_reserve(store, table, name, count));
    table_entity_write(store, table, 0, texels, count);
    return RESULT_OK;
}

void table_entity_bind(Store *store, const GpuTable *table, uint32_t unit)
{
    if (table->texture.object)
        binding_entity_bind_texture(store, unit, table->texture, (GpuSampler){0});
}

void table_entity_destroy(Store *store, GpuTable *table)
{
    named_object_entity_destroy(store, &table->texture.object);
    table->capacity = 0;
}
