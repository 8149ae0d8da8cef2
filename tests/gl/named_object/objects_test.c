#include "api_layer/library/api_boundary.h"
#include "domain_layer/gl/context/context_service.h"
#include "domain_layer/gl/named_object/device_entity.h"
#include "infrastructure_layer/external/opengl/gl_table.h"
#include "tests/support/gl_drawing.h"

static const strata_target CANVAS = {0};
static const float CORNERS[] = {-1, -1, 0, -1, -1, 1, 0, 1};
static const char SHIFTED[] =
    "#version 330 core\nin vec2 a_corner; void main() { gl_Position = vec4(a_corner, 0, 1); }";

static strata_buffer create_corners(const char *name)
{
    return strata_buffer_create(gl_engine, &(strata_buffer_desc){name, CORNERS, .size = sizeof CORNERS});
}

/* It covers the left half, in green. */
static strata_vertex_array_desc describe_half(const strata_buffer_attribute *layout, const uint8_t indices[6])
{
    const strata_program program =
        strata_program_create(gl_engine, &(strata_program_desc){"shifted", SHIFTED, COLOR_FRAGMENT});
    assert_gl_ok(strata_program_set_floats(gl_engine, program, "u_color0", (float[]){0, 1, 0, 1}, 4));
    return (strata_vertex_array_desc){
        "half", program, layout, 1,
        strata_buffer_create(gl_engine, &(strata_buffer_desc){"order", indices, 6, .index_type = STRATA_INDEX_UINT8})};
}

START_TEST(a_miss_lists_the_names_that_exist_closest_first)
{
    create_corners("something else");
    const strata_buffer corners = create_corners("corners");
    ck_assert_uint_eq(strata_buffer_find(gl_engine, "corners").id, corners.id);
    assert_gl_not_made(strata_buffer_find(gl_engine, "corner"), "those that exist: 'corners', 'something else'");
    assert_gl_not_made(strata_program_find(gl_engine, "corners"),
                       "no program is called 'corners'; those that exist: none");
}
END_TEST

START_TEST(a_draw_binds_by_name_and_objects_are_listed_with_their_sizes)
{
    const strata_buffer_attribute layout = {"a_corner", create_corners("corners"), .components = 2};
    const strata_vertex_array_desc half = describe_half(&layout, (uint8_t[]){0, 1, 2, 2, 1, 3});
    assert_gl_ok(
        strata_gl_draw(gl_engine, &(strata_draw_desc){.vertex_array = strata_vertex_array_create(gl_engine, &half)}));
    strata_bindings bound;
    assert_gl_ok(strata_gl_get_bindings(gl_engine, &bound));
    ck_assert(!strcmp(bound.target, "canvas") && !strcmp(bound.program, "shifted") &&
              !strcmp(bound.vertex_array, "half"));
    ck_assert(!strcmp(bound.vertex_buffer, "corners") && !strcmp(bound.index_buffer, "order") && !bound.textures[0]);
    assert_pixel(31, 5, 0, 255, 0);
    assert_pixel(32, 5, 0, 0, 0);

    assert_gl_ok(strata_buffer_write(gl_engine, layout.buffer, 6 * sizeof(float), (float[]){1, 1}, 2 * sizeof(float)));
    assert_gl_ok(
        strata_gl_draw(gl_engine, &(strata_draw_desc){.vertex_array = strata_vertex_array_find(gl_engine, "half")}));
    assert_pixel(50, 5, 0, 255, 0);
    strata_object_info objects[32];
    size_t count, bytes = 0;
    assert_gl_ok(strata_gl_list_objects(gl_engine, objects, 32, &count));
    for (size_t i = 0; i < count; i++)
        bytes += objects[i].id == layout.buffer.id ? objects[i].bytes : 0;
    ck_assert_uint_eq(bytes, sizeof CORNERS);
}
END_TEST

START_TEST(a_range_of_no_vertices_or_no_instances_draws_nothing)
{
    const strata_draw_desc draw = {.vertex_array = cover_create_plain((strata_color){0, 1, 0, 1}).array};
    assert_gl_ok(strata_target_clear(gl_engine, (strata_target){0}, (strata_color){0, 0, 0, 1}));
    assert_gl_ok(strata_gl_draw_range(gl_engine, &draw, 0, 0, 1));
    assert_gl_ok(strata_gl_draw_range(gl_engine, &draw, 0, 3, 0));
    assert_pixel(5, 5, 0, 0, 0);
    assert_gl_ok(strata_gl_draw_range(gl_engine, &draw, 0, 3, 1));
    assert_pixel(5, 5, 0, 255, 0);
}
END_TEST

