/* The stage shows -1 to 1 on 64 pixels. Its square is black, so only lines leave ink. */
#include "tests/support/gl_drawing.h"

static strata_scene stage;
static strata_node square;

static void set_up(void)
{
    stage = stage_create();
    square = stage_add(stage, strata_geometry_create_plane(gl_engine, NULL), (strata_color){0, 0, 0, 1});
}

static void expect_ink(strata_status queued, int left, int top, int right, int bottom)
{
    assert_gl_ok(queued);
    stage_draw();
    const Ink ink = gl_fixture_ink();
    ck_assert_msg(abs(ink.left - left) <= 2 && abs(ink.top - top) <= 2 && abs(ink.right - right) <= 2 &&
                      abs(ink.bottom - bottom) <= 2,
                  "the ink is from %d, %d to %d, %d", ink.left, ink.top, ink.right, ink.bottom);
}

START_TEST(a_line_is_hidden_by_a_surface_unless_it_is_on_top)
{
    const strata_dvec3 from = {0, 0, -1}, to = {0.75, 0, -1};
    expect_ink(strata_debug_draw_line(gl_engine, stage, from, to, NULL), 48, 32, 56, 32);
    expect_ink(strata_debug_draw_line(gl_engine, stage, from, to, &(strata_debug_style){.on_top = true}), 32, 32, 56,
               32);
}
END_TEST

START_TEST(bounds_wireframes_axes_and_normals_follow_the_node)
{
    assert_gl_ok(strata_node_set_position(gl_engine, square, (strata_dvec3){0.25, 0, 0}));
    expect_ink(strata_debug_draw_bounds(gl_engine, square, NULL), 24, 16, 56, 48);
    assert_pixel(40, 32, 0, 0, 0);
    expect_ink(strata_debug_draw_wireframe(gl_engine, square, &(strata_debug_style){.width = 2}), 24, 16, 56, 48);
    ck_assert_int_gt(gl_fixture_pixel(40, 32).g, 50);
    expect_ink(strata_debug_draw_axes(gl_engine, square, 0.5, NULL), 40, 16, 56, 32);
    assert_gl_ok(strata_node_set_rotation(gl_engine, square, strata_quat_from_euler(90, 0, 0)));
    expect_ink(strata_debug_draw_normals(gl_engine, square, 0.5, NULL), 40, 16, 56, 48);
}
END_TEST

START_TEST(a_grid_lies_on_the_ground)
{
    expect_ink(strata_debug_draw_grid(gl_engine, stage, &(strata_grid_desc){{0, -0.75, 0}, 0.1, .cells = 100}, NULL), 0,
               56, 64, 56);
}
END_TEST

START_TEST(a_skeleton_joins_each_joint_to_its_parent)
{
    strata_node joints[2] = {strata_scene_add_node(gl_engine, stage, NULL)};
    joints[1] =
        strata_scene_add_node(gl_engine, stage, &(strata_node_desc){.parent = joints[0], .position = {0, 0.75, 0}});
    assert_gl_ok(strata_node_set_skin(gl_engine, square, &(strata_skin_desc){joints, .joint_count = 2}));
    assert_gl_ok(strata_debug_draw_skeleton(gl_engine, square, NULL));
    stage_draw();
    const Ink ink = gl_fixture_ink();
    ck_assert(abs(ink.top - 8) <= 4 && abs(ink.bottom - 32) <= 4 && ink.right - ink.left < 12);
}
END_TEST

void debug_lines_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_line_is_hidden_by_a_surface_unless_it_is_on_top);
    tcase_add_test(tests, bounds_wireframes_axes_and_normals_follow_the_node);
    tcase_add_test(tests, a_grid_lies_on_the_ground);
    tcase_add_test(tests, a_skeleton_joins_each_joint_to_its_parent);
}
