/* Each test runs on each kind of device, and expects the same of all. */
#include "tests/support/gl_drawing.h"

#include <math.h>

static const struct {
    strata_canvas_api api;
    const char *without;
} DEVICES[] = {{STRATA_CANVAS_API_DESKTOP, ""},
               {STRATA_CANVAS_API_ES, ""},
               {STRATA_CANVAS_API_ES, "narrow_reads, float_filtering,half_samples,copies_are_slow"},
               {STRATA_CANVAS_API_DESKTOP, "narrow_reads,copies_are_slow"},
               {STRATA_CANVAS_API_DESKTOP, "sample_reads"}};
enum { DEVICE_COUNT = sizeof DEVICES / sizeof *DEVICES, SIZE = GL_FIXTURE_SIZE };

static const strata_color RED = {1, 0, 0, 1}, GREEN = {0, 1, 0, 1}, WHITE = {1, 1, 1, 1};
static const strata_target CANVAS = {0};

static strata_status set_canvas(strata_canvas_api api)
{
    return strata_canvas_set(gl_engine,
                             &(strata_canvas_desc){STRATA_CANVAS_HEADLESS, SIZE, SIZE, .samples = 1, .api = api});
}

static void open_without(strata_canvas_api api, const char *without)
{
    setenv("STRATA_GL_WITHOUT", without, true);
    assert_gl_ok(set_canvas(api));
}

static void open_device(int number)
{
    open_without(DEVICES[number].api, DEVICES[number].without);
}

static strata_device_info device(void)
{
    strata_device_info info;
    assert_gl_ok(strata_canvas_get_device(gl_engine, &info));
    return info;
}

static strata_target create_target(strata_texture_format format, uint32_t width, uint32_t height, uint32_t samples)
{
    return strata_target_create(gl_engine, &(strata_target_desc){"target", width, height, format, .samples = samples});
}

START_TEST(the_descriptor_chooses_the_api_and_else_the_environment)
{
    setenv("STRATA_GL", "es", true);
    assert_gl_ok(set_canvas(_i ? STRATA_CANVAS_API_DESKTOP : STRATA_CANVAS_API_ANY));
    ck_assert_int_eq(device().api, _i ? STRATA_CANVAS_API_DESKTOP : STRATA_CANVAS_API_ES);
    ck_assert_int_eq(strstr(device().version, "OpenGL ES") != NULL, !_i);
    assert_gl_refused(set_canvas(_i ? STRATA_CANVAS_API_ES : STRATA_CANVAS_API_DESKTOP), STRATA_ERROR_INVALID_STATE,
                      "the other API");
}
END_TEST

START_TEST(a_misspelt_variable_is_named)
{
    setenv("STRATA_GL", "vulkan", true);
    assert_gl_refused(set_canvas(STRATA_CANVAS_API_ANY), STRATA_ERROR_INVALID_ARGUMENT, "STRATA_GL is 'vulkan'");
    setenv("STRATA_GL_WITHOUT", "anisotropy,half", true);
    assert_gl_refused(set_canvas(STRATA_CANVAS_API_ES), STRATA_ERROR_INVALID_ARGUMENT, "names 'half',");
}
END_TEST

/* The plane is 1 m wide, so its edges lie 16 pixels in. The square in front hides the middle of its left edge. */
START_TEST(edges_show_on_their_own_faces_and_not_through_others)
{
    open_device(_i);
    const strata_scene stage = stage_create();
    const strata_material_desc paint = stage_unlit(RED);
    const strata_node slope = stage_add_built_in(stage, strata_geometry_create_plane(gl_engine, NULL), &paint);
    assert_gl_ok(strata_node_set_position(gl_engine, slope, (strata_dvec3){1.0 / SIZE, 0, 0}));
    const strata_node cover = stage_add(
        stage, strata_geometry_create_plane(gl_engine, &(strata_plane_desc){.width = 0.5F, .height = 0.5F}), WHITE);
    assert_gl_ok(strata_node_set_position(gl_engine, cover, (strata_dvec3){-0.4, 0, 1}));
    assert_gl_ok(strata_graphics_set_edges(gl_engine, STRATA_EDGES_OVERLAID, GREEN));
    stage_draw();
    assert_pixel(16, 20, 0, 255, 0);
    assert_pixel(16, 32, 255, 255, 255);
    assert_pixel(42, 32, 255, 0, 0);
    int diagonal = 0;
    for (uint32_t x = 18; x < 46; x++)
        diagonal += gl_fixture_pixel(x, 21).g == 255;
    ck_assert_int_eq(diagonal, 1);
}
END_TEST

