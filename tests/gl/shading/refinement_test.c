/* Refinement and the ground, against solid angles. A ball of radius 1 that rests on a floor hides (1 + x^2)^-1.5 of an
 * even sky's light from the point that is x from where it touches. */
#include "tests/gl/shading/light_table.h"

#include <stdlib.h>

static double ball_hides(double x)
{
    return pow(1 + x * x, -1.5);
}

static strata_node add_ball(strata_material_desc material, strata_dvec3 position)
{
    const strata_geometry ball =
        strata_geometry_create_sphere(table.engine, &(strata_sphere_desc){.radius = 1, .segments = 24, .rings = 12});
    return strata_scene_add_mesh(
        table.engine, table.scene,
        &(strata_mesh_desc){.geometry = ball, .material = table_material(material), .position = position});
}

static void add_ball_on_a_floor(void)
{
    add_ball(table_matte(), (strata_dvec3){0, 0, 1});
    table_add_square(table_matte(), 6, (strata_dvec3){0, 0, 0});
}

/* The table's X is then the world's, and its Y the world's -Z. */
static void look_down_on_a_ground(void)
{
    table_look((strata_camera_desc){
        .eye = {0, 10, 0}, .up = {0, 0, -1}, .orthographic_height = (float)TABLE_SIZE / PIXELS_PER_METRE});
    strata_graphics_set_clear_color(table.engine, (strata_color){0, 0, 0, 0});
    table.lighting.ground = true;
}

START_TEST(a_floor_loses_the_share_of_the_sky_that_a_ball_hides)
{
    add_ball_on_a_floor();
    if (_i)
        table_add_light((strata_light_desc){.intensity = 0.5F, .ground_color = {1, 1, 1, 1}});
    else
        table_surround(0.5F);
    table.lighting.refine_frames = 16;
    table_shoot();
    for (int quarters = 5; quarters <= 8; quarters++) {
        const double x = quarters / 4.0;
        ck_assert_double_eq_tol(table_radiance(x, 0).g, 0.5 * (1 - ball_hides(x)), 0.012);
        ck_assert_double_eq_tol(table_radiance(-x, 0).g, 0.5 * (1 - ball_hides(x)), 0.012);
    }
    ASSERT_RADIANCE(table_radiance(0, 0).g, 0.5);
}
END_TEST

/* The camera looks along the floor, past the ball, so the view is 200 m deep and the shadows have cascades. */
START_TEST(a_ball_hides_as_much_in_any_cascade_of_a_deep_view)
{
    const double height = _i ? 12 : 1;
    add_ball(table_matte(), (strata_dvec3){1.25, 0, 1});
    table_add_square(table_matte(), 400, (strata_dvec3){0, 0, 0});
    table_add_square(table_matte(), 0.01F, (strata_dvec3){-100, -100, 15});
    table_look((strata_camera_desc){
        .eye = {0, -2 * height, height}, .up = {0, 0, 1}, .fovy_degrees = 60, .far_distance = 300});
    table_surround(0.5F);
    table.lighting.refine_frames = 8;
    ck_assert_double_eq_tol(table_measure().g, 0.5 * (1 - ball_hides(1.25)), 0.04);
}
END_TEST

/* One texel of 64 x 32 is the sun. Chosen evenly, 64 directions would most often miss it. It is toward +Z, 42 degrees
 * up, until it is turned toward +X, when the shadow of a ball 2 m up falls 2 / tan(42 degrees) toward -X. */
START_TEST(the_sun_of_a_turned_panorama_is_found_by_its_importance)
{
    static float sky[32][64][3];
    sky[8][48][0] = sky[8][48][1] = sky[8][48][2] = 100;
    table.lighting.environment = strata_environment_create(
        table.engine, &(strata_environment_desc){.pixels = &sky[0][0][0], .width = 64, .height = 32});
    table.lighting.rotation_degrees = 90;
    table.lighting.refine_frames = 4;
    add_ball(table_matte(), (strata_dvec3){1, 2, 0});
    look_down_on_a_ground();
    table.lighting.ground_is_fixed = true;
    table_shoot();
    ck_assert_int_ge(table_pixel(-1.25, 0)[3], 250);
    ck_assert_int_le(table_pixel(-1.25, 1.5)[3], 2);
    ck_assert_int_le(table_pixel(1, -1.5)[3], 2);
}
END_TEST

