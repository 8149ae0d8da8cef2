#include "tests/support/engine_fixture.h"

#include <strata/scene.h>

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
