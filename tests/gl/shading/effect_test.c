/* Post-processing, on the light table, whose canvas is multisampled. */
#include "tests/gl/shading/light_table.h"

#include <stdlib.h>
#include <string.h>

static const char SAME[] = "vec4 effect(vec2 uv) { return scene_color(uv); }";
static const char SCALE[] =
    "uniform float u_by; vec4 effect(vec2 uv) { return scene_color(uv) * vec4(vec3(u_by), 1.0); }";
static const char INVERT[] = "vec4 effect(vec2 uv) { return vec4(1.0 - scene_color(uv).rgb, 1.0); }";

static strata_material add_scale(float by, bool before_tone_map)
{
    const strata_material effect = strata_scene_add_effect(
        table.engine, table.scene, &(strata_effect_desc){"scale", SCALE, .before_tone_map = before_tone_map});
    strata_material_set_floats(table.engine, effect, "u_by", &by, 1);
    return effect;
}

static strata_material add_effect(const char *name, const char *source)
{
    return strata_scene_add_effect(table.engine, table.scene, &(strata_effect_desc){name, .source = source});
}

static strata_material_desc glowing(float strength)
{
    strata_material_desc desc = table_matte();
    desc.emissive = (strata_color){1, 1, 1, 1};
    desc.emissive_strength = strength;
    return desc;
}

static void expect_pixel(const uint8_t *pixel, int r, int g, int b)
{
    ck_assert_msg(abs(pixel[0] - r) <= 1 && abs(pixel[1] - g) <= 1 && abs(pixel[2] - b) <= 1,
                  "%d %d %d is not %d %d %d", pixel[0], pixel[1], pixel[2], r, g, b);
}

static void expect_refusal(strata_status status, const char *words)
{
    ck_assert_int_eq(strata_engine_status(table.engine), status);
    ck_assert_msg(strstr(strata_engine_status_message(table.engine), words), "%s",
                  strata_engine_status_message(table.engine));
    strata_engine_clear_status(table.engine);
}

static bool lacks_half_floats(void)
{
    strata_device_info device;
    strata_canvas_get_device(table.engine, &device);
    return !device.half_float_targets;
}

START_TEST(effects_run_in_their_order_on_the_scene_and_on_what_lies_under_it)
{
    table_add_square(table_unlit((strata_color){1, 0, 0, 1}), 1, (strata_dvec3){0, 1, 0});
    strata_graphics_set_clear_color(table.engine, (strata_color){0, 0, 0.4F, 1});
    const strata_material effects[] = {add_effect("invert", INVERT), add_scale(0.5F, false)};
    table_shoot();
    expect_pixel(table_pixel(0, 1), 0, 128, 128);
    expect_pixel(table_pixel(0, -1), 128, 128, 77);
    strata_scene_set_effects(table.engine, table.scene, (strata_material[]){effects[1], effects[0], effects[1]}, 3);
    table_shoot();
    expect_pixel(table_pixel(0, 1), 64, 128, 128);
    strata_scene_set_effects(table.engine, table.scene, NULL, 0);
    table_shoot();
    expect_pixel(table_pixel(0, 1), 255, 0, 0);
}
END_TEST

/* A radiance of 2 is exposed to 4, and would show as white. An eighth of that white is 32 of 255. The table gives
 * radiance as it was before exposure. */
START_TEST(before_the_tone_map_it_has_the_light_that_is_brighter_than_white)
{
    table_add_square(glowing(2), 1, (strata_dvec3){0, 0, 0});
    strata_material_desc veil = glowing(2);
    veil.base_color.a = 0.5F;
    veil.alpha_mode = STRATA_ALPHA_BLEND;
    table_add_square(veil, 1, (strata_dvec3){1.25, 0, 0});
    table_add_square(veil, 1, (strata_dvec3){1.25, 0, 1});
    table.lighting.exposure = 2;
    add_scale(0.125F, false);
    table_shoot();
    expect_pixel(table_pixel(0, 0), 32, 32, 32);
    strata_scene_set_effects(table.engine, table.scene, NULL, 0);
    add_scale(0.125F, true);
    if (lacks_half_floats()) {
        strata_director_draw(table.engine);
        expect_refusal(STRATA_ERROR_UNSUPPORTED, "half floats");
        return;
    }
    ASSERT_RADIANCE(table_measure().r, 2.0 / 8);
    ASSERT_RADIANCE(table_radiance(1.25, 0).r, 0.75 * 2 / 8);
    table.lighting.tone_map = STRATA_TONE_MAP_NEUTRAL;
    ASSERT_RADIANCE(table_measure().r, (4.0 / 8 - 0.04) / 2);
}
END_TEST