START_TEST(an_open_surface_is_as_bright_refined_as_not)
{
    strata_material_desc gold = strata_material_default();
    gold.metallic = 0.5F;
    gold.roughness = 0.2F;
    table_add_square(gold, 6, (strata_dvec3){0, 0, 0});
    table.lighting.studio = STRATA_STUDIO_ALWAYS;
    const float plain = table_measure().g;
    table.lighting.refine_frames = 3;
    ck_assert_float_eq(table_measure().g, plain);
}
END_TEST

/* Its edge crosses the middle column of pixels, of which it covers 5/16. */
START_TEST(more_samples_than_the_device_has_cover_an_edge_exactly)
{
    table_add_square(table_unlit((strata_color){1, 1, 1, 1}), 4,
                     (strata_dvec3){-2 - 3.0 / 16 / PIXELS_PER_METRE, 0, 0});
    strata_scene_set_lighting(table.engine, table.scene, &table.lighting);
    strata_capture_color(table.engine, &(strata_capture_desc){.scene = table.scene, .samples = 64},
                         (uint8_t *)table.pixels, sizeof table.pixels);
    ck_assert_int_eq(table_pixel(0, 0)[0], lround(255 * 5.0 / 16));
}
END_TEST

START_TEST(the_ground_is_black_with_the_hidden_share_of_the_sky_for_alpha)
{
    const bool refined = _i % 2, unlit = _i / 2;
    add_ball(unlit ? table_unlit((strata_color){1, 1, 1, 1}) : table_matte(), (strata_dvec3){0, 7, 0});
    table_surround(1);
    look_down_on_a_ground();
    table.lighting.refine_frames = refined ? 16 : 0;
    table_shoot();
    for (int quarters = 5; quarters <= 8; quarters++) {
        const double x = quarters / 4.0;
        ck_assert_double_eq_tol(table_radiance(x, 0).a, ball_hides(x), refined ? 0.025 : 0.05);
        ck_assert_double_eq_tol(table_radiance(0, -x).a, ball_hides(x), refined ? 0.025 : 0.05);
        ck_assert_int_eq(table_pixel(x, 0)[0], 0);
    }
    float depths[TABLE_SIZE][TABLE_SIZE];
    strata_capture_depth(table.engine, &(strata_capture_desc){.scene = table.scene}, &depths[0][0],
                         (size_t)TABLE_SIZE * TABLE_SIZE);
    ck_assert_float_eq(depths[TABLE_SIZE / 2][TABLE_SIZE - 1], 0);
}
END_TEST

/* A sun of 3 lux from 45 degrees gives a floor 2.12, and a sky of 0.1 gives it 0.31. */
START_TEST(the_ground_weighs_a_lights_shadow_by_its_lux)
{
    add_ball(table_matte(), (strata_dvec3){-8, 8, 0});
    table_surround(0.1F);
    table_add_light((strata_light_desc){.kind = STRATA_LIGHT_DIRECTIONAL, .direction = {1, -1, 0}, .intensity = 3});
    look_down_on_a_ground();
    table.lighting.ground_is_fixed = true;
    ck_assert_double_eq_tol(table_measure().a, 3 / sqrt(2) / (3 / sqrt(2) + 0.1 * M_PI), 0.01);
    ck_assert_int_le(table_pixel(0, 1.5)[3], 1);
}
END_TEST

START_TEST(the_ground_is_not_seen_from_below)
{
    add_ball(table_matte(), (strata_dvec3){0, 1, 0});
    table_surround(1);
    look_down_on_a_ground();
    table_look((strata_camera_desc){.eye = {0, -10, 0}, .up = {0, 0, 1}, .orthographic_height = 4});
    table_shoot();
    ck_assert_int_eq(table_pixel(1.25, 0)[3], 0);
}
END_TEST

static uint64_t draw_and_count_frames_left(void)
{
    strata_frame_stats stats;
    strata_director_draw(table.engine);
    strata_graphics_get_stats(table.engine, &stats);
    return stats.refine_frames_left;
}

