/* An engine with no canvas and one empty scene, made afresh for each test. A test fails if the engine leaks. */
#pragma once

#include <strata/strata.h>

#include "api_layer/library/api_boundary.h"
#include "tests/support/counting_allocator.h"

#include <check.h>
#include <string.h>

extern strata_engine *engine;
extern strata_scene scene;
extern AllocationCounts allocations;

void engine_fixture_add(TCase *tests);

/* Fails each allocation of `attempt` in turn, calling `check_unchanged` after each, until it succeeds. */
void engine_fixture_sweep(strata_status (*attempt)(void), void (*check_unchanged)(void));

/* The call succeeds; if not, the test shows the engine's message. Success is silent, as Check's is slow in a loop. */
#define assert_ok(call) ((call) == STRATA_OK ? (void)0 : ck_abort_msg("%s", strata_engine_last_error(engine)))

/* The latest failure's message has these words. */
#define assert_error_says(words) \
    ck_assert_msg(strstr(strata_engine_last_error(engine), words), "the error is: %s", strata_engine_last_error(engine))

#define assert_refused(call, status, words) \
    do {                                    \
        ck_assert_int_eq(call, status);     \
        assert_error_says(words);           \
    } while (0)

/* For a creator. */
#define assert_not_made(call, words)                     \
    do {                                                 \
        ck_assert_uint_eq((call).id, STRATA_INVALID_ID); \
        assert_error_says(words);                        \
    } while (0)

/* For anything with an x, a y and a z. */
#define assert_xyz(vector, want_x, want_y, want_z, tolerance)   \
    do {                                                        \
        ck_assert_double_eq_tol((vector).x, want_x, tolerance); \
        ck_assert_double_eq_tol((vector).y, want_y, tolerance); \
        ck_assert_double_eq_tol((vector).z, want_z, tolerance); \
    } while (0)

/* The analyzer cannot follow ck_assert_mem_eq over a struct. */
static inline void assert_same_bytes(const void *got, const void *wanted, size_t size)
{
    ck_assert_int_eq(memcmp(got, wanted, size), 0);
}
