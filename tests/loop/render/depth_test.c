/* What the depth test and anti-aliasing must not get wrong. */
#include "tests/support/gl_drawing.h"

#include <math.h>

enum { SIDE = 64, PIXELS = SIDE * SIDE };

static const strata_color RED = {1, 0, 0, 1}, GREEN = {0, 1, 0, 1}, BLUE = {0, 0, 1, 1};

static strata_scene stage;

static void set_up(void)
{
    stage = stage_create();
}

static strata_node add(strata_geometry geometry, strata_color color, strata_transform transform)
{
    strata_material_desc paint = stage_unlit(color);
    paint.double_sided = true;
    const strata_node node = stage_add_built_in(stage, geometry, &paint);
    assert_gl_ok(strata_node_set_transform(gl_engine, node, &transform));
    return node;
}

static void set_lens(strata_lens lens)
{
    assert_gl_ok(strata_node_set_camera(gl_engine, strata_scene_find_node(gl_engine, stage, "camera"), &lens));
}

/* In whole pixels. */
static double total_red(void)
{
    static Rgba pixels[PIXELS];
    const strata_capture_desc desc = {stage, .width = SIDE, .height = SIDE};
    assert_gl_ok(strata_capture_color(gl_engine, &desc, &pixels->r, sizeof pixels));
    double red = 0;
    for (size_t i = 0; i < PIXELS; i++)
        red += pixels[i].r / 255.0;
    return red;
}

/* In the open, inside a room's box, and through an orthographic lens. */
START_TEST(a_plate_shows_before_its_wall_under_any_planes)
{
    const strata_quat turn = strata_quat_from_euler(20, 0, 0);
    set_lens(_i < 2 ? (strata_lens){.fovy_degrees = 30, .near_distance = 1e-4F, .far_distance = 1e6F}
                    : (strata_lens){STRATA_PROJECTION_ORTHOGRAPHIC, .orthographic_height = 100, .far_distance = 1e8F});
    add(stage_create_square(NULL), RED, (strata_transform){{0, 0, -299.9}, turn, {150, 150, 1}});
    add(stage_create_square(NULL), GREEN, (strata_transform){{0, 0, -300}, turn, {160, 160, 1}});
    if (_i == 1)
        add(strata_geometry_create_box(gl_engine, NULL), BLUE, (strata_transform){.scale = {800, 800, 800}});
    ck_assert_double_eq(total_red(), PIXELS);
}
END_TEST

START_TEST(fitted_planes_cut_nothing_that_is_near)
{
    set_lens((strata_lens){.fovy_degrees = 90, .near_distance = 1e-4F, .far_distance = INFINITY});
    add(stage_create_square(NULL), GREEN, (strata_transform){{0, 0, -300}, .scale = {400, 400, 1}});
    /* A floor a millimetre under the eye fills the lower half of the picture. */
    add(stage_create_square(NULL), RED,
        (strata_transform){{0, -0.001, 5}, strata_quat_from_euler(0, 90, 0), {9, 9, 1}});
    ck_assert_double_eq_tol(total_red(), PIXELS / 2.0, 1);
}
END_TEST

START_TEST(a_line_that_lies_in_a_face_shows_in_full)
{
    const strata_transform tilted = {.rotation = strata_quat_from_euler(50, 35, 0), .scale = {1, 1, 1}};
    const strata_attribute ends = {"a_position", 2, .data = (float[]){-0.8F, -0.5F, 0.8F, 0.6F, 0, -0.8F, 0.1F, 0.8F}};
    const strata_geometry_desc lines = {
        .topology = STRATA_TOPOLOGY_LINES, .vertex_count = 4, .attributes = &ends, .attribute_count = 1};
    add(strata_geometry_create(gl_engine, &lines), RED, tilted);
    const double alone = total_red();
    add(stage_create_square(NULL), GREEN, tilted);
    ck_assert(alone > 40);
    /* With no multisampling, GL lets a line stray by a whole pixel, where the face may lie before it. */
    strata_device_info device;
    assert_gl_ok(strata_canvas_get_device(gl_engine, &device));
    ck_assert_double_eq_tol(total_red(), alone, device.max_samples > 1 ? 0.5 : 0.02 * alone);
}
END_TEST

START_TEST(an_edge_reads_no_texel_outside_its_uvs)
{
    Rgba atlas[4][4];
    for (size_t i = 0; i < 16; i++)
        atlas[i / 4][i % 4] = i / 4 % 3 && i % 4 % 3 ? (Rgba){0, 0, 255, 255} : (Rgba){255, 0, 0, 255};
    strata_material_desc tile = stage_unlit((strata_color){1, 1, 1, 1});
    tile.textures[STRATA_TEXTURE_BASE_COLOR] = (strata_material_texture){
        .image = strata_image_create(gl_engine, &(strata_image_desc){.width = 4, .height = 4, .rgba = &atlas[0]->r}),
        .sampler = {.magnify = STRATA_FILTER_NEAREST},
        .offset = {0.25F, 0.25F},
        .scale = {0.5F, 0.5F}};
    const strata_node square = stage_add_built_in(stage, strata_geometry_create_plane(gl_engine, NULL), &tile);
    assert_gl_ok(strata_node_set_rotation(gl_engine, square, strata_quat_from_euler(0, 0, 20)));
    ck_assert_double_lt(total_red(), 1);
}
END_TEST

void depth_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, a_plate_shows_before_its_wall_under_any_planes, 0, 3);
    tcase_add_test(tests, fitted_planes_cut_nothing_that_is_near);
    tcase_add_test(tests, a_line_that_lies_in_a_face_shows_in_full);
    tcase_add_test(tests, an_edge_reads_no_texel_outside_its_uvs);
}
