/* Shadows, against similar triangles. The caster is a square of half a metre, one metre above the floor at x = -1. */
#include "tests/gl/shading/light_table.h"

#include <string.h>

static const strata_dvec3 CASTER_PLACE = {-1, 0, 1};
static const strata_light_desc SUN = {.kind = STRATA_LIGHT_DIRECTIONAL, .direction = {1, 0, -1}, .intensity = 3};

static void add_floor(void)
{
    table_add_square(table_matte(), 6, (strata_dvec3){0, 0, 0});
}

static bool is_dark(double x, double y)
{
    return table_pixel(x, y)[0] == 0;
}

/* Edges are soft: two pixels inside each there is less than a tenth of the light that there is two pixels outside. */
static void expect_square_shadow(double x, double half)
{
    const double inside = half - 2.0 / PIXELS_PER_METRE, outside = half + 2.0 / PIXELS_PER_METRE;
    table_shoot();
    for (int side = -1; side <= 1; side += 2) {
        ck_assert_double_lt(table_radiance(x + side * inside, 0).r, table_radiance(x + side * outside, 0).r / 10);
        ck_assert_double_lt(table_radiance(x, side * inside).r, table_radiance(x, side * outside).r / 10);
        ck_assert(table_pixel(x + side * outside, 0)[0] > 60 && table_pixel(x, side * outside)[0] > 60);
    }
}

/* The two-metre lamps double the square. The last is so far that it needs one view, and leaves the size as it is. */
START_TEST(a_shadow_lies_where_geometry_puts_it)
{
    const struct {
        strata_light_desc light;
        double half;
    } cases[] = {
        {SUN, 0.25},
        {{.kind = STRATA_LIGHT_POINT, .position = {-2, 0, 2}, .intensity = 20}, 0.5},
        {{.kind = STRATA_LIGHT_SPOT,
          .position = {-2, 0, 2},
          .direction = {1, 0, -1},
          .intensity = 20,
          .inner_cone_degrees = 30},
         0.5},
        {{.kind = STRATA_LIGHT_POINT, .position = {-100, 0, 100}, .intensity = 5e4F}, 0.25},
    };
    table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(cases[_i].light);
    expect_square_shadow(0, cases[_i].half);
}
END_TEST

START_TEST(a_shadow_follows_its_caster_and_goes_when_shadows_are_off)
{
    const strata_node caster = table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    expect_square_shadow(0, 0.25);
    strata_node_set_position(table.engine, caster, (strata_dvec3){-0.5, 0, 1});
    expect_square_shadow(0.5, 0.25);
    table.lighting.no_shadows = true;
    table_shoot();
    ck_assert(!is_dark(0.5, 0));
}
END_TEST

START_TEST(an_edge_is_soft)
{
    table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    table_look((strata_camera_desc){.eye = {0, 0.25, 10}, .target = {0, 0.25, 0}, .orthographic_height = 1});
    table_shoot();
    int between = 0;
    for (int row = 0; row < TABLE_SIZE; row++)
        between += table.pixels[row][32][0] > 0 && table.pixels[row][32][0] < table.pixels[0][32][0] - 1;
    ck_assert(between >= 1 && between <= 8);
}
END_TEST