START_TEST(it_reads_depths_normals_and_places)
{
    if (lacks_half_floats())
        return;
    const strata_node square = table_add_square(table_matte(), 2, (strata_dvec3){1, 0.5, 2});
    strata_node_set_rotation(table.engine, square,
                             (strata_quat){0, sqrtf(0.1F), 0, sqrtf(0.9F)}); /* to (0.6, 0, 0.8) */
    add_effect("data", "vec4 effect(vec2 uv) { return vec4(scene_depth(uv) / 10.0, scene_normal(uv).xz, 1.0); }");
    table_shoot();
    expect_pixel(table_pixel(1, 0.5), 204, 153, 204);
    expect_pixel(table_pixel(-1, 0), 255, 0, 0);

    strata_shader_add_effect(table.engine, "data",
                             "vec4 effect(vec2 uv) { return vec4(scene_position(uv) / 2.5, 1.0); }");
    table_shoot();
    expect_pixel(table_pixel(1, 1), 102, 102, 204);
    table_look((strata_camera_desc){.eye = {4, 0.5, 6}, .target = {1, 0.5, 2}});
    table_shoot();
    expect_pixel(table_pixel(0, 0), 102, 51, 204);
}
END_TEST

/* The square's edge runs through the middle of a pixel, which must be half white however the white came about: from a
 * test of depth, from light far brighter than white, or from the picture's own samples. */
START_TEST(edges_stay_anti_aliased)
{
    static const strata_effect_desc EFFECTS[] = {
        {"near", .source = "vec4 effect(vec2 uv) { return vec4(vec3(scene_depth(uv) < 20.0), 1.0); }"},
        {"same", SAME, .before_tone_map = true},
        {"same", .source = SAME}};
    if (EFFECTS[_i].before_tone_map && lacks_half_floats())
        return;
    table_add_square(glowing(100), 2, (strata_dvec3){0, 0, 0});
    strata_scene_add_effect(table.engine, table.scene, &EFFECTS[_i]);
    strata_scene_set_lighting(table.engine, table.scene, &table.lighting);
    strata_capture_color(table.engine, &(strata_capture_desc){.scene = table.scene, .samples = 4},
                         (uint8_t *)table.pixels, sizeof table.pixels);
    expect_pixel(table_pixel(0.9375, 0), 255, 255, 255);
    expect_pixel(table_pixel(1, 0), 128, 128, 128);
    expect_pixel(table_pixel(1.0625, 0), 0, 0, 0);
}
END_TEST

/* The outline is green and the refined square red, before they are inverted. */
START_TEST(it_follows_refinement_and_outlines_and_a_steady_frame_uploads_nothing)
{
    const strata_node square =
        table_add_square(table_unlit((strata_color){1, 0, 0, 1}), 1.05F, (strata_dvec3){0, 0, 0});
    strata_graphics_set_outline(table.engine, &(strata_outline_desc){&square, 1, {0, 1, 0, 1}, 4});
    add_effect("invert", INVERT);
    table.lighting.refine_frames = 3;
    table_shoot();
    expect_pixel(table_pixel(0, 0), 0, 255, 255);
    expect_pixel(table_pixel(0.625, 0), 255, 0, 255);
    /* A device with no multisampling refines for four frames, one for each of the canvas's samples. */
    for (int frame = 0; frame < 4 + 3; frame++)
        strata_director_draw(table.engine);
    strata_frame_stats stats;
    strata_graphics_get_stats(table.engine, &stats);
    ck_assert(stats.refine_frames_left == 0 && stats.uploaded_bytes == 0);
    strata_canvas_read_pixels(table.engine, (uint8_t *)table.pixels, sizeof table.pixels);
    expect_pixel(table_pixel(0, 0), 0, 255, 255);
    expect_pixel(table_pixel(0.625, 0), 255, 0, 255);
}
END_TEST

START_TEST(tiles_do_not_show)
{
    table_add_square(table_unlit((strata_color){1, 0, 0, 1}), 1.3F, (strata_dvec3){0.3, 0.1, 0});
    strata_scene_add_effect(table.engine, table.scene,
                            &(strata_effect_desc){"shift",
                                                  "vec4 effect(vec2 uv) {\n"
                                                  "    vec2 at = uv + vec2(9.0, -9.0) / scene_size();\n"
                                                  "    return vec4(scene_color(at).r, 5.0 / scene_depth(at),\n"
                                                  "                uv.x * gl_FragCoord.y / scene_size().y, 1.0);\n"
                                                  "}",
                                                  .radius_pixels = 9});
    table_shoot();
    expect_pixel(table_pixel(0, 1), 255, 128, 95); /* 255 x 32.5 / 65 x 48.5 / 65 */
    ck_assert_int_le(table_difference_in_tiles(), 1);
}
END_TEST

START_TEST(each_view_is_processed_in_its_own_area_and_keeps_its_depth)
{
    table_add_square(table_unlit((strata_color){1, 0, 0, 1}), 1, (strata_dvec3){0, 0, 0});
    add_effect("invert", INVERT);
    const strata_view_desc view = {table.scene, .viewport = {0.6F, 0, 0.4F, 0.4F}};
    strata_graphics_set_views(table.engine, &view, 1);
    strata_debug_draw_line(table.engine, table.scene, (strata_dvec3){-2, 0, -1}, (strata_dvec3){2, 0, -1},
                           &(strata_debug_style){.color = {0, 0, 1, 1}});
    strata_director_draw(table.engine);
    strata_canvas_read_pixels(table.engine, (uint8_t *)table.pixels, sizeof table.pixels);
    expect_pixel(table.pixels[2][41], 255, 255, 255);
    expect_pixel(table.pixels[2][36], 0, 0, 0);
    expect_pixel(table.pixels[28][52], 0, 0, 0);
    expect_pixel(table.pixels[12][52], 0, 255, 255);
    expect_pixel(table.pixels[13][52], 0, 255, 255);
    ck_assert_int_lt(table.pixels[12][43][0] + table.pixels[13][43][0], 400);
}
END_TEST

