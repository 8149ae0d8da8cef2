#include "domain_layer/structure/container/dirty_set.h"
#include "domain_layer/structure/container/mutable_hash_map.h"
#include "domain_layer/structure/container/mutable_sparse_map.h"
#include "tests/structure/container/heap.h"

#include <stdio.h>

enum { KEYS = 200, STRIDE = 37 };

START_TEST(the_sparse_map_follows_its_model_and_its_rows_never_move)
{
    Random random = {(uint64_t)_i};
    MutableSparseMap map = {0};
    uint32_t model[KEYS] = {0}, *rows[KEYS] = {0};
    for (uint32_t step = 1; step <= 1500; step++) {
        const uint32_t i = random_below(&random, KEYS);
        counting_fail_nth(&heap_counts, random_below(&random, 8) ? 0 : 1);
        if (random_below(&random, 3) == 0) {
            mutable_sparse_map_remove(&map, i * STRIDE);
            model[i] = 0;
            rows[i] = NULL;
        } else if ((rows[i] = mutable_sparse_map_put(&map, &heap, sizeof step, i * STRIDE))) {
            require(*rows[i] == model[i]);
            *rows[i] = model[i] = step;
        }
        uint32_t key = 0, count = 0;
        for (uint32_t k = 0; k < KEYS; k++) {
            require(mutable_sparse_map_get(&map, sizeof step, k * STRIDE) == rows[k]);
            if (rows[k])
                require(*rows[k] == model[k] && mutable_sparse_map_seek(&map, &key) && key++ == k * STRIDE);
            count += rows[k] != NULL;
        }
        require(!mutable_sparse_map_seek(&map, &key) && map.count == count);
    }
    mutable_sparse_map_free(&map, &heap);
}
END_TEST

START_TEST(the_hash_map_follows_its_model_for_short_and_long_keys)
{
    Random random = {(uint64_t)_i};
    char keys[KEYS][80];
    size_t sizes[KEYS];
    for (int i = 0; i < KEYS; i++)
        sizes[i] = (size_t)snprintf(keys[i], sizeof keys[i], "%*d", i % 70, i);
    MutableHashMap map = {0};
    uint32_t model[KEYS] = {0};
    for (uint32_t step = 1; step <= 1500; step++) {
        const uint32_t i = random_below(&random, KEYS);
        counting_fail_nth(&heap_counts, random_below(&random, 8) ? 0 : 1 + random_below(&random, 2));
        if (random_below(&random, 3) == 0) {
            mutable_hash_map_remove(&map, &heap, keys[i], sizes[i]);
            model[i] = 0;
        } else if (mutable_hash_map_set(&map, &heap, keys[i], sizes[i], step) == RESULT_OK)
            model[i] = step;
        size_t count = 0;
        for (int k = 0; k < KEYS; k++) {
            uint32_t value = 0;
            const bool found = mutable_hash_map_get(&map, keys[k], sizes[k], &value);
            require((found ? value : 0) == model[k]);
            count += found;
        }
        require(map.count == count);
    }
    mutable_hash_map_clear(&map, &heap);
    ck_assert_uint_eq(map.count, 0);
    mutable_hash_map_free(&map, &heap);
}
END_TEST

START_TEST(the_dirty_set_gives_its_marks_in_order)
{
    Random random = {1};
    DirtySet set = {0};
    bool model[KEYS] = {0};
    ck_assert_int_eq(dirty_set_reserve(&set, &heap, KEYS * STRIDE * 3), RESULT_OK);
    for (int step = 0; step < 1000; step++) {
        const uint32_t i = random_below(&random, KEYS);
        model[i] = random_below(&random, 3) == 0;
        (model[i] ? dirty_set_mark : dirty_set_unmark)(&set, i * STRIDE * 3);
        uint32_t slot = 0, count = 0;
        for (uint32_t k = 0; k < KEYS; k++) {
            if (model[k])
                require(dirty_set_seek(&set, &slot) && slot++ == k * STRIDE * 3);
            count += model[k];
        }
        require(!dirty_set_seek(&set, &slot) && set.count == count);
    }
    dirty_set_clear(&set);
    ck_assert(!dirty_set_seek(&set, &(uint32_t){0}));
    dirty_set_free(&set, &heap);
}
END_TEST

void mutable_maps_tests(TCase *tests)
{
    heap_add(tests);
    tcase_add_loop_test(tests, the_sparse_map_follows_its_model_and_its_rows_never_move, 0, 3);
    tcase_add_loop_test(tests, the_hash_map_follows_its_model_for_short_and_long_keys, 0, 3);
    tcase_add_test(tests, the_dirty_set_gives_its_marks_in_order);
}