START_TEST(what_a_mask_cuts_away_and_glass_cast_no_shadow)
{
    const uint8_t left_half_solid[] = {255, 255, 255, 255, 255, 255, 255, 0};
    strata_material_desc leaf = table_matte();
    leaf.textures[STRATA_TEXTURE_BASE_COLOR] = (strata_material_texture){
        .image =
            strata_image_create(table.engine, &(strata_image_desc){.width = 2, .height = 1, .rgba = left_half_solid}),
        .sampler = {.magnify = STRATA_FILTER_NEAREST}};
    const strata_node caster = table_add_square(leaf, 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    for (leaf.alpha_mode = STRATA_ALPHA_OPAQUE; leaf.alpha_mode <= STRATA_ALPHA_BLEND; leaf.alpha_mode++) {
        table_set_material(caster, leaf);
        table_shoot();
        ck_assert(is_dark(-0.125, 0) && is_dark(0.125, 0) == (leaf.alpha_mode == STRATA_ALPHA_OPAQUE));
    }
    strata_material_desc glass = strata_material_default();
    glass.transmission = 1;
    table_set_material(caster, glass);
    table_shoot();
    ck_assert(!is_dark(0, 0));
}
END_TEST

/* Its one morph target moves it half a metre along X, and all of it follows one joint. */
static strata_node add_deformable_caster(void)
{
    const float corners[4][3] = {{-0.25F, -0.25F, 0}, {0.25F, -0.25F, 0}, {-0.25F, 0.25F, 0}, {0.25F, 0.25F, 0}};
    const float shift[4][3] = {{0.5F}, {0.5F}, {0.5F}, {0.5F}}, weights[4][4] = {{1}, {1}, {1}, {1}};
    const uint8_t joints[4][4] = {{0}};
    const strata_attribute attributes[] = {
        {.name = "a_position", .components = 3, .data = corners},
        {.name = "a_joints0", .components = 4, .type = STRATA_NUMBER_UINT8, .data = joints},
        {.name = "a_weights0", .components = 4, .data = weights}};
    const strata_morph_target target = {
        .attributes = &(strata_attribute){.name = "a_position", .components = 3, .data = shift}, .attribute_count = 1};
    const strata_geometry geometry =
        strata_geometry_create(table.engine, &(strata_geometry_desc){.topology = STRATA_TOPOLOGY_TRIANGLE_STRIP,
                                                                     .vertex_count = 4,
                                                                     .attributes = attributes,
                                                                     .attribute_count = 3,
                                                                     .morph_targets = &target,
                                                                     .morph_target_count = 1});
    return strata_scene_add_mesh(table.engine, table.scene,
                                 &(strata_mesh_desc){.geometry = geometry, .position = CASTER_PLACE});
}

START_TEST(a_shadow_follows_morphs_and_skins)
{
    const strata_node caster = add_deformable_caster();
    table_add_light(SUN);
    expect_square_shadow(0, 0.25);
    strata_node_set_morph_weights(table.engine, caster, &(float){1}, 1);
    expect_square_shadow(0.5, 0.25);

    const strata_node joint = table_add_light((strata_light_desc){.color = {0, 0, 1, 1}, .direction = {0, -1, 0}});
    strata_node_set_skin(table.engine, caster, &(strata_skin_desc){.joints = &joint, .joint_count = 1});
    expect_square_shadow(0.5, 0.25);
    strata_node_set_position(table.engine, joint, (strata_dvec3){0.75, 0, 0});
    expect_square_shadow(1.25, 0.25);
}
END_TEST

/* Nothing stands between the light and the floor, so shadows must change no pixel. */
START_TEST(no_surface_shadows_itself_at_any_slope_or_scale)
{
    const double scales[] = {1, 1e-3, 1e3}, scale = scales[_i];
    table.scene = strata_scene_create(table.engine, "bare");
    table_add_square(table_matte(), (float)(40 * scale), (strata_dvec3){0, 0, 0});
    table_look(
        (strata_camera_desc){.eye = {0, -3 * scale, scale}, .up = {0, 0, 1}, .near_distance = (float)(scale / 10)});
    const strata_vec3 directions[] = {{0, 0, -1}, {1, 1, -1}, {3, -7, -1}};
    for (int i = 0; i < 9; i++) {
        const strata_vec3 d = directions[i % 3];
        const strata_light_kind kind = (strata_light_kind)(STRATA_LIGHT_DIRECTIONAL + i / 3);
        const strata_node light =
            table_add_light((strata_light_desc){.kind = kind,
                                                .direction = d,
                                                .position = {-d.x * scale, -d.y * scale, scale},
                                                .intensity = (float)(i < 3 ? 2 : 10 * scale * scale)});
        table.lighting.no_shadows = true;
        table_shoot();
        const LightTable unshadowed = table;
        table.lighting.no_shadows = false;
        table_shoot();
        ck_assert_int_gt(table_pixel(0, 0)[0], 10);
        for (size_t byte = 0; byte < sizeof table.pixels; byte++)
            if (((const uint8_t *)unshadowed.pixels)[byte] > ((const uint8_t *)table.pixels)[byte] + 1)
                ck_abort_msg("light %d leaves acne at pixel %zu", i, byte / 4);
        strata_node_destroy(table.engine, light);
    }
}
END_TEST

START_TEST(cascades_keep_a_small_near_shadow_in_a_deep_scene)
{
    table_add_square(table_matte(), 400, (strata_dvec3){0, 0, -0.01});
    table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    table_look((strata_camera_desc){.eye = {0, -2, 1}, .up = {0, 0, 1}});
    table_shoot();
    /* The middle row is y = 0, where half the picture's width is 0.93 metres. */
    ck_assert_int_eq(table.pixels[32][32][0], 0);
    ck_assert_int_gt(table.pixels[32][32 + 12][0], 200);
}
END_TEST

/* The ground beyond the view must not take the texels. */
START_TEST(a_small_shadow_is_sharp_on_ten_kilometres_of_ground)
{
    table_add_square(table_matte(), 10000, (strata_dvec3){0, 0, -0.01});
    table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    expect_square_shadow(0, 0.25);
    table_look((strata_camera_desc){.eye = {0, -2, 1}, .up = {0, 0, 1}, .far_distance = 10000});
    table_shoot();
    ck_assert_int_eq(table.pixels[32][32][0], 0);
    ck_assert_int_gt(table.pixels[32][32 + 12][0], 200);
}
END_TEST

START_TEST(a_tower_out_of_sight_does_not_coarsen_an_orthographic_shadow)
{
    table_add_square(table_matte(), 10000, (strata_dvec3){0, 0, -0.01});
    table_add_square(table_matte(), 1, (strata_dvec3){0, 3000, 500});
    table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    expect_square_shadow(0, 0.25);
}
END_TEST

/* A card of 5 mm, 2 cm from a lamp that is 2 m up, has a shadow a hundred times its size. */
START_TEST(what_is_close_to_a_lamp_casts_its_shadow_in_a_wide_scene)
{
    table_add_square(table_matte(), 10000, (strata_dvec3){0, 0, -0.01});
    table_add_square(table_matte(), 0.005F, (strata_dvec3){0, 0, 1.98});
    table_add_light((strata_light_desc){.kind = _i ? STRATA_LIGHT_SPOT : STRATA_LIGHT_POINT,
                                        .position = {0, 0, 2},
                                        .direction = {0, 0, -1},
                                        .intensity = 1e5F});
    table.lighting.exposure = 1e-4F;
    expect_square_shadow(0, 0.25);
}
END_TEST

/* Each lamp shines through another face of its cube, at a card half way to the middle of the floor. */
START_TEST(each_face_of_a_cube_finds_its_casters)
{
    const strata_dvec3 places[] = {{2, 0.5, 1}, {-2, 0.5, 1}, {0.5, 2, 1}, {0.5, -2, 1}}, lamp = places[_i];
    table_add_square(table_matte(), 0.25F, (strata_dvec3){lamp.x / 2, lamp.y / 2, lamp.z / 2});
    table_add_light((strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = lamp, .intensity = 20});
    expect_square_shadow(0, 0.25);
}
END_TEST

START_TEST(a_lamp_shines_out_of_a_bulb_that_glows_but_not_out_of_a_box)
{
    strata_material_desc shell = table_matte();
    const strata_dvec3 place = {1.5, 0, 2};
    const strata_node around =
        strata_scene_add_mesh(table.engine, table.scene,
                              &(strata_mesh_desc){.geometry = strata_geometry_create_sphere(
                                                      table.engine, &(strata_sphere_desc){.radius = 0.1F}),
                                                  .material = table_material(shell),
                                                  .position = place});
    table_add_light((strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = place, .intensity = 10});
    ck_assert_float_eq(table_measure().r, 0);
    shell.emissive = (strata_color){1, 1, 1, 1};
    table_set_material(around, shell);
    ASSERT_RADIANCE(table_measure().r, 10 / M_PI * 2 / pow(2.5, 3));
}
END_TEST

static void add_lamps_over_a_card(int count)
{
    table_add_square(table_matte(), 0.5F, (strata_dvec3){-1, 0, 1});
    for (int i = 0; i < count; i++)
        table_add_light(
            (strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = {-2, 0, 2}, .intensity = 20 / (float)count});
    table_shoot();
    /* From 2 m to the side and 2 m up, at x = 1.5: the cosine over the squared distance. */
    ASSERT_RADIANCE(table_radiance(1.5, 0).r, 20 / M_PI * 2 / pow(3.5 * 3.5 + 4, 1.5));
}

START_TEST(many_lamps_get_smaller_tiles_and_none_shines_through)
{
    add_lamps_over_a_card(50);
    ck_assert(is_dark(0, 0));
    ck_assert_int_eq(table.warning_count, 0);
}
END_TEST

START_TEST(lamps_past_the_smallest_tiles_still_shine_and_are_warned_of_once)
{
    add_lamps_over_a_card(514);
    table_shoot();
    ck_assert_int_eq(table.warning_count, 1);
    ck_assert_ptr_nonnull(strstr(table.last_warning, "2 farthest lights are drawn without shadows"));
}
END_TEST

START_TEST(moving_one_lamp_draws_only_its_own_views_again)
{
    const strata_node moved = table_add_light((strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = {0, 0, 1}});
    table_add_light((strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = {1, 0, 1}});
    strata_director_draw(table.engine);
    strata_node_set_position(table.engine, moved, (strata_dvec3){0, 1, 1});
    strata_director_draw(table.engine);
    strata_frame_stats stats;
    strata_graphics_get_stats(table.engine, &stats);
    ck_assert_uint_eq(stats.passes, 6 + 1);
}
END_TEST

START_TEST(a_line_that_moves_within_the_scene_draws_no_shadow_again)
{
    static const float ENDS[] = {0, 0, 0.2F, 0.1F, 0, 0.2F};
    const strata_attribute position = {.name = "a_position", .components = 3, .data = ENDS};
    const strata_geometry_desc desc = {
        .topology = STRATA_TOPOLOGY_LINES, .vertex_count = 2, .attributes = &position, .attribute_count = 1};
    const strata_geometry segment = strata_geometry_create(table.engine, &desc);
    const strata_node line = strata_scene_add_mesh(table.engine, table.scene, &(strata_mesh_desc){.geometry = segment});
    table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    strata_frame_stats stats;
    for (int i = 1; i <= 3; i++) {
        strata_node_set_position(table.engine, line, (strata_dvec3){0.01 * i, 0, 0});
        ck_assert_int_eq(strata_director_draw(table.engine), STRATA_OK);
        strata_graphics_get_stats(table.engine, &stats);
        ck_assert_int_eq(stats.passes == 1, i > 1);
    }
}
END_TEST

START_TEST(a_still_lit_scene_uploads_nothing_and_draws_no_shadow_again)
{
    table_add_square(table_matte(), 0.5F, CASTER_PLACE);
    table_add_light(SUN);
    for (int i = 0; i < 4; i++)
        table_add_light((strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = {i, 0, 1}, .range = 2});
    /* With one sample, no device adds passes that average frames. */
    strata_canvas_set(table.engine,
                      &(strata_canvas_desc){STRATA_CANVAS_HEADLESS, TABLE_SIZE, TABLE_SIZE, .samples = 1});
    strata_frame_stats first, second;
    strata_director_draw(table.engine);
    strata_graphics_get_stats(table.engine, &first);
    strata_director_draw(table.engine);
    strata_graphics_get_stats(table.engine, &second);
    ck_assert_uint_gt(first.draw_calls, 2);
    ck_assert_uint_eq(second.draw_calls, 2);
    ck_assert_uint_eq(second.uploaded_bytes, 0);
}
END_TEST

void shadow_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, table_begin, table_end);
    tcase_add_checked_fixture(tests, add_floor, NULL);
    tcase_add_loop_test(tests, a_shadow_lies_where_geometry_puts_it, 0, 4);
    tcase_add_test(tests, a_shadow_follows_its_caster_and_goes_when_shadows_are_off);
    tcase_add_test(tests, an_edge_is_soft);
    tcase_add_test(tests, what_a_mask_cuts_away_and_glass_cast_no_shadow);
    tcase_add_test(tests, a_shadow_follows_morphs_and_skins);
    tcase_add_loop_test(tests, no_surface_shadows_itself_at_any_slope_or_scale, 0, 3);
    tcase_add_test(tests, cascades_keep_a_small_near_shadow_in_a_deep_scene);
    tcase_add_test(tests, a_small_shadow_is_sharp_on_ten_kilometres_of_ground);
    tcase_add_test(tests, a_tower_out_of_sight_does_not_coarsen_an_orthographic_shadow);
    tcase_add_loop_test(tests, what_is_close_to_a_lamp_casts_its_shadow_in_a_wide_scene, 0, 2);
    tcase_add_loop_test(tests, each_face_of_a_cube_finds_its_casters, 0, 4);
    tcase_add_test(tests, a_lamp_shines_out_of_a_bulb_that_glows_but_not_out_of_a_box);
    tcase_add_test(tests, many_lamps_get_smaller_tiles_and_none_shines_through);
    tcase_add_test(tests, lamps_past_the_smallest_tiles_still_shine_and_are_warned_of_once);
    tcase_add_test(tests, moving_one_lamp_draws_only_its_own_views_again);
    tcase_add_test(tests, a_line_that_moves_within_the_scene_draws_no_shadow_again);
    tcase_add_test(tests, a_still_lit_scene_uploads_nothing_and_draws_no_shadow_again);
}
