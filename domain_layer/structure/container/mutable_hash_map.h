/* A map from bytes (a name, or a struct with no padding) to integers, usually indices, changed in place.
 * It keeps its own copy of each key. Zeroed, it is empty. */
#pragma once

#include "domain_layer/structure/container/allocator.h"
#include "domain_layer/structure/container/result.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct HashBucket HashBucket;

typedef struct {
    HashBucket *buckets;
    size_t count, capacity;
} MutableHashMap;

bool mutable_hash_map_get(const MutableHashMap *map, const void *key, size_t key_size, uint32_t *value);
/* Cannot fail for a key that is present. */
Result mutable_hash_map_set(MutableHashMap *map, const Allocator *allocator, const void *key, size_t key_size,
                            uint32_t value);
void mutable_hash_map_remove(MutableHashMap *map, const Allocator *allocator, const void *key, size_t key_size);
/* Removes every key and keeps the table. */
void mutable_hash_map_clear(MutableHashMap *map, const Allocator *allocator);
void mutable_hash_map_free(MutableHashMap *map, const Allocator *allocator);
