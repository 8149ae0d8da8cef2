/* Blended surfaces and glass, through a camera that sees -1 to 1 from z = 5, with no tone map. */
#include "tests/support/gl_drawing.h"
#include "tests/support/random.h"

#include <math.h>

enum { SIDE = 96, PIXELS = SIDE * SIDE, TRIANGLE_LIMIT = 60 };

typedef struct {
    strata_vec3 position;
    strata_color color;
} Corner;

typedef struct {
    Corner corners[3];
} Triangle;

typedef struct {
    Rgba at[SIDE][SIDE];
} Picture;

static strata_capture_desc desc;

static void set_up(void)
{
    desc = (strata_capture_desc){stage_create(), .width = SIDE, .height = SIDE};
    const strata_lighting unlit = {.tone_map = STRATA_TONE_MAP_NONE, .studio = STRATA_STUDIO_NEVER};
    assert_gl_ok(strata_scene_set_lighting(gl_engine, desc.scene, &unlit));
}

static void capture(Picture *picture)
{
    assert_gl_ok(strata_capture_color(gl_engine, &desc, &picture->at[0]->r, sizeof *picture));
}

static Rgba pixel_at(size_t x, size_t y)
{
    static Picture picture;
    capture(&picture);
    return picture.at[y][x];
}

static bool is_near(Rgba pixel, double r, double g, double b, double tolerance)
{
    return fabs(pixel.r - r) <= tolerance && fabs(pixel.g - g) <= tolerance && fabs(pixel.b - b) <= tolerance;
}

#define assert_near(pixel, ...)                                                                \
    do {                                                                                       \
        const Rgba seen = pixel;                                                               \
        ck_assert_msg(is_near(seen, __VA_ARGS__), "it is %d, %d, %d", seen.r, seen.g, seen.b); \
    } while (0)

static int count_differing(const Picture *a, const Picture *b, double tolerance)
{
    int count = 0;
    for (size_t y = 0; y < SIDE; y++)
        for (size_t x = 0; x < SIDE; x++)
            count += !is_near(a->at[y][x], b->at[y][x].r, b->at[y][x].g, b->at[y][x].b, tolerance);
    return count;
}

