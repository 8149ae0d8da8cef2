/* The life of hooks: errors, reloads and names. tests/gl/shading/user_shading_test.c holds what they draw. */
#include "tests/support/gl_drawing.h"

static const char GREEN[] = "uniform float u_green;\nvoid surface(inout Surface s) { s.base_color.g = u_green; }";

static strata_material material;
static strata_scene stage;

static void add_green_square(void)
{
    stage = stage_create();
    assert_gl_ok(strata_shader_add_hooks(gl_engine, "tint", GREEN));
    strata_material_desc desc = stage_unlit((strata_color){0, 0, 0, 1});
    desc.hooks = "tint";
    desc.margin = 2;
    material = strata_material_create(gl_engine, &desc);
    assert_gl_ok(strata_material_set_floats(gl_engine, material, "u_green", &(float){1}, 1));
    strata_scene_add_mesh(gl_engine, stage,
                          &(strata_mesh_desc){.geometry = stage_create_square(NULL), .material = material});
}

START_TEST(an_error_gives_the_user_s_line_and_keeps_the_last_good_hooks)
{
    static const char *const BROKEN[][2] = {
        {"void surface(inout Surface s)\n{\n}\n/* one\ntwo */ void vertex(inout Vertex v) {\n  v.position = oops;\n}",
         "'tint': vertex stage, line 6: v.position = oops;"},
        {"\xEF\xBB\xBF#version 330 core\r\nvoid vertex(inout Vertex v)\r\n{\r\n}\r\nfloat f() { return oops; }\r\n"
         "void surface(inout Surface s) { s.metallic = f(); }",
         "'tint': fragment stage, line 5: float f()"},
        {"float f() { return 1.0;\nvoid vertex(inout Vertex v) {}", "line 2"},
        {"void vertx(inout Vertex v) {}", "has no hook: define void vertex"},
        {"void vertex(inout Surface s) {}", "line 1"},
        {"", "has no hook"}};
    add_green_square();
    for (size_t i = 0; i < sizeof BROKEN / sizeof *BROKEN; i++) {
        assert_gl_refused(strata_shader_add_hooks(gl_engine, "tint", BROKEN[i][0]), STRATA_ERROR_SHADER, BROKEN[i][1]);
        ck_assert_ptr_null(strstr(strata_engine_last_error(gl_engine), "strata_user"));
    }
    stage_draw();
    assert_pixel(5, 5, 0, 255, 0);
    strata_shader_sources sources;
    assert_gl_ok(strata_shader_get(gl_engine, "tint", &sources));
    ck_assert(strcmp(sources.hooks, GREEN) == 0 && !sources.vertex);
}
END_TEST

START_TEST(a_reload_shows_at_once_frees_the_old_programs_and_forgives_a_lost_uniform)
{
    add_green_square();
    stage_draw();
    const size_t programs = gl_fixture_count(STRATA_OBJECT_PROGRAM, NULL);
    assert_gl_ok(strata_shader_add_hooks(gl_engine, "tint", "void surface(inout Surface s) { s.base_color.b = 1.0; }"));
    stage_draw();
    assert_pixel(5, 5, 0, 0, 255);
    ck_assert_uint_eq(gl_fixture_count(STRATA_OBJECT_PROGRAM, NULL), programs);
    ck_assert_ptr_nonnull(strstr(gl_fixture_warnings(), "no uniform called 'u_green'"));
}
END_TEST

START_TEST(a_name_of_the_user_s_clashes_with_none_of_the_engine_s)
{
    static const char SOURCE[] = "#define HAS_NORMALS 1.0\n"
                                 "#define TWICE(x) \\\n    twice(x)\n"
                                 "const float PI = 0.25, line = 0.0, x = 0.0;\n"
                                 "struct Light { float view, PI; } view;\n"
                                 "uniform float roughness; varying vec3 v_position;\n"
                                 "float twice(float a);\n"
                                 "vec2[1] saturate() { return vec2[1](vec2(TWICE(PI))); }\n"
                                 "float twice(float a) { return 2.0 * a; }\n"
                                 "void vertex(inout Vertex v) { v_position = vec3(0.5 + x + line); }\n"
                                 "void surface(inout Surface s) {\n"
                                 "    view.PI = saturate()[0].x;\n"
                                 "    s.roughness = roughness;\n"
                                 "    s.base_color.r = HAS_NORMALS * (view.PI + v_position.x);\n"
                                 "}\n";
    add_green_square();
    assert_gl_ok(strata_shader_add_hooks(gl_engine, "tint", SOURCE));
    assert_gl_ok(strata_material_set_floats(gl_engine, material, "roughness", &(float){1}, 1));
    stage_draw();
    assert_pixel(5, 5, 255, 0, 0);
}
END_TEST

