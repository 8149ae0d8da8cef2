/* Two squares that fill the stage's halves: the left is in layer 0, and the right in layer 1. */
#include "tests/support/gl_drawing.h"

static strata_scene stage;
static strata_node camera, left, right;

static strata_node add_half(double x, const strata_material_desc *look)
{
    const strata_node node = stage_add_built_in(stage, stage_create_square(NULL), look);
    assert_gl_ok(strata_node_set_transform(gl_engine, node, &(strata_transform){{x, 0, 0}, .scale = {0.5F, 1, 1}}));
    return node;
}

static void set_stage(strata_material_desc look)
{
    strata_scene_info info;
    stage = stage_create();
    assert_gl_ok(strata_scene_get_info(gl_engine, stage, &info));
    camera = info.camera;
    left = add_half(-0.5, &look);
    right = add_half(0.5, &look);
    assert_gl_ok(strata_node_set_layers(gl_engine, right, 2));
}

static void see_layers(uint32_t layers)
{
    strata_lens lens;
    assert_gl_ok(strata_node_get_camera(gl_engine, camera, &lens));
    lens.layers = layers;
    assert_gl_ok(strata_node_set_camera(gl_engine, camera, &lens));
}

/* 1 for the left, 2 for the right, or both. */
static int halves_drawn(void)
{
    stage_draw();
    return (gl_fixture_pixel(16, 32).r > 0) + 2 * (gl_fixture_pixel(48, 32).r > 0);
}

START_TEST(a_camera_draws_its_layers_through_edits_and_undo)
{
    set_stage(stage_unlit((strata_color){1, 1, 1, 1}));
    strata_transform copies[100];
    for (int i = 0; i < 100; i++)
        copies[i] = (strata_transform){.scale = {1, 1, 1}};
    assert_gl_ok(strata_node_set_instances(gl_engine, left, copies, 100));
    ck_assert_int_eq(halves_drawn(), 3);
    see_layers(2);
    ck_assert_int_eq(halves_drawn(), 2);
    ck_assert_uint_eq(stage_draw().visible, 1);
    see_layers(1 | 1U << 31);
    ck_assert_int_eq(halves_drawn(), 1);
    assert_gl_ok(strata_history_checkpoint(gl_engine, stage));
    assert_gl_ok(strata_node_set_layers(gl_engine, right, 1U << 31));
    ck_assert_int_eq(halves_drawn(), 3);
    assert_gl_ok(strata_node_set_layers(gl_engine, left, 4));
    ck_assert_int_eq(halves_drawn(), 2);
    assert_gl_ok(strata_history_undo(gl_engine, stage));
    ck_assert_int_eq(halves_drawn(), 1);

    strata_explanation why;
    assert_gl_ok(strata_explain_node(gl_engine, right, NULL, &why));
    ck_assert_int_eq(why.sight, STRATA_SIGHT_OTHER_LAYER);
    assert_gl_refused(strata_node_set_layers(gl_engine, left, 0), STRATA_ERROR_INVALID_ARGUMENT, "1 << n");
}
END_TEST

/* Each light has a channel of its own, so a half shows just the channels of the lights that reach it. */
START_TEST(each_kind_of_light_keeps_to_its_layers)
{
    set_stage(strata_material_default());
    assert_gl_ok(strata_scene_set_lighting(gl_engine, stage,
                                           &(strata_lighting){.tone_map = STRATA_TONE_MAP_NONE, .no_shadows = true}));
    static const strata_light_kind kinds[] = {STRATA_LIGHT_HEMISPHERIC, STRATA_LIGHT_DIRECTIONAL, STRATA_LIGHT_POINT};
    strata_node lights[3];
    for (int i = 0; i < 3; i++)
        lights[i] = strata_scene_add_light(
            gl_engine, stage,
            &(strata_light_desc){.kind = kinds[i],
                                 .position = {0, 0, 1},
                                 .direction = {0, 0, -1},
                                 .color = {(float)(i == 0), (float)(i == 1), (float)(i == 2), 1}});
    stage_draw();
    const Rgba all = gl_fixture_pixel(16, 32);
    ck_assert(all.r > 50 && all.g > 50 && all.b > 50);
    for (int kept = 0; kept < 3; kept++) {
        for (int i = 0; i < 3; i++) {
            strata_light light;
            assert_gl_ok(strata_node_get_light(gl_engine, lights[i], &light));
            light.layers = i == kept ? 1 : 2;
            assert_gl_ok(strata_node_set_light(gl_engine, lights[i], &light));
        }
        stage_draw();
        assert_pixel_near(16, 32, kept == 0 ? all.r : 0, kept == 1 ? all.g : 0, kept == 2 ? all.b : 0, 1);
        assert_pixel_near(47, 32, kept == 0 ? 0 : all.r, kept == 1 ? 0 : all.g, kept == 2 ? 0 : all.b, 1);
    }
}
END_TEST

