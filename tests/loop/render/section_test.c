/* Sections as they are drawn. The camera is at z = 5, and sees from -2 to 2 with 16 pixels to a metre. */
#include "tests/support/gl_drawing.h"
#include "tests/support/require.h"

#include <math.h>

enum { SIDE = GL_FIXTURE_SIZE };

static const strata_color RED = {1, 0, 0, 1}, GREEN = {0, 1, 0, 1};

static strata_scene scene;
static float depths[SIDE * SIDE];

static void begin(void)
{
    scene = strata_scene_create(gl_engine, "cut");
    strata_scene_add_camera(gl_engine, scene,
                            &(strata_camera_desc){.eye = {0, 0, 5}, .orthographic_height = 4, .far_distance = 20});
    strata_graphics_set_clear_color(gl_engine, (strata_color){0, 0, 0, 1});
    assert_gl_ok(strata_director_init(gl_engine));
}

static uint32_t column_of(double x)
{
    return (uint32_t)((x + 2) * SIDE / 4);
}

static size_t index_of(double x, double y)
{
    return column_of(-y) * SIDE + column_of(x);
}

#define assert_color_at(x, y, red, green, blue) assert_pixel_near(column_of(x), column_of(-(y)), red, green, blue, 1)

static strata_node add_box(strata_color color, float side, strata_dvec3 position)
{
    const strata_material_desc paint = stage_unlit(color);
    const strata_box_desc box = {.width = side, .height = side, .depth = side};
    const strata_node node = stage_add_built_in(scene, strata_geometry_create_box(gl_engine, &box), &paint);
    assert_gl_ok(strata_node_set_position(gl_engine, node, position));
    return node;
}

static strata_section front_off(double z)
{
    return (strata_section){{{{0, 0, 1}, z}}, .plane_count = 1};
}

static void cut(strata_section section)
{
    assert_gl_ok(strata_scene_set_section(gl_engine, scene, &section));
}

static float depth_at(double x, double y)
{
    assert_gl_ok(strata_capture_depth(gl_engine, &(strata_capture_desc){.scene = scene}, depths, SIDE * SIDE));
    return depths[index_of(x, y)];
}

#define assert_depth_at(x, y, metres) ck_assert_double_eq_tol(depth_at(x, y), metres, 1e-4)

/* Clipped by the device, and then by discarding. */
START_TEST(each_pass_loses_what_is_cut_and_shows_the_cap)
{
    gl_fixture_end();
    if (_i)
        setenv("STRATA_GL_WITHOUT", "clip_planes", 1);
    gl_fixture_begin(
        &(strata_canvas_desc){.kind = STRATA_CANVAS_HEADLESS, .width = SIDE, .height = SIDE, .samples = 1});
    begin();
    const strata_node box = add_box(RED, 2, (strata_dvec3){0});
    cut((strata_section){{{{1, 0, 0}, 0.5}, {{0, 0.6, 0.8}, 0}}, .plane_count = 2});
    assert_gl_ok(
        strata_graphics_set_outline(gl_engine, &(strata_outline_desc){&box, 1, .color = GREEN, .width_pixels = 2}));
    stage_draw();
    assert_color_at(0, 0, 255, 0, 0);
    assert_color_at(0.53, 0, 0, 255, 0);
    assert_color_at(0.8, 0, 0, 0, 0);
    assert_color_at(1.03, 0, 0, 0, 0);
    assert_depth_at(0.8, 0, 0);
    assert_depth_at(0, 0.53125, 5 + 0.75 * 0.53125);

    static uint32_t ids[SIDE * SIDE];
    static float normals[SIDE * SIDE][3];
    const strata_capture_desc all = {.scene = scene};
    assert_gl_ok(strata_capture_ids(gl_engine, &all, ids, SIDE * SIDE));
    assert_gl_ok(strata_capture_normals(gl_engine, &all, normals[0], 3 * SIDE * SIDE));
    int covered = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        covered += ids[i] && ids[i] == ids[index_of(0, 0)];
    ck_assert_int_eq(covered, 24 * 32);
    ck_assert_double_eq_tol(normals[index_of(0, 0)][1], 0.6, 1e-3);
}
END_TEST

