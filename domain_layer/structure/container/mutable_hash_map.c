/* Open addressing with linear probing, in a table whose size is a power of two and that is at most 3/4 full. */
#include "domain_layer/structure/container/mutable_hash_map.h"

#include "domain_layer/structure/container/hash.h"

#include <string.h>

enum { SHORT_KEY_BYTES = 24, FIRST_CAPACITY = 16 };

struct HashBucket {
    uint32_t hash; /* never zero in a bucket that is used */
    uint32_t value;
    size_t key_size;
    union {
        unsigned char inside[SHORT_KEY_BYTES];
        unsigned char *outside;
    } key;
};

static uint32_t hash_key(const void *key, size_t key_size)
{
    return (uint32_t)hash_bytes(key, key_size) | UINT32_C(1) << 31;
}

static bool holds_key(const HashBucket *bucket, uint32_t hash, const void *key, size_t key_size)
{
    return bucket->hash == hash && bucket->key_size == key_size &&
           memcmp(key_size > SHORT_KEY_BYTES ? bucket->key.outside : bucket->key.inside, key, key_size) == 0;
}

static HashBucket *find(const MutableHashMap *map, uint32_t hash, const void *key, size_t key_size)
{
    const size_t mask = map->capacity - 1;
    for (size_t i = hash & mask; map->count && map->buckets[i].hash; i = (i + 1) & mask)
        if (holds_key(&map->buckets[i], hash, key, key_size))
            return &map->buckets[i];
    return NULL;
}

static void place(MutableHashMap *map, const HashBucket *bucket)
{
    const size_t mask = map->capacity - 1;
    size_t i = bucket->hash & mask;
    while (map->buckets[i].hash)
        i = (i + 1) & mask;
    map->buckets[i] = *bucket;
}

static Result make_room(MutableHashMap *map, const Allocator *allocator)
{
    if (map->count < map->capacity / 4 * 3)
        return RESULT_OK;
    MutableHashMap grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY};
    grown.buckets = allocator_allocate_zeroed(allocator, grown.capacity, sizeof *grown.buckets);
    TRY(result_of_allocation(grown.buckets));
    for (size_t i = 0; i < map->capacity; i++)
        if (map->buckets[i].hash)
            place(&grown, &map->buckets[i]);
    allocator_free(allocator, map->buckets);
    *map = grown;
    return RESULT_OK;
}

static void empty_bucket(HashBucket *bucket, const Allocator *allocator)
{
    if (bucket->hash && bucket->key_size > SHORT_KEY_BYTES)
        allocator_free(allocator, bucket->key.outside);
    bucket->hash = 0;
}

bool mutable_hash_map_get(const MutableHashMap *map, const void *key, size_t key_size, uint32_t *value)
{
    const HashBucket *bucket = find(map, hash_key(key, key_size), key, key_size);
    if (bucket)
        *value = bucket->value;
    return bucket != NULL;
}

Result mutable_hash_map_set(MutableHashMap *map, const Allocator *allocator, const void *key, size_t key_size,
                            uint32_t value)
{
    HashBucket added = {.hash = hash_key(key, key_size), .value = value, .key_size = key_size};
    HashBucket *present = find(map, added.hash, key, key_size);
    if (present) {
        present->value = value;
        return RESULT_OK;
    }
    TRY(make_room(map, allocator));
    unsigned char *copy = added.key.inside;
    if (key_size > SHORT_KEY_BYTES)
        copy = added.key.outside = allocator_allocate(allocator, key_size, 1);
    TRY(result_of_allocation(copy));
    memcpy(copy, key, key_size);
    place(map, &added);
    map->count++;
    return RESULT_OK;
}

void mutable_hash_map_remove(MutableHashMap *map, const Allocator *allocator, const void *key, size_t key_size)
{
    HashBucket *bucket = find(map, hash_key(key, key_size), key, key_size);
    if (!bucket)
        return;
    empty_bucket(bucket, allocator);
    map->count--;
    /* The gap would hide the keys that probed past it, so they are placed again. */
    const size_t mask = map->capacity - 1;
    for (size_t i = ((size_t)(bucket - map->buckets) + 1) & mask; map->buckets[i].hash; i = (i + 1) & mask) {
        const HashBucket moved = map->buckets[i];
        map->buckets[i].hash = 0;
        place(map, &moved);
    }
}

void mutable_hash_map_clear(MutableHashMap *map, const Allocator *allocator)
{
    for (size_t i = 0; i < map->capacity; i++)
        empty_bucket(&map->buckets[i], allocator);
    map->count = 0;
}

void mutable_hash_map_free(MutableHashMap *map, const Allocator *allocator)
{
    mutable_hash_map_clear(map, allocator);
    allocator_free(allocator, map->buckets);
    *map = (MutableHashMap){0};
}