START_TEST(a_point_has_its_geometry_s_size_unless_the_shader_sets_one)
{
    open_device(_i);
    const strata_attribute position = {"a_position", 2, STRATA_NUMBER_INT8, .data = (int8_t[]){0, 0}};
    const strata_geometry_desc point = {.topology = STRATA_TOPOLOGY_POINTS,
                                        .vertex_count = 1,
                                        .attributes = &position,
                                        .attribute_count = 1,
                                        .point_size = 10};
    stage_add(stage_create(), strata_geometry_create(gl_engine, &point), WHITE);
    stage_draw();
    ck_assert_int_eq(gl_fixture_ink().count, 100);
    assert_gl_ok(strata_shader_add_glsl(
        gl_engine, "plain", "attribute vec4 a_position; void main() { gl_Position = a_position; gl_PointSize = 4.0; }",
        COLOR_FRAGMENT));
    stage_draw();
    ck_assert_int_eq(gl_fixture_ink().count, 16);
}
END_TEST

/* The line crosses the square at x = 0, and the near plane at x = 0.1. Clamping only its ends would move the first. */
START_TEST(a_debug_line_is_clamped_to_the_near_plane_and_not_cut_off)
{
    open_device(_i);
    const strata_scene stage = stage_create();
    stage_add(stage, stage_create_square(NULL), RED);
    const strata_debug_style style = {.color = GREEN, .width = 4};
    assert_gl_ok(
        strata_debug_draw_line(gl_engine, stage, (strata_dvec3){-1, 0, -50}, (strata_dvec3){1, 0, 50}, &style));
    stage_draw();
    assert_pixel(29, 32, 255, 0, 0);
    assert_pixel(33, 32, 0, 255, 0);
    assert_pixel(60, 32, 0, 255, 0);
}
END_TEST

/* The square's left edge halves the first column of pixels. */
START_TEST(samples_are_resolved_to_their_mean)
{
    open_device(_i);
    const strata_scene stage = stage_create();
    const strata_node square = stage_add(stage, stage_create_square(NULL), WHITE);
    assert_gl_ok(strata_node_set_position(gl_engine, square, (strata_dvec3){1.0 / 4, 0, 0}));
    Rgba pixels[4][4];
    assert_gl_ok(strata_capture_color(gl_engine,
                                      &(strata_capture_desc){.scene = stage, .width = 4, .height = 4, .samples = 4},
                                      (uint8_t *)pixels, sizeof pixels));
    ck_assert_int_le(abs(pixels[1][0].r - 128), 1);
    ck_assert_int_eq(pixels[1][1].r, 255);
}
END_TEST

START_TEST(the_greatest_index_of_a_type_is_a_vertex_like_any_other)
{
    const size_t count = (_i ? UINT16_MAX : UINT8_MAX) + (size_t)1;
    open_without(STRATA_CANVAS_API_ES, "");
    int8_t(*corners)[4] = calloc(count, sizeof *corners);
    memcpy(corners[1], (int8_t[]){1, 0}, 2);
    memcpy(corners[count - 1], (int8_t[]){0, 1}, 2);
    const strata_attribute position = {"a_position", 2, STRATA_NUMBER_INT8, .offset = 0};
    const strata_geometry_desc triangle = {.vertices = corners,
                                           .vertex_size = sizeof *corners,
                                           .vertex_count = count,
                                           .attributes = &position,
                                           .attribute_count = 1,
                                           .index_type = _i ? STRATA_INDEX_UINT16 : STRATA_INDEX_UINT8,
                                           .indices = _i ? (const void *)(uint16_t[]){0, 1, UINT16_MAX}
                                                         : (uint8_t[]){0, 1, UINT8_MAX},
                                           .index_count = 3};
    stage_add(stage_create(), strata_geometry_create(gl_engine, &triangle), WHITE);
    free(corners);
    stage_draw();
    assert_pixel(36, 28, 255, 255, 255);
}
END_TEST

START_TEST(a_stride_beyond_webgl_s_is_drawn_from_a_copy)
{
    open_device(_i);
    const float vertices[3][80] = {{-1, -1}, {3, -1}, {-1, 3}};
    const strata_buffer buffer =
        strata_buffer_create(gl_engine, &(strata_buffer_desc){"wide", vertices, .size = sizeof vertices});
    const strata_program program = strata_program_create(
        gl_engine, &(strata_program_desc){"flat", "attribute vec4 a_at; void main() { gl_Position = a_at; }",
                                          "void main() { gl_FragColor = vec4(0, 1, 0, 1); }"});
    const strata_buffer_attribute layout = {"a_at", buffer, 2, .stride = sizeof *vertices};
    const strata_vertex_array array = strata_vertex_array_create(
        gl_engine, &(strata_vertex_array_desc){"wide", program, &layout, .attribute_count = 1});
    assert_gl_ok(strata_gl_draw(gl_engine, &(strata_draw_desc){.vertex_array = array}));
    assert_pixel(60, 3, 0, 255, 0);
}
END_TEST