START_TEST(a_cap_takes_its_solid_s_material_and_the_inner_of_two_shows)
{
    add_box(GREEN, 1, (strata_dvec3){0});
    add_box(RED, 3, (strata_dvec3){0});
    cut((strata_section){{{{0.3, 0.2, 1}, 0}}, .plane_count = 1});
    stage_draw();
    assert_color_at(1, 0, 255, 0, 0);
    for (int x = -3; x <= 3; x++)
        assert_color_at(x / 8.0, x / 9.0, 0, 255, 0);

    strata_section painted = front_off(0);
    painted.cap_color = (strata_color){0, 0.25F, 1, 1};
    cut(painted);
    static float albedo[SIDE * SIDE][3];
    assert_gl_ok(strata_capture_albedo(gl_engine, &(strata_capture_desc){.scene = scene}, albedo[0], 3 * SIDE * SIDE));
    ck_assert_double_eq_tol(albedo[index_of(1, 0)][1], 0.25, 1e-3);
    painted.no_caps = true;
    cut(painted);
    assert_depth_at(1, 0, 6.5);
}
END_TEST

START_TEST(a_part_that_is_cut_open_shows_its_back_to_passes_and_to_the_pointer)
{
    const strata_material_desc paint = stage_unlit(RED);
    const strata_node sheet = stage_add_built_in(scene, stage_create_square("sheet"), &paint);
    assert_gl_ok(strata_node_set_rotation(gl_engine, sheet, (strata_quat){0, 1, 0, 0}));
    strata_scene_info info;
    assert_gl_ok(strata_scene_get_info(gl_engine, scene, &info));
    for (int crosses = 0, round = 0; round < 3; crosses = ++round % 2) {
        cut((strata_section){{{{1, 0, 0}, crosses ? 0.5 : 1.5}}, .plane_count = 1});
        assert_depth_at(0, 0, crosses ? 5 : 0);
        assert_depth_at(0.8, 0, 0);
        strata_hit hit;
        assert_gl_ok(strata_pick_seen(gl_engine, &(strata_pick_desc){.scene = scene}, info.camera,
                                      (strata_vec2){30, 31}, (strata_vec2){0}, &hit));
        ck_assert_int_eq(hit.found, crosses);
    }
    cut((strata_section){{{{1, 0, 0}, -1.5}}, .plane_count = 1});
    strata_explanation why;
    assert_gl_ok(strata_explain_node(gl_engine, sheet, NULL, &why));
    ck_assert_msg(why.sight == STRATA_SIGHT_CUT_AWAY && strstr(why.text, "cut away"), "%s", why.text);
}
END_TEST

