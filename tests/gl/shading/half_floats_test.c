/* What needs targets of half floats. Each test runs with them, and then on a device that has none. */
#include "tests/gl/shading/light_table.h"

#include <stdlib.h>
#include <string.h>

static void begin(bool without)
{
    setenv("STRATA_GL_WITHOUT", without ? "half_targets" : "", true);
    table_begin();
}

static void add_lamp(float strength, float size, double z)
{
    strata_material_desc lamp = table_matte();
    lamp.base_color = (strata_color){0, 0, 0, 1};
    lamp.emissive = (strata_color){1, 1, 1, 1};
    lamp.emissive_strength = strength;
    table_add_square(lamp, size, (strata_dvec3){0, 0, z});
}

START_TEST(a_lamp_glows_or_else_only_shows)
{
    begin(_i);
    add_lamp(20, 0.5625F, 0);
    table.lighting.bloom = 1;
    table_shoot();
    ck_assert_int_eq(table_pixel(0, 0)[0], 255);
    ck_assert_int_eq(table_pixel(0.375, 0)[0] > 0, !_i);
    table_end();
}
END_TEST

START_TEST(glass_dims_all_of_a_bright_light_or_else_white)
{
    begin(_i);
    add_lamp(3, 4, -1);
    strata_material_desc glass = table_matte();
    glass.base_color = (strata_color){0.25F, 0.25F, 0.25F, 1};
    glass.roughness = 0;
    glass.transmission = 1;
    table_add_square(glass, 2, (strata_dvec3){0, 0, 0});
    ASSERT_RADIANCE(table_measure().g, 0.25 * (_i ? 1 : 3));
    table_end();
}
END_TEST

/* Four red layers lie before two green ones, and each covers a fifth. Blending is of the display's numbers. */
START_TEST(deep_layers_have_their_own_colour_or_else_that_of_the_nearest_four)
{
    begin(_i);
    for (int i = 0; i < 6; i++) {
        strata_material_desc pane = table_unlit((strata_color){i < 4 ? 1 : 0, i < 4 ? 0 : 1, 0, 0.2F});
        pane.alpha_mode = STRATA_ALPHA_BLEND;
        table_add_square(pane, 2, (strata_dvec3){0, 0, -i});
    }
    table_shoot();
    ck_assert_double_eq_tol(table_pixel(0, 0)[0], 255 * (1 - pow(0.8, _i ? 6 : 4)), 3);
    ck_assert_double_eq_tol(table_pixel(0, 0)[1], _i ? 0 : 255 * (pow(0.8, 4) - pow(0.8, 6)), 3);
    table_end();
}
END_TEST

START_TEST(an_effect_has_the_light_before_the_tone_map_or_else_is_refused_with_the_cure)
{
    begin(_i);
    add_lamp(4, 2, 0);
    const char *dim = "vec4 effect(vec2 uv) { return scene_color(uv) * vec4(vec3(0.125), 1.0); }";
    strata_scene_add_effect(table.engine, table.scene, &(strata_effect_desc){"dim", dim, .before_tone_map = true});
    if (_i) {
        ck_assert_int_eq(strata_director_draw(table.engine), STRATA_ERROR_UNSUPPORTED);
        ck_assert_ptr_nonnull(strstr(strata_engine_status_message(table.engine), "run it after the tone map"));
        strata_engine_clear_status(table.engine);
    } else {
        ASSERT_RADIANCE(table_measure().g, 0.5);
    }
    table_end();
}
END_TEST

void half_floats_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_lamp_glows_or_else_only_shows, 0, 2);
    tcase_add_loop_test(tests, glass_dims_all_of_a_bright_light_or_else_white, 0, 2);
    tcase_add_loop_test(tests, deep_layers_have_their_own_colour_or_else_that_of_the_nearest_four, 0, 2);
    tcase_add_loop_test(tests, an_effect_has_the_light_before_the_tone_map_or_else_is_refused_with_the_cure, 0, 2);
}
