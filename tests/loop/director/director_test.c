#include "tests/support/gl_drawing.h"

#include <stdio.h>

static char story[256];

static void tell(const char *event, double seconds)
{
    const size_t length = strlen(story);
    (void)snprintf(story + length, sizeof story - length, "%s %g, ", event, seconds);
}

static void on_frame(strata_engine *source, double elapsed_seconds, void *user)
{
    int *frames_left = user;
    tell("frame", elapsed_seconds);
    if (--*frames_left == 0)
        assert_gl_ok(strata_director_stop(source));
    assert_gl_refused(strata_director_update(source, 0), STRATA_ERROR_INVALID_STATE, "under way");
    strata_engine_destroy(source);
}

static void on_event(strata_engine *source, const strata_event *event, void *user)
{
    (void)source;
    tell(user, event->elapsed_seconds);
}

START_TEST(each_frame_is_a_callback_and_then_a_draw_until_it_is_stopped)
{
    strata_event_subscribe(gl_engine, STRATA_EVENT_BEFORE_FRAME, on_event, "before");
    strata_event_subscribe(gl_engine, STRATA_EVENT_AFTER_FRAME, on_event, "after");
    assert_gl_ok(strata_director_start(
        gl_engine, &(strata_director_desc){on_frame, &(int){2}, .frame_count = 9, .step_seconds = 0.5}));
    ck_assert_str_eq(story, "frame 0, before 0, after 0, frame 0.5, before 0.5, after 0.5, ");
}
END_TEST

START_TEST(with_no_window_the_default_is_one_frame)
{
    assert_gl_ok(strata_director_start(gl_engine, NULL));
    ck_assert_uint_eq(stage_draw().frame, 2);
}
END_TEST

void director_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, each_frame_is_a_callback_and_then_a_draw_until_it_is_stopped);
    tcase_add_test(tests, with_no_window_the_default_is_one_frame);
}
