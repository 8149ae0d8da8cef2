#include "tests/support/gl_drawing.h"

#include <math.h>

enum { WIDTH = 150, HEIGHT = 100, PIXELS = WIDTH * HEIGHT };

static strata_capture_desc desc;
static strata_node camera, ball;

static void set_up(void)
{
    desc = (strata_capture_desc){stage_create(), .width = WIDTH, .height = HEIGHT};
    camera = strata_scene_find_node(gl_engine, desc.scene, "camera");
    const strata_material_desc paint = stage_unlit((strata_color){1, 1, 1, 1});
    ball = stage_add_built_in(desc.scene,
                              strata_geometry_create_sphere(gl_engine, &(strata_sphere_desc){.radius = 0.9F}), &paint);
}

START_TEST(depths_normals_and_ids_agree_with_a_pick_at_each_pixel)
{
    static float depths[PIXELS], normals[PIXELS][3];
    static uint32_t ids[PIXELS];
    if (_i)
        assert_gl_ok(strata_node_set_camera(gl_engine, camera, &(strata_lens){.fovy_degrees = 25}));
    desc.tile_size = 64;
    assert_gl_ok(strata_capture_depth(gl_engine, &desc, depths, PIXELS));
    assert_gl_ok(strata_capture_normals(gl_engine, &desc, *normals, 3 * PIXELS));
    assert_gl_ok(strata_capture_ids(gl_engine, &desc, ids, PIXELS));
    strata_capture_id row;
    assert_gl_ok(strata_capture_list_ids(gl_engine, desc.scene, &row, 1, &(size_t){0}));
    ck_assert_uint_eq(row.node.id, ball.id);
    int wrong = 0;
    for (int y = 0, i = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++, i++) {
            strata_ray ray;
            strata_hit hit;
            assert_gl_ok(strata_camera_get_ray(gl_engine, camera, (strata_vec2){(float)x + 0.5F, (float)y + 0.5F},
                                               (strata_vec2){WIDTH, HEIGHT}, &ray));
            assert_gl_ok(strata_pick_nearest(gl_engine, &(strata_pick_desc){.scene = desc.scene}, &ray, &hit));
            wrong += ids[i] != (hit.found ? row.id : 0) || fabs(depths[i] - (hit.found ? 5 - hit.point.z : 0)) > 2e-3 ||
                     fabs(normals[i][1] - hit.point.y / 0.9) > 0.01;
        }
    /* A centre may lie within the rasteriser's precision of the rim. */
    ck_assert_int_le(wrong, 4);
}
END_TEST

START_TEST(tiles_join_without_a_seam_and_the_canvas_is_left_alone)
{
    static Rgba whole[PIXELS], tiled[PIXELS];
    assert_gl_ok(strata_graphics_set_outline(gl_engine, &(strata_outline_desc){&ball, .node_count = 1}));
    assert_gl_ok(
        strata_overlay_add_text(gl_engine, "across the seam", 10, 55, &(strata_text_style){.color = {1, 0, 0, 1}}));
    assert_gl_ok(strata_capture_color(gl_engine, &desc, &whole->r, sizeof whole));
    desc.tile_size = 64;
    assert_gl_ok(strata_capture_color(gl_engine, &desc, &tiled->r, sizeof tiled));
    int differing = 0;
    for (size_t i = 0; i < PIXELS; i++)
        differing += abs(whole[i].g - tiled[i].g) > 2;
    ck_assert_int_le(differing, 4);
    assert_pixel(32, 32, 0, 0, 0);
    assert_gl_refused(strata_capture_color(gl_engine, &desc, &tiled->r, sizeof tiled - 1),
                      STRATA_ERROR_INVALID_ARGUMENT, "room");
}
END_TEST

START_TEST(a_soft_edge_over_nothing_has_no_dark_fringe)
{
    static Rgba pixels[PIXELS];
    assert_gl_ok(strata_graphics_set_clear_color(gl_engine, (strata_color){0}));
    assert_gl_ok(strata_capture_color(gl_engine, &desc, &pixels->r, sizeof pixels));
    int soft = 0, dark = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        soft += pixels[i].a > 0 && pixels[i].a < 255;
        dark += pixels[i].a > 0 && pixels[i].r < pixels[PIXELS / 2 + WIDTH / 2].r - 4;
    }
    ck_assert(soft > 100 && dark == 0);
}
END_TEST

void capture_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, depths_normals_and_ids_agree_with_a_pick_at_each_pixel, 0, 2);
    tcase_add_test(tests, tiles_join_without_a_seam_and_the_canvas_is_left_alone);
    tcase_add_test(tests, a_soft_edge_over_nothing_has_no_dark_fringe);
}
