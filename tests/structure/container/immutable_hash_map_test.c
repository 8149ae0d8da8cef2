#include "domain_layer/structure/container/immutable_hash_map.h"
#include "tests/structure/container/heap.h"

enum { KEYS = 128, VERSIONS = 4 };

/* The model holds 0 for a key that is absent. */
typedef struct {
    ImmutableHashMap map;
    uint32_t model[KEYS];
} Version;

/* Keys that differ in a single bit, or in all but one, share the longest paths. */
static uint64_t key_at(uint32_t i)
{
    return i < 64 ? UINT64_C(1) << i : ~(UINT64_C(1) << (i - 64));
}

static void check(const Version *version)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < KEYS; i++) {
        uint32_t value = 0;
        const bool found = immutable_hash_map_get(&version->map, key_at(i), &value);
        require((found ? value : 0) == version->model[i]);
        count += found;
    }
    require(version->map.count == count);
}

START_TEST(every_version_follows_its_model_even_when_memory_runs_out)
{
    Random random = {(uint64_t)_i};
    Version versions[VERSIONS] = {0};
    for (uint32_t step = 1; step <= 2000; step++) {
        Version *version = &versions[random_below(&random, VERSIONS)],
                *other = &versions[random_below(&random, VERSIONS)];
        const uint32_t i = random_below(&random, KEYS), choice = random_below(&random, 20);
        counting_fail_nth(&heap_counts, random_below(&random, 8) ? 0 : 1 + random_below(&random, 4));
        if (choice < 11 && immutable_hash_map_set(&version->map, &heap, key_at(i), step) == RESULT_OK)
            version->model[i] = step;
        if (choice >= 11 && choice < 19 && immutable_hash_map_remove(&version->map, &heap, key_at(i)) == RESULT_OK)
            version->model[i] = 0;
        if (choice == 19 && other != version) {
            immutable_hash_map_release(&version->map, &heap);
            *version = *other;
            version->map = immutable_hash_map_share(&other->map);
        }
        for (int v = 0; v < VERSIONS; v++)
            check(&versions[v]);
    }
    for (int v = 0; v < VERSIONS; v++)
        immutable_hash_map_release(&versions[v].map, &heap);
}
END_TEST

START_TEST(changing_one_entry_among_a_million_copies_one_path)
{
    const uint64_t spread = UINT64_C(0x9E3779B97F4A7C15);
    ImmutableHashMap map = {0};
    for (uint32_t i = 0; i < 1000000; i++)
        require(immutable_hash_map_set(&map, &heap, i * spread, i) == RESULT_OK);
    const size_t before = heap_counts.requests;
    ImmutableHashMap old = immutable_hash_map_share(&map);
    ck_assert_int_eq(immutable_hash_map_set(&map, &heap, 4242 * spread, 1), RESULT_OK);
    ck_assert_uint_le(heap_counts.requests - before, 7);
    uint32_t was, is;
    ck_assert(immutable_hash_map_get(&old, 4242 * spread, &was) && was == 4242);
    ck_assert(immutable_hash_map_get(&map, 4242 * spread, &is) && is == 1);
    immutable_hash_map_release(&old, &heap);
    immutable_hash_map_release(&map, &heap);
}
END_TEST

void immutable_hash_map_tests(TCase *tests)
{
    heap_add(tests);
    tcase_add_loop_test(tests, every_version_follows_its_model_even_when_memory_runs_out, 0, 4);
    tcase_add_test(tests, changing_one_entry_among_a_million_copies_one_path);
}
