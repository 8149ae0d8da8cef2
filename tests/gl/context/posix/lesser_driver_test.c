/* Drivers that lack what this one has, of EGL and of GL. */
#include "tests/support/gl_drawing.h"
#include "tests/support/gl_spy.h"
#include "tests/support/posix/hidden_features.h"

static strata_status open_without(const char *hidden, strata_canvas_api api)
{
    hidden_features_set(hidden);
    return strata_canvas_set(gl_engine, &(strata_canvas_desc){STRATA_CANVAS_HEADLESS, 16, 16, .api = api});
}

/* On a driver that has no ES to begin with, the spy ends the test here. */
static void need_es(void)
{
    assert_gl_ok(open_without(NULL, STRATA_CANVAS_API_ES));
    gl_fixture_end();
    gl_fixture_begin(NULL);
}

static strata_device_info device(void)
{
    strata_device_info info;
    assert_gl_ok(strata_canvas_get_device(gl_engine, &info));
    return info;
}

static void assert_draws_a_texture(void)
{
    strata_material_desc paint = stage_unlit((strata_color){1, 1, 1, 1});
    paint.textures[STRATA_TEXTURE_BASE_COLOR].image = strata_image_create(
        gl_engine, &(strata_image_desc){.width = 1, .height = 1, .rgba = (uint8_t[]){0, 200, 0, 255}});
    stage_add_built_in(stage_create(), stage_create_square(NULL), &paint);
    stage_draw();
    assert_pixel_near(9, 9, 0, 200, 0, 1);
}

static const char *const DISPENSABLE[] = {"GL_", "EGL_KHR_no_config_context", "EGL_EXT_platform_device",
                                          "EGL_MESA_platform_surfaceless", HIDDEN_RESET_NOTICE};

START_TEST(a_canvas_does_without_what_a_driver_may_lack)
{
    if (_i % 2)
        need_es();
    assert_gl_ok(open_without(DISPENSABLE[_i / 2], _i % 2 ? STRATA_CANVAS_API_ES : STRATA_CANVAS_API_DESKTOP));
    assert_draws_a_texture();
}
END_TEST

START_TEST(es_has_the_float_targets_that_its_extensions_give)
{
    assert_gl_ok(open_without(_i ? "GL_EXT_color_buffer_" : "GL_EXT_color_buffer_float", STRATA_CANVAS_API_ES));
    ck_assert(!device().float_targets && device().half_float_targets == !_i);
}
END_TEST

START_TEST(a_driver_that_has_only_es_is_used_unless_opengl_is_asked_for)
{
    need_es();
    unsetenv("STRATA_GL");
    assert_gl_refused(open_without(HIDDEN_DESKTOP_GL, STRATA_CANVAS_API_DESKTOP), STRATA_ERROR_CANVAS, "refused");
    assert_gl_ok(open_without(HIDDEN_DESKTOP_GL, STRATA_CANVAS_API_ANY));
    ck_assert_int_eq(device().api, STRATA_CANVAS_API_ES);
    assert_draws_a_texture();
}
END_TEST

START_TEST(with_no_way_to_draw_off_screen_the_cure_is_a_driver)
{
    assert_gl_refused(open_without(_i ? "EGL_" : "EGL_KHR_surfaceless_context", STRATA_CANVAS_API_ANY),
                      STRATA_ERROR_CANVAS, "install the GPU's driver");
}
END_TEST

START_TEST(a_reset_is_noticed_through_the_older_extension)
{
    assert_gl_ok(open_without("GL_KHR_robustness", STRATA_CANVAS_API_DESKTOP));
    gl_spy_reset_at(1);
    ck_assert_int_eq(strata_graphics_finish(gl_engine), STRATA_ERROR_CONTEXT_LOST);
    assert_draws_a_texture();
}
END_TEST

static void begin_without_canvas(void)
{
    gl_fixture_begin(NULL);
}

void lesser_driver_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin_without_canvas, gl_fixture_end);
    tcase_add_loop_test(tests, a_canvas_does_without_what_a_driver_may_lack, 0,
                        2 * sizeof DISPENSABLE / sizeof *DISPENSABLE);
    tcase_add_loop_test(tests, es_has_the_float_targets_that_its_extensions_give, 0, 2);
    tcase_add_test(tests, a_driver_that_has_only_es_is_used_unless_opengl_is_asked_for);
    tcase_add_loop_test(tests, with_no_way_to_draw_off_screen_the_cure_is_a_driver, 0, 2);
    tcase_add_test(tests, a_reset_is_noticed_through_the_older_extension);
}