static double srgb(double linear)
{
    return 255 * (1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static strata_material_desc blended(strata_color color)
{
    strata_material_desc material = stage_unlit(color);
    material.alpha_mode = STRATA_ALPHA_BLEND;
    material.double_sided = true;
    return material;
}

/* It reflects nothing, so it passes exactly its colour. */
static strata_material_desc glass(strata_color color)
{
    strata_material_desc material = strata_material_default();
    material.base_color = color;
    material.metallic = material.roughness = material.specular = 0;
    material.transmission = 1;
    return material;
}

static strata_node add_pane(strata_material_desc material, double z)
{
    const strata_node node = stage_add_built_in(desc.scene, stage_create_square(NULL), &material);
    assert_gl_ok(strata_node_set_position(gl_engine, node, (strata_dvec3){0, 0, z}));
    return node;
}

static strata_node add_triangles(const Triangle *triangles, size_t count)
{
    const Corner *first = triangles->corners;
    const strata_attribute layout[] = {{"a_position", 3, .data = &first->position, .stride = sizeof *first},
                                       {"a_color", 4, .data = &first->color, .stride = sizeof *first}};
    const strata_geometry_desc geometry = {.vertex_count = 3 * count, .attributes = layout, .attribute_count = 2};
    const strata_material_desc material = blended((strata_color){1, 1, 1, 1});
    return stage_add_built_in(desc.scene, strata_geometry_create(gl_engine, &geometry), &material);
}

/* It covers the picture, and its z is `z + slope * x`. */
static Triangle sheet(strata_color color, float z, float slope)
{
    return (Triangle){
        {{{-2, -1, z - 2 * slope}, color}, {{3, -1, z + 3 * slope}, color}, {{-2, 4, z - 2 * slope}, color}}};
}

START_TEST(the_nearest_four_layers_are_exact_in_any_order)
{
    const Triangle sheets[] = {sheet((strata_color){1, 0, 0, 0.5F}, 3, 0), sheet((strata_color){0, 1, 0, 0.5F}, 2, 0),
                               sheet((strata_color){0, 0, 1, 0.5F}, 1, 0), sheet((strata_color){1, 1, 0, 0.5F}, 0, 0)};
    Triangle stored[4];
    for (int i = 0; i < 4; i++)
        stored[i] = sheets[i ^ _i];
    add_triangles(stored, 4);
    desc.samples = _i % 2 ? 1 : 4;
    assert_near(pixel_at(40, 40), 255 * (0.5 + 0.0625), 255 * (0.25 + 0.0625), 255 * 0.125, 2);
}
END_TEST

START_TEST(crossing_sheets_change_places_where_they_cross)
{
    add_triangles((Triangle[]){sheet((strata_color){1, 0, 0, 0.5F}, 0, 1)}, 1);
    add_triangles((Triangle[]){sheet((strata_color){0, 1, 0, 0.5F}, 0, -1)}, 1);
    assert_near(pixel_at(SIDE / 2, 40), 127.5, 63.75, 0, 2);
    assert_near(pixel_at(SIDE / 2 - 1, 40), 63.75, 127.5, 0, 2);
}
END_TEST

START_TEST(deeper_layers_keep_their_opacity_and_what_is_hidden_stays_hidden)
{
    for (int i = 0; i < 10; i++)
        add_pane(blended((strata_color){i < 4 ? 1 : 0, i < 4 ? 0 : 1, 0, 0.2F}), 3 - 0.25 * i);
    add_pane(stage_unlit((strata_color){0, 0, 1, 1}), 0);
    add_pane(blended((strata_color){1, 1, 1, 1}), -1);
    assert_near(pixel_at(40, 40), 255 * (1 - pow(0.8, 4)), 255 * (pow(0.8, 4) - pow(0.8, 10)), 255 * pow(0.8, 10), 3);
}
END_TEST

START_TEST(no_pixel_depends_on_the_order_of_triangles)
{
    static Picture forward, backward;
    Triangle triangles[TRIANGLE_LIMIT], reversed[TRIANGLE_LIMIT];
    Random random = {7};
    for (size_t i = 0; i < TRIANGLE_LIMIT; i++) {
        float numbers[13];
        for (size_t k = 0; k < 13; k++)
            numbers[k] = (float)random_between(&random, k < 4 ? 0 : -1, 1);
        for (size_t k = 0; k < 3; k++)
            triangles[i].corners[k] = (Corner){{numbers[4 + 3 * k], numbers[5 + 3 * k], numbers[6 + 3 * k]},
                                               {numbers[0], numbers[1], numbers[2], 0.2F + 0.8F * numbers[3]}};
        reversed[TRIANGLE_LIMIT - 1 - i] = triangles[i];
    }
    const strata_node first = add_triangles(triangles, TRIANGLE_LIMIT);
    capture(&forward);
    assert_gl_ok(strata_node_destroy(gl_engine, first));
    add_triangles(reversed, TRIANGLE_LIMIT);
    capture(&backward);
    /* Each blend rounds to a byte. */
    ck_assert_int_eq(count_differing(&forward, &backward, 4), 0);
}
END_TEST

START_TEST(an_edge_behind_another_layer_is_anti_aliased)
{
    add_pane(blended((strata_color){1, 0, 0, 0.5F}), 1);
    const strata_node behind = add_pane(blended((strata_color){0, 1, 0, 1}), 0);
    assert_gl_ok(strata_node_set_position(gl_engine, behind, (strata_dvec3){1 + 1.0 / SIDE, 0, 0}));
    assert_near(pixel_at(SIDE / 2, 40), 127.5, 63.75, 0, 2);
}
END_TEST

START_TEST(panes_that_do_not_overlap_take_no_more_passes)
{
    for (int i = 0; i < 2; i++) {
        const strata_node pane = add_pane(blended((strata_color){1, 0, 0, 0.5F}), i);
        assert_gl_ok(strata_node_set_position(gl_engine, pane, (strata_dvec3){i ? 1.1 : -1.1, 0, i}));
    }
    ck_assert_uint_eq(stage_draw().passes, 1);
}
END_TEST

START_TEST(a_wholly_clear_surface_has_no_id_and_no_depth)
{
    static float depths[PIXELS];
    static uint32_t ids[PIXELS];
    add_triangles((Triangle[]){sheet((strata_color){1, 1, 1, _i ? 0.01F : 0}, 1, 0)}, 1);
    assert_gl_ok(strata_capture_depth(gl_engine, &desc, depths, PIXELS));
    assert_gl_ok(strata_capture_ids(gl_engine, &desc, ids, PIXELS));
    ck_assert_float_eq_tol(depths[PIXELS / 2], _i ? 4 : 0, 1e-5F);
    ck_assert_int_eq(ids[PIXELS / 2] != 0, _i);
}
END_TEST

START_TEST(glass_shows_the_glass_and_the_blended_surfaces_behind_it)
{
    const strata_color tints[] = {{0.5F, 1, 1, 1}, {1, 0.25F, 1, 1}, {0.5F, 1, 0.75F, 1}};
    add_pane(stage_unlit((strata_color){1, 1, 1, 1}), -1);
    add_pane(blended((strata_color){0, 0, 0, 0.5F}), 1.5);
    for (int i = 0; i < 3; i++)
        add_pane(glass(tints[i]), _i ? i : 2 - i);
    assert_near(pixel_at(40, 40), srgb(0.125), srgb(0.125), srgb(0.375), 2);
}
END_TEST

START_TEST(glass_keeps_its_tint_over_nothing)
{
    assert_gl_ok(strata_graphics_set_clear_color(gl_engine, (strata_color){0}));
    add_pane(glass((strata_color){1, 0.25F, 0.25F, 1}), 0);
    const Rgba pixel = pixel_at(40, 40);
    assert_near(pixel, 255, 0, 0, 2);
    ck_assert_double_eq_tol(pixel.a, 255 * 0.75, 2);
}
END_TEST

/* Half of the light is left after one unit of thickness. */
static strata_material_desc volume(void)
{
    strata_material_desc material = glass((strata_color){1, 1, 1, 1});
    material.thickness = material.attenuation_distance = 1;
    material.attenuation_color = (strata_color){0.5F, 0.5F, 0.5F, 1};
    return material;
}

START_TEST(a_volume_is_the_same_whether_double_sided_or_not)
{
    strata_material_desc material = volume();
    material.double_sided = _i;
    add_pane(stage_unlit((strata_color){1, 1, 1, 1}), -1);
    stage_add_built_in(desc.scene, strata_geometry_create_box(gl_engine, NULL), &material);
    assert_near(pixel_at(40, 40), srgb(0.5), srgb(0.5), srgb(0.5), 2);
}
END_TEST

START_TEST(a_volume_grows_with_its_skin)
{
    const strata_attribute layout[] = {{"a_position", 2, .data = (float[]){-1, -1, 1, -1, 0, 1}},
                                       {"a_joints0", 1, STRATA_NUMBER_UINT8, .data = "\0\0"},
                                       {"a_weights0", 1, .data = (float[]){1, 1, 1}}};
    const strata_geometry_desc geometry = {.vertex_count = 3, .attributes = layout, .attribute_count = 3};
    const strata_material_desc material = volume();
    const strata_node joint = strata_scene_add_node(gl_engine, desc.scene, NULL);
    const strata_node node = stage_add_built_in(desc.scene, strata_geometry_create(gl_engine, &geometry), &material);
    assert_gl_ok(strata_node_set_skin(gl_engine, node, &(strata_skin_desc){&joint, .joint_count = 1}));
    assert_gl_ok(strata_node_set_scale(gl_engine, joint, (strata_vec3){2, 2, 2}));
    add_pane(stage_unlit((strata_color){1, 1, 1, 1}), -3);
    assert_near(pixel_at(40, 40), srgb(0.25), srgb(0.25), srgb(0.25), 2);
}
END_TEST

/* An infinite index bends every ray along the normal, so a turned slab shows what lies sin 30 degrees to its left. */
START_TEST(an_ior_of_zero_is_infinite)
{
    strata_material_desc material = glass((strata_color){1, 1, 1, 1});
    material.thickness = 1;
    material.ior = 0;
    assert_gl_ok(strata_node_set_rotation(gl_engine, add_pane(material, 0), strata_quat_from_euler(30, 0, 0)));
    const strata_node wall = add_pane(stage_unlit((strata_color){1, 1, 1, 1}), -2);
    assert_gl_ok(strata_node_set_position(gl_engine, wall, (strata_dvec3){-1, 0, -2}));
    assert_near(pixel_at(SIDE * 3 / 4 - 2, 40), 255, 255, 255, 2);
    assert_near(pixel_at(SIDE * 3 / 4 + 2, 40), 0, 0, 0, 2);
}
END_TEST

/* With multisampling, and then with more samples than the device has, which are jittered frames. */
START_TEST(tiles_equal_the_whole_with_glass_layers_and_wide_points)
{
    static Picture whole, tiled;
    strata_device_info device;
    assert_gl_ok(strata_canvas_get_device(gl_engine, &device));
    desc.samples = _i ? 2 * device.max_samples : 4;
    strata_material_desc lens = volume();
    lens.roughness = 0.3F;
    stage_add_built_in(desc.scene, strata_geometry_create_sphere(gl_engine, &(strata_sphere_desc){.radius = 0.7F}),
                       &lens);
    add_triangles(
        (Triangle[]){sheet((strata_color){1, 0, 0, 0.5F}, -3, 1), sheet((strata_color){0, 1, 0, 0.5F}, -3, -1)}, 2);
    const strata_attribute places = {"a_position", 3, .data = (float[]){0.3F, 0.8F, 1, -0.8F, -0.37F, 1, 0.1F, 0, -1}};
    const strata_geometry_desc points = {.topology = STRATA_TOPOLOGY_POINTS,
                                         .vertex_count = 3,
                                         .attributes = &places,
                                         .attribute_count = 1,
                                         .point_size = 14};
    const strata_material_desc white = stage_unlit((strata_color){1, 1, 1, 1});
    stage_add_built_in(desc.scene, strata_geometry_create(gl_engine, &points), &white);
    capture(&whole);
    desc.tile_size = 64;
    capture(&tiled);
    /* Edges are snapped to each tile's own grid, in each jittered frame anew. */
    ck_assert_int_le(count_differing(&whole, &tiled, 3), desc.samples > device.max_samples ? PIXELS / 1000 : 4);
}
END_TEST

void transparency_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, the_nearest_four_layers_are_exact_in_any_order, 0, 4);
    tcase_add_test(tests, crossing_sheets_change_places_where_they_cross);
    tcase_add_test(tests, deeper_layers_keep_their_opacity_and_what_is_hidden_stays_hidden);
    tcase_add_test(tests, no_pixel_depends_on_the_order_of_triangles);
    tcase_add_test(tests, an_edge_behind_another_layer_is_anti_aliased);
    tcase_add_test(tests, panes_that_do_not_overlap_take_no_more_passes);
    tcase_add_loop_test(tests, a_wholly_clear_surface_has_no_id_and_no_depth, 0, 2);
    tcase_add_loop_test(tests, glass_shows_the_glass_and_the_blended_surfaces_behind_it, 0, 2);
    tcase_add_test(tests, glass_keeps_its_tint_over_nothing);
    tcase_add_loop_test(tests, a_volume_is_the_same_whether_double_sided_or_not, 0, 2);
    tcase_add_test(tests, a_volume_grows_with_its_skin);
    tcase_add_test(tests, an_ior_of_zero_is_infinite);
    tcase_add_loop_test(tests, tiles_equal_the_whole_with_glass_layers_and_wide_points, 0, 2);
}
