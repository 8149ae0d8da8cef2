#include "tests/support/engine_fixture.h"

strata_engine *engine;
strata_scene scene;
AllocationCounts allocations;

static void set_up(void)
{
    allocations = (AllocationCounts){0};
    engine = strata_engine_create(
        &(strata_engine_desc){.allocator = {counting_reallocate, &allocations}, .thread_count = 3});
    scene = strata_scene_create(engine, "test");
    assert_ok(strata_engine_status(engine));
}

static void tear_down(void)
{
    strata_engine_destroy(engine);
    ck_assert_uint_eq(allocations.live_blocks, 0);
}

void engine_fixture_add(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
}

void engine_fixture_sweep(strata_status (*attempt)(void), void (*check_unchanged)(void))
{
    for (size_t nth = 1;; nth++) {
        strata_engine_clear_status(engine);
        counting_fail_nth(&allocations, nth);
        const strata_status status = attempt();
        counting_fail_nth(&allocations, 0);
        if (status == STRATA_OK) {
            ck_assert_msg(nth > 1, "the attempt allocated nothing");
            return;
        }
        ck_assert_int_eq(status, STRATA_ERROR_OUT_OF_MEMORY);
        check_unchanged();
    }
}