START_TEST(a_still_canvas_refines_to_the_captured_picture_and_starts_again_after_a_change)
{
    add_ball_on_a_floor();
    table_surround(0.5F);
    table.lighting.refine_frames = 4; /* No fewer than the canvas's samples, which a device may draw as frames. */
    strata_scene_set_lighting(table.engine, table.scene, &table.lighting);
    for (uint64_t left = 5; left--;)
        ck_assert_uint_eq(draw_and_count_frames_left(), left);
    ck_assert_uint_eq(draw_and_count_frames_left(), 0);

    static uint8_t shown[sizeof table.pixels];
    strata_canvas_read_pixels(table.engine, shown, sizeof shown);
    strata_capture_color(table.engine, &(strata_capture_desc){.scene = table.scene}, (uint8_t *)table.pixels,
                         sizeof table.pixels);
    const uint8_t *captured = (const uint8_t *)table.pixels;
    for (size_t i = 0; i < sizeof shown; i++)
        if (abs(shown[i] - captured[i]) > 1)
            ck_abort_msg("pixel %zu is %d on the canvas, and %d when captured", i / 4, shown[i], captured[i]);
    ck_assert_double_lt(table_radiance(1.25, 0).g, 0.45);

    ck_assert_uint_eq(draw_and_count_frames_left(), 4);
    ck_assert_uint_eq(draw_and_count_frames_left(), 3);
    strata_node_set_position(table.engine, table.camera, (strata_dvec3){0, 0, 9});
    ck_assert_uint_eq(draw_and_count_frames_left(), 4);
}
END_TEST

typedef struct {
    double fractions[8];
    size_t count;
} Reports;

static bool note_progress(double fraction, void *user)
{
    Reports *reports = user;
    reports->fractions[reports->count++] = fraction;
    return fraction < 0.7;
}

START_TEST(a_capture_tells_its_progress_and_can_be_cancelled)
{
    add_ball_on_a_floor();
    table.lighting.refine_frames = 4;
    strata_scene_set_lighting(table.engine, table.scene, &table.lighting);
    Reports reports = {0};
    const strata_capture_desc desc = {.scene = table.scene, .progress = note_progress, .user = &reports};
    ck_assert_int_eq(strata_capture_color(table.engine, &desc, (uint8_t *)table.pixels, sizeof table.pixels),
                     STRATA_ERROR_CANCELLED);
    strata_engine_clear_status(table.engine);
    ck_assert_uint_eq(reports.count, 3);
    ck_assert(reports.fractions[0] == 0.25 && reports.fractions[1] == 0.5 && reports.fractions[2] == 0.75);
}
END_TEST

START_TEST(a_refined_picture_is_the_same_in_tiles_and_each_time)
{
    add_ball_on_a_floor();
    table.lighting.studio = STRATA_STUDIO_ALWAYS;
    table.lighting.refine_frames = 2;
    table_shoot();
    const LightTable first = table;
    table_shoot();
    ck_assert_mem_eq(first.pixels, table.pixels, sizeof table.pixels);
    strata_capture_color(table.engine, &(strata_capture_desc){.scene = table.scene, .samples = 1, .tile_size = 64},
                         (uint8_t *)table.pixels, sizeof table.pixels);
    for (int row = 0; row < TABLE_SIZE; row++)
        ck_assert_int_le(abs(first.pixels[row][64][1] - table.pixels[row][64][1]), 1);
}
END_TEST

void refinement_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, table_begin, table_end);
    tcase_add_loop_test(tests, a_floor_loses_the_share_of_the_sky_that_a_ball_hides, 0, 2);
    tcase_add_loop_test(tests, a_ball_hides_as_much_in_any_cascade_of_a_deep_view, 0, 2);
    tcase_add_test(tests, the_sun_of_a_turned_panorama_is_found_by_its_importance);
    tcase_add_test(tests, an_open_surface_is_as_bright_refined_as_not);
    tcase_add_test(tests, more_samples_than_the_device_has_cover_an_edge_exactly);
    tcase_add_loop_test(tests, the_ground_is_black_with_the_hidden_share_of_the_sky_for_alpha, 0, 4);
    tcase_add_test(tests, the_ground_weighs_a_lights_shadow_by_its_lux);
    tcase_add_test(tests, the_ground_is_not_seen_from_below);
    tcase_add_test(tests, a_still_canvas_refines_to_the_captured_picture_and_starts_again_after_a_change);
    tcase_add_test(tests, a_capture_tells_its_progress_and_can_be_cancelled);
    tcase_add_test(tests, a_refined_picture_is_the_same_in_tiles_and_each_time);
}
