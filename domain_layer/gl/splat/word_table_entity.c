#include "domain_layer/gl/splat/word_table_entity.h"

#include "domain_layer/gl/named_object/device_entity.h"
#include "domain_layer/gl/named_object/gl_texture_entity.h"
#include "domain_layer/gl/named_object/named_object_entity.h"
#include "domain_layer/gl/named_object/table_entity.h"
#include "domain_layer/structure/math/scalar.h"

#include <inttypes.h>

/* It is about square, so it can grow as large as the device allows, and its last row wastes little. One that has grown
 * once is likely to grow again, and then gets room to spare. */
Result word_table_entity_reserve(Store *store, WordTable *table, const char *name, size_t count)
{
    if (count <= table->capacity)
        return RESULT_OK;
    const uint64_t side = MIN(device_entity_limits(store)->texture_size, 1U << 15), most = side * side;
    if (count > most)
        return FAIL(store, RESULT_LIMIT,
                    "the %s take %zu texels, and this device has %" PRIu64 " in a texture: use fewer splats, or "
                    "harmonics of a lower degree",
                    name, count, most);
    const uint64_t wanted = table->capacity ? MIN((uint64_t)count + count / 2, most) : count;
    uint32_t width_bits = 0;
    while (UINT64_C(1) << 2 * width_bits < wanted)
        width_bits++;
    const GpuTextureDesc desc = {.name = name,
                                 .format = GPU_FORMAT_RGBA32UI,
                                 .width = 1U << width_bits,
                                 .height = (uint32_t)((wanted - 1) >> width_bits) + 1,
                                 .sampling = {.min = GPU_FILTER_NEAREST, .mag = GPU_FILTER_NEAREST}};
    word_table_entity_destroy(store, table);
    TRY(gl_texture_entity_create(store, &desc, &table->texture));
    table->capacity = (size_t)desc.width * desc.height;
    table->width_bits = width_bits;
    return RESULT_OK;
}

void word_table_entity_write(Store *store, const WordTable *table, size_t first, const void *texels, size_t count)
{
    table_entity_write_rows(store, table->texture, (size_t)1 << table->width_bits, first, texels, count);
}

void word_table_entity_destroy(Store *store, WordTable *table)
{
    named_object_entity_destroy(store, &table->texture.object);
    *table = (WordTable){0};
}