START_TEST(a_draw_that_would_read_past_a_buffer_is_refused)
{
    strata_buffer_attribute layout = {"a_croner", create_corners("corners"), .components = 2};
    const strata_vertex_array_desc half = describe_half(&layout, (uint8_t[]){0, 1, 2, 2, 1, 4});
    assert_gl_not_made(strata_vertex_array_create(gl_engine, &half),
                       "reads 'a_corner', which the layout of vertex array 'half' lacks; it has 'a_croner'");
    layout.name = "a_corner";
    strata_draw_desc draw = {.vertex_array = strata_vertex_array_create(gl_engine, &half)};
    assert_gl_refused(strata_gl_draw(gl_engine, &draw), STRATA_ERROR_INVALID_ARGUMENT,
                      "the index 4, but there are only 4 vertices");
    assert_gl_refused(strata_gl_draw_range(gl_engine, &draw, 4, 3, 1), STRATA_ERROR_INVALID_ARGUMENT, "run past the 6");
    draw.count = 7;
    assert_gl_refused(strata_gl_draw(gl_engine, &draw), STRATA_ERROR_INVALID_ARGUMENT, "run past the 6");
    assert_gl_refused(strata_buffer_write(gl_engine, layout.buffer, 30, CORNERS, 4), STRATA_ERROR_INVALID_ARGUMENT,
                      "run past the 32");
    assert_gl_ok(strata_buffer_destroy(gl_engine, layout.buffer));
    assert_gl_refused(strata_gl_draw(gl_engine, &draw), STRATA_ERROR_INVALID_STATE, "has been destroyed");
    assert_pixel(5, 5, 0, 0, 0);
}
END_TEST

START_TEST(an_unknown_inactive_or_wrongly_typed_uniform_lists_those_that_exist)
{
    const Cover cover = cover_create(
        "#version 330 core\nuniform vec4 u_tint; uniform float u_unused; out vec4 o; void main() { o = u_tint; }");
    const float values[4] = {0};
    assert_gl_refused(strata_program_set_floats(gl_engine, cover.program, "u_tnit", values, 4), STRATA_ERROR_NOT_FOUND,
                      "its uniforms: 'u_tint' (vec4)");
    assert_gl_refused(strata_program_set_floats(gl_engine, cover.program, "u_unused", values, 1),
                      STRATA_ERROR_NOT_FOUND, "not as an active uniform");
    assert_gl_error_says("'u_tint' (vec4)");
    assert_gl_refused(strata_program_set_floats(gl_engine, cover.program, "u_tint", values, 3), STRATA_ERROR_SHADER,
                      "takes 4 floats");
    assert_gl_refused(strata_program_set_ints(gl_engine, cover.program, "u_tint", (int32_t[4]){0}, 4),
                      STRATA_ERROR_SHADER, "its uniforms: 'u_tint'");
}
END_TEST

START_TEST(a_texture_is_written_by_region_and_a_target_is_read_as_one)
{
    const strata_texture texture = strata_texture_create(
        gl_engine, &(strata_texture_desc){"pair", 1, 2, .sampler.magnify = STRATA_FILTER_NEAREST});
    const Cover cover = cover_create(PICTURE_FRAGMENT);
    assert_gl_refused(cover_draw(cover, CANVAS), STRATA_ERROR_SHADER, "'u_picture' has nothing to read");
    assert_gl_ok(
        strata_texture_write(gl_engine, texture, &(strata_image_region){0, 1, 1, 1}, (uint8_t[]){9, 8, 7, 255}, 4));
    assert_gl_refused(strata_texture_write(gl_engine, texture, &(strata_image_region){0, 2, 1, 1}, "four", 4),
                      STRATA_ERROR_INVALID_ARGUMENT, "reaches outside");
    assert_gl_ok(strata_program_set_texture(gl_engine, cover.program, "u_picture", texture));

    const strata_target target =
        strata_target_create(gl_engine, &(strata_target_desc){"between", .samples = _i ? 4 : 1});
    assert_gl_ok(cover_draw(cover, target));
    strata_target_info info;
    assert_gl_ok(strata_target_get_info(gl_engine, target, &info));
    assert_gl_ok(strata_program_set_texture(gl_engine, cover.program, "u_picture", info.color));
    assert_gl_refused(cover_draw(cover, target), STRATA_ERROR_INVALID_STATE, "while drawing into it");
    assert_gl_refused(strata_texture_destroy(gl_engine, info.color), STRATA_ERROR_INVALID_ARGUMENT,
                      "destroy that instead");
    assert_gl_ok(cover_draw(cover, CANVAS));
    assert_pixel(5, 5, 9, 8, 7);
    assert_pixel(5, 60, 0, 0, 0);
    assert_gl_ok(strata_target_destroy(gl_engine, target));
    ck_assert_uint_eq(gl_fixture_count(STRATA_OBJECT_TEXTURE, "between color"), 0);
}
END_TEST

