/* Tables in GL: making room in one, and writing any range of it. */
#pragma once

#include "domain_layer/gl/named_object/table_value.h"

/* Makes the texture anew, under `name` and empty, if it has no room for `count` texels. */
Result table_entity_reserve(Store *store, GpuTable *table, const char *name, size_t count);

/* Overwrites a range that there is room for. */
void table_entity_write(Store *store, const GpuTable *table, size_t first, const Texel *texels, size_t count);

/* The same for any texture that has `row` texels of 16 bytes in each row. */
void table_entity_write_rows(Store *store, GpuTexture texture, size_t row, size_t first, const void *texels,
                             size_t count);

/* Makes room and writes, for all its contents. */
Result table_entity_replace(Store *store, GpuTable *table, const char *name, const Texel *texels, size_t count);

/* Does nothing for a table that was never written. */
void table_entity_bind(Store *store, const GpuTable *table, uint32_t unit);

void table_entity_destroy(Store *store, GpuTable *table);
