#include "domain_layer/structure/container/arena.h"
#include "domain_layer/structure/container/array.h"
#include "domain_layer/structure/container/result.h"
#include "tests/structure/container/heap.h"

static Result two_steps(Result first, int *reached)
{
    TRY(first);
    ++*reached;
    return RESULT_OK;
}

START_TEST(a_failed_step_ends_the_function_with_its_code)
{
    int reached = 0;
    ck_assert_int_eq(two_steps(RESULT_LIMIT, &reached), RESULT_LIMIT);
    ck_assert_int_eq(two_steps(RESULT_OK, &reached), RESULT_OK);
    ck_assert_int_eq(reached, 1);
}
END_TEST

START_TEST(an_array_grows_in_few_steps_and_survives_a_failure)
{
    ARRAY(int) numbers = {0};
    for (int i = 0; i < 100000; i++)
        require(ARRAY_PUSH(&heap, &numbers, i) == RESULT_OK);
    ck_assert_uint_lt(heap_counts.requests, 30);
    counting_fail_nth(&heap_counts, 1);
    ck_assert_int_eq(ARRAY_RESERVE(&heap, &numbers, 1000000), RESULT_OUT_OF_MEMORY);
    ck_assert_int_eq(ARRAY_RESERVE(&heap, &numbers, SIZE_MAX / 2), RESULT_OUT_OF_MEMORY);
    ck_assert(numbers.count == 100000 && numbers.items[99999] == 99999);
    ARRAY_FREE(&heap, &numbers);
}
END_TEST

START_TEST(an_arena_gives_zeroed_aligned_room_and_repeats_without_allocating)
{
    Arena arena = {0};
    size_t first_round = 0;
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < 300000; size = size * 3 + 1) {
            unsigned char *room = arena_allocate(&arena, &heap, size, 1);
            require(room && (uintptr_t)room % _Alignof(max_align_t) == 0 && room[0] == 0 && room[size - 1] == 0);
            room[0] = room[size - 1] = 1;
        }
        first_round = round ? first_round : heap_counts.requests;
        arena_reset(&arena);
    }
    ck_assert_uint_eq(heap_counts.requests, first_round);
    ck_assert_str_eq(arena_copy_text(&arena, &heap, "wheel nut", 5), "wheel");
    ck_assert_ptr_null(arena_allocate(&arena, &heap, SIZE_MAX / 2, 4));
    arena_free(&arena, &heap);
}
END_TEST

void memory_tests(TCase *tests)
{
    heap_add(tests);
    tcase_add_test(tests, a_failed_step_ends_the_function_with_its_code);
    tcase_add_test(tests, an_array_grows_in_few_steps_and_survives_a_failure);
    tcase_add_test(tests, an_arena_gives_zeroed_aligned_room_and_repeats_without_allocating);
}