START_TEST(hooks_and_their_uniforms_are_read_back_and_undone)
{
    add_green_square();
    const strata_snapshot snapshot = strata_snapshot_create(gl_engine, stage);
    const strata_material_desc plain = stage_unlit((strata_color){1, 0, 0, 1});
    assert_gl_ok(strata_material_set(gl_engine, material, &plain));
    stage_draw();
    assert_pixel(5, 5, 255, 0, 0);
    assert_gl_ok(strata_snapshot_restore(gl_engine, snapshot));
    stage_draw();
    assert_pixel(5, 5, 0, 255, 0);

    strata_material_desc desc;
    strata_uniform uniform;
    size_t count;
    assert_gl_ok(strata_material_get(gl_engine, material, &desc));
    ck_assert(strcmp(desc.hooks, "tint") == 0 && desc.margin == 2);
    assert_gl_ok(strata_material_set(gl_engine, material, &desc));
    assert_gl_ok(strata_material_list_uniforms(gl_engine, material, &uniform, 1, &count));
    ck_assert(count == 1 && strcmp(uniform.name, "u_green") == 0 && uniform.count == 1 && *uniform.floats == 1);
}
END_TEST

START_TEST(each_kind_of_shader_is_refused_in_the_place_of_another)
{
    add_green_square();
    strata_material_desc desc = strata_material_default();
    desc.hooks = "plain";
    assert_gl_not_made(strata_material_create(gl_engine, &desc), "strata_shader_add_hooks");
    assert_gl_not_made(strata_material_create_glsl(gl_engine, &(strata_glsl_material_desc){.shader = "tint"}),
                       "'tint' is hooks");
    assert_gl_refused(strata_shader_add_hooks(gl_engine, "plain", GREEN), STRATA_ERROR_INVALID_ARGUMENT, "remove it");
}
END_TEST

START_TEST(the_time_is_the_engine_s_until_the_material_sets_it_and_a_steady_frame_allocates_nothing)
{
    add_green_square();
    assert_gl_ok(strata_shader_add_hooks(gl_engine, "tint",
                                         "uniform float u_time, u_green;\n"
                                         "void surface(inout Surface s) { s.base_color.rg = vec2(u_time, u_green); }"));
    assert_gl_ok(strata_shader_set_time(gl_engine, -1));
    stage_draw();
    assert_gl_ok(strata_material_set_floats(gl_engine, material, "u_green", &(float){1}, 1));
    stage_draw();
    assert_pixel(5, 5, 0, 255, 0);
    const size_t before = gl_allocations.requests;
    assert_gl_ok(strata_director_update(gl_engine, 2));
    double seconds;
    assert_gl_ok(strata_shader_get_time(gl_engine, &seconds));
    ck_assert_double_eq(seconds, -1 + 2);
    assert_gl_ok(strata_material_set_floats(gl_engine, material, "u_green", &(float){0}, 1));
    ck_assert_uint_eq(stage_draw().uploaded_bytes, 0);
    ck_assert_uint_eq(gl_allocations.requests, before);
    assert_pixel(5, 5, 255, 0, 0);
    assert_gl_ok(strata_material_set_floats(gl_engine, material, "u_time", &(float){0}, 1));
    stage_draw();
    assert_pixel(5, 5, 0, 0, 0);
}
END_TEST

static strata_status reload_and_draw(void)
{
    const strata_status status = strata_shader_add_hooks(gl_engine, "tint", GREEN);
    return status == STRATA_OK ? strata_director_draw(gl_engine) : status;
}

START_TEST(any_allocation_of_a_reload_may_fail)
{
    add_green_square();
    stage_draw();
    gl_fixture_sweep(reload_and_draw);
    assert_pixel(5, 5, 0, 255, 0);
}
END_TEST

static strata_status add_effect_and_draw(void)
{
    static const strata_effect_desc SWAP = {"swap", .source = "vec4 effect(vec2 uv) { return scene_color(uv).grba; }"};
    size_t count;
    assert_gl_ok(strata_scene_list_effects(gl_engine, stage, NULL, 0, &count));
    if (!count && strata_scene_add_effect(gl_engine, stage, &SWAP).id == STRATA_INVALID_ID)
        return STRATA_ERROR_OUT_OF_MEMORY;
    return strata_director_draw(gl_engine);
}

START_TEST(any_allocation_of_an_effect_may_fail_and_its_steady_frame_has_none)
{
    add_green_square();
    stage_draw();
    gl_fixture_sweep(add_effect_and_draw);
    stage_draw();
    const size_t before = gl_allocations.requests;
    stage_draw();
    ck_assert_uint_eq(gl_allocations.requests, before);
    assert_pixel(5, 5, 255, 0, 0);
}
END_TEST

void hooks_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, an_error_gives_the_user_s_line_and_keeps_the_last_good_hooks);
    tcase_add_test(tests, a_reload_shows_at_once_frees_the_old_programs_and_forgives_a_lost_uniform);
    tcase_add_test(tests, a_name_of_the_user_s_clashes_with_none_of_the_engine_s);
    tcase_add_test(tests, hooks_and_their_uniforms_are_read_back_and_undone);
    tcase_add_test(tests, each_kind_of_shader_is_refused_in_the_place_of_another);
    tcase_add_test(tests, the_time_is_the_engine_s_until_the_material_sets_it_and_a_steady_frame_allocates_nothing);
    tcase_add_test(tests, any_allocation_of_a_reload_may_fail);
    tcase_add_test(tests, any_allocation_of_an_effect_may_fail_and_its_steady_frame_has_none);
}