START_TEST(a_float_target_keeps_values_above_one_through_blending_and_a_resize)
{
    const strata_target target =
        strata_target_create(gl_engine, &(strata_target_desc){"sum", 4, 4, .format = STRATA_TEXTURE_FORMAT_RGBA32F});
    assert_gl_ok(strata_target_resize(gl_engine, target, 1, 1));
    assert_gl_ok(strata_target_clear(gl_engine, target, (strata_color){5, 0, 0, 1}));
    const Cover cover = cover_create_plain((strata_color){2, 3, 0, 1});
    assert_gl_ok(strata_gl_draw(
        gl_engine, &(strata_draw_desc){cover.array, target, .count = 3, .instances = 2, .blend = STRATA_BLEND_ADD}));
    float sum[4];
    assert_gl_ok(strata_target_read_pixels(gl_engine, target, sum, sizeof sum));
    ck_assert(sum[0] == 9 && sum[1] == 6);
}
END_TEST

START_TEST(gl_knows_each_object_by_its_name)
{
    const Cover cover = cover_create_plain((strata_color){1, 1, 1, 1});
    assert_gl_ok(cover_draw(cover, strata_target_create(gl_engine, &(strata_target_desc){.name = "mirror"})));
    ck_assert_int_eq(context_service_enter(gl_engine->store), RESULT_OK);
    const GladGLContext *gl = &device_entity_get(gl_engine->store)->gl;
    GLint program, framebuffer;
    char labels[2][16];
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &program);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    gl->GetObjectLabel(GL_PROGRAM, (GLuint)program, sizeof *labels, NULL, labels[0]);
    gl->GetObjectLabel(GL_FRAMEBUFFER, (GLuint)framebuffer, sizeof *labels, NULL, labels[1]);
    ck_assert_int_eq(context_service_leave_with(gl_engine->store, RESULT_OK), RESULT_OK);
    ck_assert(!strcmp(labels[0], "cover") && !strcmp(labels[1], "mirror"));
}
END_TEST

static GLenum no_memory(void)
{
    return GL_OUT_OF_MEMORY;
}

START_TEST(gl_s_limits_and_its_lack_of_memory_are_reported)
{
    assert_gl_not_made(strata_texture_create(gl_engine, &(strata_texture_desc){"wide", 1 << 20, .height = 1}),
                       "make it smaller");
    GladGLContext *gl = &device_entity_get(gl_engine->store)->gl;
    gl->GetError = no_memory;
    assert_gl_not_made(create_corners("corners"), "no memory left for the 32 bytes of buffer 'corners'");
    ck_assert_uint_eq(gl_fixture_count(STRATA_OBJECT_BUFFER, "corners"), 0);
    Rgba pixel;
    assert_gl_refused(
        strata_capture_color(gl_engine, &(strata_capture_desc){stage_create(), .width = 1, .height = 1}, &pixel.r, 4),
        STRATA_ERROR_OUT_OF_MEMORY, "OpenGL");
}
END_TEST

START_TEST(what_is_left_alive_is_named_at_the_end)
{
    create_corners("forgotten");
    assert_gl_ok(strata_buffer_destroy(gl_engine, create_corners("remembered")));
    gl_fixture_end();
    ck_assert_ptr_nonnull(strstr(gl_fixture_warnings(), "buffer 'forgotten' was left alive"));
    ck_assert_ptr_null(strstr(gl_fixture_warnings(), "remembered"));
}
END_TEST

void objects_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, a_miss_lists_the_names_that_exist_closest_first);
    tcase_add_test(tests, a_draw_binds_by_name_and_objects_are_listed_with_their_sizes);
    tcase_add_test(tests, a_range_of_no_vertices_or_no_instances_draws_nothing);
    tcase_add_test(tests, a_draw_that_would_read_past_a_buffer_is_refused);
    tcase_add_test(tests, an_unknown_inactive_or_wrongly_typed_uniform_lists_those_that_exist);
    tcase_add_loop_test(tests, a_texture_is_written_by_region_and_a_target_is_read_as_one, 0, 2);
    tcase_add_test(tests, a_float_target_keeps_values_above_one_through_blending_and_a_resize);
    tcase_add_test(tests, gl_knows_each_object_by_its_name);
    tcase_add_test(tests, gl_s_limits_and_its_lack_of_memory_are_reported);
    tcase_add_test(tests, what_is_left_alive_is_named_at_the_end);
}
