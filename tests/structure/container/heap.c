#include "tests/structure/container/heap.h"

AllocationCounts heap_counts;
const Allocator heap = {counting_reallocate, &heap_counts};

static void check_nothing_leaked(void)
{
    ck_assert_uint_eq(heap_counts.live_blocks, 0);
}

void heap_add(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, check_nothing_leaked);
}