/* At 45 degrees, a square that is 2 m nearer and 2 m to the right shades the left half. */
START_TEST(what_a_camera_does_not_see_casts_no_shadow_in_its_picture)
{
    set_stage(strata_material_default());
    assert_gl_ok(strata_node_set_position(gl_engine, right, (strata_dvec3){1.5, 0, 2}));
    strata_scene_add_light(gl_engine, stage,
                           &(strata_light_desc){.kind = STRATA_LIGHT_DIRECTIONAL, .direction = {-1, 0, -1}});
    ck_assert_int_eq(halves_drawn(), 0);
    see_layers(1);
    ck_assert_int_eq(halves_drawn(), 1);
}
END_TEST

static bool is_picked(uint32_t layers, float x)
{
    const strata_pick_desc desc = {stage, .layers = layers};
    const strata_vec2 at = {x, 32};
    strata_hit hit;
    size_t count;
    assert_gl_ok(strata_pick_seen(gl_engine, &desc, camera, at, (strata_vec2){0}, &hit));
    assert_gl_ok(strata_pick_nodes(
        gl_engine, &desc, &(strata_pick_region){.camera = camera, .from = at, .to = {x + 1, 33}}, NULL, 0, &count));
    ck_assert_uint_eq(count, hit.found);
    return hit.found;
}

START_TEST(a_pick_keeps_to_its_layers_and_through_a_camera_to_that_ones_too)
{
    set_stage(stage_unlit((strata_color){1, 1, 1, 1}));
    ck_assert(is_picked(0, 16) && is_picked(0, 48) && !is_picked(2, 16) && is_picked(2, 48));
    see_layers(1);
    ck_assert(is_picked(0, 16) && !is_picked(0, 48) && !is_picked(2, 16) && !is_picked(2, 48));
}
END_TEST

START_TEST(layers_reach_all_that_is_below_a_node_then_and_no_later_child)
{
    set_stage(stage_unlit((strata_color){1, 1, 1, 1}));
    assert_gl_ok(strata_node_set_parent(gl_engine, right, left, STRATA_KEEP_WORLD));
    assert_gl_ok(strata_node_set_layers(gl_engine, left, 12));
    strata_node_info below, later;
    assert_gl_ok(strata_node_get_info(gl_engine, strata_node_clone(gl_engine, right, (strata_node){0}), &below));
    assert_gl_ok(strata_node_get_info(
        gl_engine, strata_scene_add_node(gl_engine, stage, &(strata_node_desc){.parent = left}), &later));
    ck_assert(below.layers == 12 && later.layers == 1);
}
END_TEST

void node_layers_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, a_camera_draws_its_layers_through_edits_and_undo);
    tcase_add_test(tests, each_kind_of_light_keeps_to_its_layers);
    tcase_add_test(tests, what_a_camera_does_not_see_casts_no_shadow_in_its_picture);
    tcase_add_test(tests, a_pick_keeps_to_its_layers_and_through_a_camera_to_that_ones_too);
    tcase_add_test(tests, layers_reach_all_that_is_below_a_node_then_and_no_later_child);
}