START_TEST(a_cap_takes_its_instance_s_colour)
{
    const strata_node boxes = add_box((strata_color){1, 1, 1, 1}, 1, (strata_dvec3){0});
    const strata_transform places[] = {{{-1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    assert_gl_ok(strata_node_set_instances(gl_engine, boxes, places, 2));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, boxes, 0, 2, (const strata_color[]){RED, GREEN}));
    cut(front_off(0));
    stage_draw();
    assert_color_at(-1, 0, 255, 0, 0);
    assert_color_at(1, 0, 0, 255, 0);
}
END_TEST

START_TEST(caps_follow_planes_nodes_parents_and_undo)
{
    const strata_node left = add_box(RED, 1, (strata_dvec3){-1, 0, 0}),
                      right = add_box(RED, 1, (strata_dvec3){1, 0, 0});
    const strata_section section = front_off(0.25);
    assert_depth_at(-1, 0, 4.5);
    assert_gl_ok(strata_node_set_section(gl_engine, left, &section));
    assert_depth_at(-1, 0, 4.75);
    assert_depth_at(1, 0, 4.5);
    assert_gl_ok(strata_history_checkpoint(gl_engine, scene));

    assert_gl_ok(strata_node_set_parent(gl_engine, right, left, STRATA_KEEP_LOCAL));
    assert_gl_ok(strata_node_set_position(gl_engine, right, (strata_dvec3){2, 0, 0}));
    assert_depth_at(1, 0, 4.75);
    assert_gl_ok(strata_node_set_position(gl_engine, left, (strata_dvec3){-1, 0, 1}));
    assert_depth_at(1, 0, 3.75);
    assert_gl_ok(strata_node_set_scale(gl_engine, right, (strata_vec3){-1, 1, 1}));
    stage_draw();
    assert_color_at(1, 0, 255, 0, 0);
    assert_gl_ok(strata_node_set_position(gl_engine, right, (strata_dvec3){2, 0, 1}));
    assert_depth_at(1, 0, 0);
    assert_gl_ok(strata_node_destroy(gl_engine, left));
    assert_depth_at(-1, 0, 0);

    assert_gl_ok(strata_history_undo(gl_engine, scene));
    assert_depth_at(-1, 0, 4.75);
    assert_depth_at(1, 0, 4.5);
    assert_gl_ok(strata_node_set_section(gl_engine, left, NULL));
    assert_depth_at(-1, 0, 4.5);
}
END_TEST

/* A tetrahedron from z = -1 to its tip at z = 1. At z = 0 and y = -0.4 it reaches from x = -0.45 to 0.45. */
START_TEST(a_cap_follows_morphs_and_skins)
{
    static const float corners[4][3] = {{-1, -1, -1}, {1, -1, -1}, {0, 1, -1}, {0, 0, 1}}, wider[4][3] = {{-1}, {1}};
    static const float joints[4][4] = {{0}}, weights[4][4] = {{1}, {1}, {1}, {1}};
    const strata_attribute layout[] = {
        {"a_position", 3, .data = corners}, {"a_joints0", 4, .data = joints}, {"a_weights0", 4, .data = weights}};
    const strata_morph_target target = {.attributes = &(strata_attribute){"a_position", 3, .data = wider},
                                        .attribute_count = 1};
    const strata_geometry_desc solid = {.vertex_count = 4,
                                        .attributes = layout,
                                        .attribute_count = 3,
                                        .index_type = STRATA_INDEX_UINT8,
                                        .indices = (const uint8_t[]){0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3},
                                        .index_count = 12,
                                        .morph_targets = &target,
                                        .morph_target_count = 1};
    const strata_material_desc paint = stage_unlit(RED);
    const strata_node node = stage_add_built_in(scene, strata_geometry_create(gl_engine, &solid), &paint);
    cut(front_off(0));
    assert_depth_at(0.3, -0.4, 5);
    ck_assert_double_gt(depth_at(0.6, -0.4), 5.1);
    assert_gl_ok(strata_node_set_morph_weights(gl_engine, node, &(float){1}, 1));
    assert_depth_at(0.6, -0.4, 5);

    const strata_node joint = strata_scene_add_node(gl_engine, scene, NULL);
    assert_gl_ok(strata_node_set_skin(gl_engine, node, &(strata_skin_desc){&joint, .joint_count = 1}));
    assert_gl_ok(strata_node_set_position(gl_engine, joint, (strata_dvec3){1, 0, 0}));
    assert_depth_at(1.6, -0.4, 5);
    assert_gl_ok(strata_node_set_scale(gl_engine, joint, (strata_vec3){-1, 1, 1}));
    assert_depth_at(1.6, -0.4, 5);
}
END_TEST

START_TEST(a_user_s_own_glsl_is_cut_too)
{
    assert_gl_ok(strata_shader_add_glsl(gl_engine, "plain", PLACED_VERTEX, COLOR_FRAGMENT));
    assert_gl_ok(strata_director_init(gl_engine));
    stage_add(scene, strata_geometry_create_box(gl_engine, NULL), RED);
    cut((strata_section){{{{1, 0, 0}, 0}, {{0, 0, 1}, 0}}, .plane_count = 2});
    stage_draw();
    assert_color_at(-0.25, 0, 255, 0, 0);
    assert_color_at(0.25, 0, 0, 0, 0);
}
END_TEST

/* The sun shines past a box at x = -1, z = 1, onto a wall at x = 0. */
START_TEST(what_is_cut_away_casts_no_shadow)
{
    strata_material_desc paper = strata_material_default();
    paper.specular = 0;
    stage_add_built_in(scene, stage_create_square("wall"), &paper);
    const strata_box_desc size = {.width = 0.25F, .height = 1.5F, .depth = 0.25F};
    const strata_node post = stage_add_built_in(scene, strata_geometry_create_box(gl_engine, &size), &paper);
    assert_gl_ok(strata_node_set_position(gl_engine, post, (strata_dvec3){-1, 0, 1}));
    strata_scene_add_light(
        gl_engine, scene,
        &(strata_light_desc){.kind = STRATA_LIGHT_DIRECTIONAL, .direction = {1, 0, -1}, .intensity = 3});
    stage_draw();
    const Rgba lit = gl_fixture_pixel(column_of(0.8), column_of(0));
    ck_assert_int_gt(lit.g, 100);
    assert_color_at(0, 0.4, 0, 0, 0);
    assert_gl_ok(strata_node_set_section(gl_engine, post, &(strata_section){{{{0, 1, 0}, 0}}, .plane_count = 1}));
    stage_draw();
    assert_color_at(0, 0.4, lit.r, lit.g, lit.b);
    assert_color_at(0, -0.4, 0, 0, 0);
}
END_TEST

START_TEST(depths_and_rays_agree_on_many_cut_instances)
{
    strata_transform places[36];
    for (int i = 0; i < 36; i++) {
        const int row = i / 6;
        places[i] = (strata_transform){{0.6 * (i % 6) - 1.5, 0.6 * row - 1.5, 0.1 * (i % 5)},
                                       strata_quat_from_axis_angle((strata_dvec3){1, i % 3, 0.5}, 37.0 * i),
                                       {i % 4 ? 0.6F : -0.6F, 0.9F, 0.6F}};
    }
    const strata_material_desc paint = stage_unlit(RED);
    const strata_torus_desc ring = {.tube_radius = 0.3F, .segments = 9, .tube_segments = 5};
    const strata_node rings = stage_add_built_in(scene, strata_geometry_create_torus(gl_engine, &ring), &paint);
    assert_gl_ok(strata_node_set_instances(gl_engine, rings, places, 36));
    cut((strata_section){{{{0.1, 0, 1}, 0.2}, {{1, 1, 0.4}, 1.1}}, .plane_count = 2});
    for (int round = 0; round < 2; round++) {
        assert_gl_ok(strata_node_set_position(gl_engine, rings, (strata_dvec3){0, 0, 0.13 * round}));
        depth_at(0, 0);
        int capped = 0, differing = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int row = i / SIDE;
            const strata_ray ray = {{(i % SIDE + 0.5) / 16 - 2, 2 - (row + 0.5) / 16, 5}, {0, 0, -1}};
            strata_hit hit;
            require(strata_pick_nearest(gl_engine, &(strata_pick_desc){.scene = scene}, &ray, &hit) == STRATA_OK);
            capped += hit.on_cap;
            differing += fabs((hit.found ? hit.distance : 0) - depths[i]) > 0.01;
        }
        ck_assert_int_gt(capped, 500);
        ck_assert_int_le(differing, 8); /* on edges, where GL snaps corners to its grid */
    }
}
END_TEST