/* sRGB's 128 is 0.2158 of white, which is 55. */
START_TEST(an_srgb_target_keeps_what_is_drawn_and_decodes_when_it_is_sampled)
{
    open_device(_i / 2);
    const strata_target target = create_target(STRATA_TEXTURE_FORMAT_SRGBA8, 2, 2, _i % 2 ? 4 : 1);
    strata_target_info info;
    assert_gl_ok(strata_target_get_info(gl_engine, target, &info));
    const Cover show = cover_create(PICTURE_FRAGMENT);
    assert_gl_ok(strata_program_set_texture(gl_engine, show.program, "u_picture", info.color));
    assert_gl_ok(cover_draw(show, CANVAS));
    assert_gl_ok(cover_draw(cover_create_plain((strata_color){128.0F / 255, 0, 1, 1}), target));
    Rgba stored[4];
    assert_gl_ok(strata_target_read_pixels(gl_engine, target, stored, sizeof stored));
    ck_assert_int_eq(stored[0].r, 128);
    assert_gl_ok(cover_draw(show, CANVAS));
    assert_pixel(9, 9, 55, 0, 255);
}
END_TEST

START_TEST(a_target_that_a_material_shows_keeps_its_colours)
{
    open_device(_i);
    const strata_target target = create_target(STRATA_TEXTURE_FORMAT_RGBA8, 2, 2, 1);
    assert_gl_ok(strata_target_clear(gl_engine, target, (strata_color){128.0F / 255, 0, 0, 1}));
    strata_material_desc paint = stage_unlit(WHITE);
    paint.textures[STRATA_TEXTURE_BASE_COLOR].image = strata_target_create_image(gl_engine, target);
    stage_add_built_in(stage_create(), stage_create_square(NULL), &paint);
    stage_draw();
    assert_pixel_near(9, 9, 128, 0, 0, 1);
}
END_TEST

