#include "tests/support/gl_drawing.h"

#include <math.h>

static void begin_without_canvas(void)
{
    gl_fixture_begin(NULL);
}

static strata_status set_headless(uint32_t width, uint32_t height, uint32_t samples)
{
    return strata_canvas_set(gl_engine,
                             &(strata_canvas_desc){STRATA_CANVAS_HEADLESS, width, height, .samples = samples});
}

START_TEST(without_a_canvas_drawing_says_what_to_call)
{
    assert_gl_refused(strata_director_draw(gl_engine), STRATA_ERROR_INVALID_STATE, "strata_canvas_set");
    assert_gl_ok(strata_director_update(gl_engine, 0.1));
}
END_TEST

START_TEST(with_no_display_a_window_is_refused_and_a_headless_canvas_still_works)
{
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "", true); /* Unset, it would mean the session's usual socket. */
    assert_gl_refused(strata_canvas_set(gl_engine, NULL), STRATA_ERROR_CANVAS, "no display");
    assert_gl_error_says("headless");
    assert_gl_ok(set_headless(8, 8, 1));
    assert_gl_refused(strata_canvas_set(gl_engine, NULL), STRATA_ERROR_INVALID_STATE, "another kind");
}
END_TEST

START_TEST(a_size_past_the_device_s_leaves_the_canvas_as_it_was)
{
    assert_gl_ok(set_headless(30, 20, 0));
    strata_device_info device;
    assert_gl_ok(strata_canvas_get_device(gl_engine, &device));
    assert_gl_refused(strata_canvas_resize(gl_engine, device.max_target_size + 1, 1), STRATA_ERROR_LIMIT, "smaller");
    strata_canvas_info info;
    assert_gl_ok(strata_canvas_get_info(gl_engine, &info));
    ck_assert(info.width == 30 && info.height == 20 && info.scale == 1 && *device.renderer);
    ck_assert_uint_eq(info.samples, device.max_samples < 4 ? device.max_samples : 4);
    uint8_t too_few[30 * 20 * 4 - 1];
    assert_gl_refused(strata_canvas_read_pixels(gl_engine, too_few, sizeof too_few), STRATA_ERROR_INVALID_ARGUMENT,
                      "2400 bytes");
    assert_gl_ok(strata_canvas_wait(gl_engine, INFINITY));
}
END_TEST

static void note_size(strata_engine *source, const strata_event *event, void *user)
{
    (void)source;
    *(strata_event *)user = *event;
}

START_TEST(a_resize_is_announced)
{
    assert_gl_ok(set_headless(8, 8, 1));
    strata_event seen = {0};
    strata_event_subscribe(gl_engine, STRATA_EVENT_RESIZE, note_size, &seen);
    assert_gl_ok(strata_canvas_resize(gl_engine, 12, 5));
    assert_gl_ok(strata_director_update(gl_engine, 0));
    ck_assert(seen.width == 12 && seen.height == 5);
}
END_TEST

START_TEST(samples_soften_an_edge)
{
    assert_gl_ok(set_headless(64, 64, _i ? 4 : 1));
    const strata_node square = stage_add(stage_create(), stage_create_square(NULL), (strata_color){1, 1, 1, 1});
    assert_gl_ok(strata_node_set_position(gl_engine, square, (strata_dvec3){1 + 0.45 / 32, 0, 0}));
    /* A device with fewer samples takes a frame for each. */
    while (stage_draw().refine_frames_left)
        continue;
    assert_pixel_near(32, 10, _i ? 128 : 255, _i ? 128 : 255, _i ? 128 : 255, 1);
}
END_TEST

void canvas_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin_without_canvas, gl_fixture_end);
    tcase_add_test(tests, without_a_canvas_drawing_says_what_to_call);
    tcase_add_test(tests, with_no_display_a_window_is_refused_and_a_headless_canvas_still_works);
    tcase_add_test(tests, a_size_past_the_device_s_leaves_the_canvas_as_it_was);
    tcase_add_test(tests, a_resize_is_announced);
    tcase_add_loop_test(tests, samples_soften_an_edge, 0, 2);
}
