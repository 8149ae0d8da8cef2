#include "tests/support/gl_drawing.h"

START_TEST(neither_colour_nor_depth_is_left_from_the_last_frame)
{
    const strata_scene stage = stage_create();
    const strata_node nearer = stage_add(stage, stage_create_square(NULL), (strata_color){1, 0, 0, 1});
    stage_draw();
    assert_gl_ok(strata_node_destroy(gl_engine, nearer));
    const strata_node farther = stage_add(stage, stage_create_square(NULL), (strata_color){0, 1, 0, 1});
    assert_gl_ok(strata_node_set_position(gl_engine, farther, (strata_dvec3){1, 0, -9}));
    stage_draw();
    assert_pixel(10, 10, 0, 0, 0);
    assert_pixel(50, 10, 0, 255, 0);
}
END_TEST

START_TEST(a_view_clears_only_its_viewport)
{
    const strata_view_desc corner = {stage_create(), .viewport = {0.5F, 0, 0.5F, 0.25F}, .clear = true,
                                     .clear_color = {0, 0, 1, 1}};
    assert_gl_ok(strata_graphics_set_views(gl_engine, &corner, 1));
    stage_draw();
    assert_pixel(32, 15, 0, 0, 255);
    assert_pixel(31, 15, 0, 0, 0);
    assert_pixel(32, 16, 0, 0, 0);
}
END_TEST

void clear_canvas_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, neither_colour_nor_depth_is_left_from_the_last_frame);
    tcase_add_test(tests, a_view_clears_only_its_viewport);
}