/* The target is too large to be read in one piece. */
START_TEST(a_target_of_one_channel_reads_back_whole)
{
    enum { WIDTH = 4100, HEIGHT = 3 };
    static float numbers[HEIGHT][WIDTH];
    static uint8_t bytes[HEIGHT][WIDTH];
    open_device(_i);
    const strata_target of_floats = create_target(STRATA_TEXTURE_FORMAT_R32F, WIDTH, HEIGHT, 1),
                        of_bytes = create_target(STRATA_TEXTURE_FORMAT_R8, WIDTH, HEIGHT, 1);
    assert_gl_ok(cover_draw(
        cover_create("void main() { gl_FragColor = vec4(gl_FragCoord.x + 8192.0 * gl_FragCoord.y); }"), of_floats));
    assert_gl_ok(cover_draw(
        cover_create("void main() { gl_FragColor = vec4(mod(gl_FragCoord.x + gl_FragCoord.y, 256.0) / 255.0); }"),
        of_bytes));
    assert_gl_ok(strata_target_read_pixels(gl_engine, of_floats, numbers, sizeof numbers));
    assert_gl_ok(strata_target_read_pixels(gl_engine, of_bytes, bytes, sizeof bytes));
    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            wrong += numbers[HEIGHT - 1 - y][x] != x + 0.5 + 8192 * (y + 0.5) ||
                     bytes[HEIGHT - 1 - y][x] != (x + y + 1) % 256;
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(a_float_texture_is_read_without_the_filter_that_a_device_lacks)
{
    open_without(STRATA_CANVAS_API_ES, _i ? "float_filtering" : "");
    const strata_texture_desc ramp = {"ramp", 2, 1, STRATA_TEXTURE_FORMAT_R32F, .pixels = (float[]){0, 1}};
    const Cover show = cover_create(PICTURE_FRAGMENT);
    assert_gl_ok(
        strata_program_set_texture(gl_engine, show.program, "u_picture", strata_texture_create(gl_engine, &ramp)));
    assert_gl_ok(cover_draw(show, CANVAS));
    /* Pixel 39's centre is 23.5 of the 32 pixels from the first texel's centre to the second's. */
    assert_pixel_near(39, 9, _i ? 255 : (int)lround(255 * 23.5 / 32), 0, 0, 1);
}
END_TEST

START_TEST(a_float_target_that_a_device_lacks_is_refused_with_the_cure)
{
    open_without(STRATA_CANVAS_API_ANY, _i ? "all" : "float_targets");
    ck_assert(!device().float_targets && device().half_float_targets == !_i);
    assert_gl_not_made(create_target(STRATA_TEXTURE_FORMAT_R32F, 2, 2, 4), "R32F, which this device cannot draw to");
    ck_assert_int_eq(create_target(STRATA_TEXTURE_FORMAT_RGBA16F, 2, 2, 4).id == STRATA_INVALID_ID, _i);
}
END_TEST

START_TEST(depths_are_refused_where_a_device_lacks_float_targets)
{
    open_without(STRATA_CANVAS_API_ANY, "float_targets");
    const strata_capture_desc desc = {stage_create(), .width = 1, .height = 1};
    float numbers[3];
    assert_gl_refused(_i ? strata_capture_depth(gl_engine, &desc, numbers, 1)
                         : strata_capture_normals(gl_engine, &desc, numbers, 3),
                      STRATA_ERROR_UNSUPPORTED, "cannot draw to");
}
END_TEST

START_TEST(a_float_target_has_one_sample_where_a_device_has_no_more)
{
    static const char *const WITHOUT[] = {"", "half_samples", "float_samples"};
    static const strata_texture_format FORMATS[] = {STRATA_TEXTURE_FORMAT_RGBA16F, STRATA_TEXTURE_FORMAT_R32F};
    open_without(STRATA_CANVAS_API_DESKTOP, WITHOUT[_i]);
    const uint32_t most = device().max_samples < 4 ? device().max_samples : 4;
    for (int i = 0; i < 2; i++) {
        const strata_target_desc desc = {i ? "floats" : "halves", 2, 2, FORMATS[i], .samples = 4};
        strata_target_info info;
        assert_gl_ok(strata_target_get_info(gl_engine, strata_target_create(gl_engine, &desc), &info));
        ck_assert_uint_eq(info.samples, _i == i + 1 ? 1 : most);
    }
}
END_TEST

/* The second level of a black and a white texel is grey. With no such level, the first stands in. */
START_TEST(a_float_texture_has_mipmaps_only_where_a_device_can_build_them)
{
    static const char *const WITHOUT[] = {"", "float_targets", "float_filtering"};
    open_without(STRATA_CANVAS_API_DESKTOP, WITHOUT[_i]);
    const strata_texture_desc pair = {"pair", 2, 1, STRATA_TEXTURE_FORMAT_R32F, .pixels = (float[]){0, 1}};
    const Cover show = cover_create("#version 330 core\nuniform sampler2D u_picture; out vec4 o;\n"
                                    "void main() { o = textureLod(u_picture, vec2(0.75, 0.5), 1.0); }");
    assert_gl_ok(
        strata_program_set_texture(gl_engine, show.program, "u_picture", strata_texture_create(gl_engine, &pair)));
    assert_gl_ok(cover_draw(show, CANVAS));
    assert_pixel_near(9, 9, _i ? 255 : 128, 0, 0, 1);
}
END_TEST

START_TEST(blending_that_a_device_lacks_is_refused_with_the_cure)
{
    open_without(STRATA_CANVAS_API_ANY, "float_blending");
    const strata_target target = create_target(STRATA_TEXTURE_FORMAT_RGBA32F, 2, 2, 1);
    strata_draw_desc draw = {cover_create_plain(RED).array, target, .count = 3};
    assert_gl_ok(strata_gl_draw(gl_engine, &draw));
    draw.blend = STRATA_BLEND_ADD;
    assert_gl_refused(strata_gl_draw(gl_engine, &draw), STRATA_ERROR_UNSUPPORTED, "make it RGBA16F");
}
END_TEST

START_TEST(an_input_of_the_other_sign_is_refused_where_webgl_would)
{
    open_without(STRATA_CANVAS_API_ANY, _i ? "loose_inputs" : "");
    const strata_program program = strata_program_create(
        gl_engine,
        &(strata_program_desc){"whole", "#version 300 es\nin ivec4 a_at; void main() { gl_Position = vec4(a_at); }",
                               COLOR_FRAGMENT});
    const strata_buffer_attribute layout = {"a_at",
                                            strata_buffer_create(gl_engine, &(strata_buffer_desc){"bytes", .size = 4}),
                                            4, .type = STRATA_NUMBER_UINT8};
    const strata_vertex_array_desc array = {"whole", program, &layout, .attribute_count = 1};
    if (_i)
        assert_gl_not_made(strata_vertex_array_create(gl_engine, &array), "declare it as uint or uvec");
    else
        ck_assert_uint_ne(strata_vertex_array_create(gl_engine, &array).id, STRATA_INVALID_ID);
}
END_TEST

static const char *const GREEN_FRAGMENTS[] = {
    "precision mediump float; uniform mat4 u_mMatrix;\n"
    "void main() { float sample = 4097.0 * u_mMatrix[3].w; gl_FragColor = vec4(0, sample - 4096.0, 0, 1); }",
    "#version 330 core\n#ifdef GL_EXT_none\n#extension GL_EXT_none : require\n#endif\n#extension all : warn\n"
    "out vec4 o; void main() { float patch = 1.0; o = vec4(0, patch, 0, 1); }",
    "#version 300 es\n// a comment\nprecision lowp float; out vec4 o; void main() { o = vec4(0, 1, 0, 1); }",
};
enum { FRAGMENT_COUNT = sizeof GREEN_FRAGMENTS / sizeof *GREEN_FRAGMENTS };

START_TEST(each_dialect_draws_alike_with_each_api)
{
    open_device(_i / FRAGMENT_COUNT);
    stage_add(stage_create(), stage_create_square(NULL), RED);
    assert_gl_ok(strata_shader_add_glsl(gl_engine, "plain", PLACED_VERTEX, GREEN_FRAGMENTS[_i % FRAGMENT_COUNT]));
    stage_draw();
    assert_pixel(9, 9, 0, 255, 0);
}
END_TEST

START_TEST(an_error_in_es_has_the_user_s_line_and_says_how_es_differs)
{
    open_without(STRATA_CANVAS_API_ES, "");
    assert_gl_refused(strata_shader_add_glsl(
                          gl_engine, "loose", PLACED_VERTEX,
                          "#version 330 core\n#extension all : warn\nout vec4 o;\nvoid main() { o = vec4(1) * 2; }"),
                      STRATA_ERROR_SHADER, "line 4: void main()");
    assert_gl_error_says("write 2.0, not 2");
}
END_TEST

static void begin_without_canvas(void)
{
    gl_fixture_begin(NULL);
}

void device_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin_without_canvas, gl_fixture_end);
    tcase_add_loop_test(tests, the_descriptor_chooses_the_api_and_else_the_environment, 0, 2);
    tcase_add_test(tests, a_misspelt_variable_is_named);
    tcase_add_loop_test(tests, edges_show_on_their_own_faces_and_not_through_others, 0, 2);
    tcase_add_loop_test(tests, a_point_has_its_geometry_s_size_unless_the_shader_sets_one, 0, 2);
    tcase_add_loop_test(tests, a_debug_line_is_clamped_to_the_near_plane_and_not_cut_off, 0, 2);
    tcase_add_loop_test(tests, samples_are_resolved_to_their_mean, 0, DEVICE_COUNT);
    tcase_add_loop_test(tests, the_greatest_index_of_a_type_is_a_vertex_like_any_other, 0, 2);
    tcase_add_loop_test(tests, a_stride_beyond_webgl_s_is_drawn_from_a_copy, 0, 2);
    tcase_add_loop_test(tests, an_srgb_target_keeps_what_is_drawn_and_decodes_when_it_is_sampled, 0, 4);
    tcase_add_loop_test(tests, a_target_that_a_material_shows_keeps_its_colours, 0, 2);
    tcase_add_loop_test(tests, a_target_of_one_channel_reads_back_whole, 0, DEVICE_COUNT);
    tcase_add_loop_test(tests, a_float_texture_is_read_without_the_filter_that_a_device_lacks, 0, 2);
    tcase_add_loop_test(tests, a_float_target_that_a_device_lacks_is_refused_with_the_cure, 0, 2);
    tcase_add_loop_test(tests, depths_are_refused_where_a_device_lacks_float_targets, 0, 2);
    tcase_add_loop_test(tests, a_float_target_has_one_sample_where_a_device_has_no_more, 0, 3);
    tcase_add_loop_test(tests, a_float_texture_has_mipmaps_only_where_a_device_can_build_them, 0, 3);
    tcase_add_test(tests, blending_that_a_device_lacks_is_refused_with_the_cure);
    tcase_add_loop_test(tests, an_input_of_the_other_sign_is_refused_where_webgl_would, 0, 2);
    tcase_add_loop_test(tests, each_dialect_draws_alike_with_each_api, 0, 2 * FRAGMENT_COUNT);
    tcase_add_test(tests, an_error_in_es_has_the_user_s_line_and_says_how_es_differs);
}