START_TEST(effects_and_their_uniforms_are_read_back_and_undone)
{
    table_add_square(table_unlit((strata_color){1, 1, 1, 1}), 1, (strata_dvec3){0, 0, 0});
    const strata_material effect = add_scale(0.2F, false);
    strata_scene_set_lighting(table.engine, table.scene, &table.lighting);
    const strata_snapshot snapshot = strata_snapshot_create(table.engine, table.scene);
    strata_material_set_floats(table.engine, effect, "u_by", &(float){0.8F}, 1);
    strata_scene_set_effects(table.engine, table.scene, NULL, 0);
    strata_material_release(table.engine, effect);
    table_shoot();
    strata_snapshot_restore(table.engine, snapshot);
    table_shoot();
    expect_pixel(table_pixel(0, 0), 51, 51, 51);

    strata_material listed;
    strata_effect_desc desc;
    size_t count;
    strata_scene_list_effects(table.engine, table.scene, &listed, 1, &count);
    strata_material_get_effect(table.engine, listed, &desc);
    ck_assert(count == 1 && listed.id == effect.id && strcmp(desc.source, SCALE) == 0 && !desc.before_tone_map);
}
END_TEST

START_TEST(a_mistake_is_named_and_changes_nothing)
{
    const strata_material effect = add_effect("invert", INVERT), paint = table_material(table_matte());
    add_effect("broken", "vec4 effect(vec2 uv)\n{\n    return oops;\n}");
    expect_refusal(STRATA_ERROR_SHADER, "'broken': fragment stage, line 3: return oops;");
    strata_shader_add_effect(table.engine, "invert", "void main() {}");
    expect_refusal(STRATA_ERROR_SHADER, "define vec4 effect(vec2 uv)");
    add_effect("invert", SAME);
    expect_refusal(STRATA_ERROR_INVALID_ARGUMENT, "strata_shader_add_effect");
    strata_scene_set_effects(table.engine, table.scene, &paint, 1);
    expect_refusal(STRATA_ERROR_INVALID_ARGUMENT, "no effect");
    strata_node_set_material(table.engine, table_add_square(table_matte(), 1, (strata_dvec3){0, 0, 0}), 0, effect);
    expect_refusal(STRATA_ERROR_INVALID_ARGUMENT, "shades no mesh");
    table_shoot();
    expect_pixel(table_pixel(0, 0), 255, 255, 255);
}
END_TEST

typedef struct {
    char bytes[8192];
    size_t size;
} File;

static bool append(const void *bytes, size_t size, void *user)
{
    File *file = user;
    ck_assert_uint_le(file->size + size, sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

static void save_and_open(bool allow_shaders)
{
    File file = {0};
    strata_scene_export(table.engine, table.scene, &(strata_export_desc){.write = append, .user = &file});
    strata_scene_destroy(table.engine, table.scene);
    table.scene = strata_scene_create(table.engine, "opened");
    strata_asset_import(
        table.engine, table.scene,
        &(strata_read_desc){
            .bytes = file.bytes, .size = file.size, .allow_shaders = allow_shaders, .allow_missing = true});
}

START_TEST(effects_are_saved_even_by_one_who_does_not_let_them_run)
{
    add_effect("invert", INVERT);
    add_scale(0.4F, false);
    save_and_open(false);
    table_shoot();
    expect_pixel(table_pixel(0, 0), 0, 0, 0);
    save_and_open(true);
    table_shoot();
    expect_pixel(table_pixel(0, 0), 102, 102, 102);
}
END_TEST

void effect_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, table_begin, table_end);
    tcase_add_test(tests, effects_run_in_their_order_on_the_scene_and_on_what_lies_under_it);
    tcase_add_test(tests, before_the_tone_map_it_has_the_light_that_is_brighter_than_white);
    tcase_add_test(tests, it_reads_depths_normals_and_places);
    tcase_add_loop_test(tests, edges_stay_anti_aliased, 0, 3);
    tcase_add_test(tests, it_follows_refinement_and_outlines_and_a_steady_frame_uploads_nothing);
    tcase_add_test(tests, tiles_do_not_show);
    tcase_add_test(tests, each_view_is_processed_in_its_own_area_and_keeps_its_depth);
    tcase_add_test(tests, effects_and_their_uniforms_are_read_back_and_undone);
    tcase_add_test(tests, a_mistake_is_named_and_changes_nothing);
    tcase_add_test(tests, effects_are_saved_even_by_one_who_does_not_let_them_run);
}