static strata_status draw(void)
{
    return strata_director_draw(gl_engine);
}

START_TEST(a_cap_survives_any_failed_allocation_and_a_steady_frame_makes_none)
{
    const strata_node box = add_box(RED, 1, (strata_dvec3){0});
    const strata_section section = front_off(0);
    stage_draw();
    assert_gl_ok(strata_node_set_section(gl_engine, box, &section));
    gl_fixture_sweep(draw);
    assert_color_at(0, 0, 255, 0, 0);
    size_t before = 0;
    for (int frame = 0; frame < 8; frame++) {
        before = frame == 3 ? gl_allocations.requests : before;
        assert_gl_ok(
            strata_node_set_rotation(gl_engine, box, strata_quat_from_axis_angle((strata_dvec3){1, 2, 3}, frame)));
        stage_draw();
    }
    ck_assert_uint_eq(gl_allocations.requests, before);
}
END_TEST

void section_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_checked_fixture(tests, begin, NULL);
    tcase_add_loop_test(tests, each_pass_loses_what_is_cut_and_shows_the_cap, 0, 2);
    tcase_add_test(tests, a_cap_takes_its_solid_s_material_and_the_inner_of_two_shows);
    tcase_add_test(tests, a_part_that_is_cut_open_shows_its_back_to_passes_and_to_the_pointer);
    tcase_add_test(tests, a_cap_takes_its_instance_s_colour);
    tcase_add_test(tests, caps_follow_planes_nodes_parents_and_undo);
    tcase_add_test(tests, a_cap_follows_morphs_and_skins);
    tcase_add_test(tests, a_user_s_own_glsl_is_cut_too);
    tcase_add_test(tests, what_is_cut_away_casts_no_shadow);
    tcase_add_test(tests, depths_and_rays_agree_on_many_cut_instances);
    tcase_add_test(tests, a_cap_survives_any_failed_allocation_and_a_steady_frame_makes_none);
}
