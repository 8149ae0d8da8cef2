/* A fixture: an engine with one scene and no canvas, whose memory is counted. A test fails if it leaks. */
#pragma once

#include <strata/strata.h>

#include "api_layer/library/api_boundary.h"
#include "tests/support/counting_allocator.h"

#include <check.h>

extern strata_engine *engine;
extern strata_scene scene;
extern AllocationCounts allocations;

void counted_engine_use(TCase *tests);

#define EXPECT_OK(call) ck_assert_msg((call) == STRATA_OK, "%s", strata_engine_last_error(engine))
#define EXPECT_MESSAGE(words) \
    ck_assert_msg(strstr(strata_engine_last_error(engine), words), "it says: %s", strata_engine_last_error(engine))
#define EXPECT_FAILURE(call, status, words) \
    do {                                    \
        ck_assert_int_eq(call, status);     \
        EXPECT_MESSAGE(words);              \
    } while (0)

/* Fails each allocation of `attempt` in turn, calling `check_unchanged` after each, until it succeeds. */
void counted_engine_sweep(strata_status (*attempt)(void), void (*check_unchanged)(void));
