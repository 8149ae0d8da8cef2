#include "tests/support/gl_drawing.h"

static const strata_canvas_desc HEADLESS = {STRATA_CANVAS_HEADLESS, .width = 8, .height = 8};

static void begin_without_canvas(void)
{
    gl_fixture_begin(NULL);
}

START_TEST(shaders_added_before_the_canvas_are_compiled_once_by_init)
{
    assert_gl_ok(strata_shader_add_glsl(gl_engine, "early", PLACED_VERTEX, COLOR_FRAGMENT));
    assert_gl_refused(strata_director_init(gl_engine), STRATA_ERROR_INVALID_STATE, "canvas");
    assert_gl_ok(strata_canvas_set(gl_engine, &HEADLESS));
    assert_gl_ok(strata_director_init(gl_engine));
    assert_gl_ok(strata_director_init(gl_engine));
    ck_assert_uint_eq(gl_fixture_count(STRATA_OBJECT_PROGRAM, "early"), 1);
}
END_TEST

START_TEST(a_bad_one_fails_init_until_it_is_replaced)
{
    assert_gl_ok(strata_shader_add_glsl(gl_engine, "early", PLACED_VERTEX, "nonsense"));
    assert_gl_ok(strata_canvas_set(gl_engine, &HEADLESS));
    assert_gl_refused(strata_director_init(gl_engine), STRATA_ERROR_SHADER, "'early'");
    assert_gl_ok(strata_shader_add_glsl(gl_engine, "early", PLACED_VERTEX, COLOR_FRAGMENT));
    assert_gl_ok(strata_director_init(gl_engine));
}
END_TEST

void init_shader_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin_without_canvas, gl_fixture_end);
    tcase_add_test(tests, shaders_added_before_the_canvas_are_compiled_once_by_init);
    tcase_add_test(tests, a_bad_one_fails_init_until_it_is_replaced);
}
