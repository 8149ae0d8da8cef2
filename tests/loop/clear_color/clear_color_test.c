#include "tests/support/gl_drawing.h"

START_TEST(a_frame_starts_opaque_black_until_a_colour_is_chosen)
{
    stage_draw();
    assert_pixel(0, 0, 0, 0, 0);
    ck_assert_int_eq(gl_fixture_pixel(0, 0).a, 255);
    assert_gl_ok(strata_graphics_set_clear_color(gl_engine, (strata_color){0.2F, 0.4F, 1, 0.6F}));
    stage_draw();
    assert_pixel_near(63, 63, 51, 102, 255, 1);
    ck_assert_int_eq(gl_fixture_pixel(63, 63).a, 153);
}
END_TEST

START_TEST(a_colour_out_of_range_changes_nothing)
{
    assert_gl_refused(strata_graphics_set_clear_color(gl_engine, (strata_color){255, 0, 0, 1}),
                      STRATA_ERROR_INVALID_ARGUMENT, "0 to 1");
    strata_color color;
    assert_gl_ok(strata_graphics_get_clear_color(gl_engine, &color));
    ck_assert(color.r == 0 && color.a == 1);
}
END_TEST

void clear_color_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, a_frame_starts_opaque_black_until_a_colour_is_chosen);
    tcase_add_test(tests, a_colour_out_of_range_changes_nothing);
}
