#include "api_layer/library/api_boundary.h"
#include "domain_layer/gl/named_object/device_entity.h"
#include "domain_layer/gl/texture/mipmap_value.h"
#include "tests/support/gl_drawing.h"

static void reopen_without(const char *capabilities)
{
    setenv("STRATA_GL_WITHOUT", capabilities, true);
    gl_fixture_end();
    gl_fixture_begin(&(strata_canvas_desc){STRATA_CANVAS_HEADLESS, GL_FIXTURE_SIZE, GL_FIXTURE_SIZE, .samples = 1});
}

/* On llvmpipe the engine builds the mipmaps, unless it is told to leave that to GL, as on a GPU. */
static void choose_mipmaps(bool by_gl)
{
    if (by_gl)
        reopen_without("copies_are_slow");
}

static strata_node show(strata_image image)
{
    strata_material_desc look = stage_unlit((strata_color){1, 1, 1, 1});
    look.textures[STRATA_TEXTURE_BASE_COLOR].image = image;
    const strata_scene stage = stage_create();
    assert_gl_ok(strata_scene_set_lighting(gl_engine, stage, &(strata_lighting){.tone_map = STRATA_TONE_MAP_NONE}));
    return stage_add_built_in(stage, stage_create_square(NULL), &look);
}

/* Black and white, a pixel each. */
static strata_image create_chequers(uint32_t width, uint32_t height)
{
    uint32_t *pixels = malloc((size_t)width * height * sizeof *pixels);
    for (size_t i = 0; i < (size_t)width * height; i++)
        pixels[i] = (i % width + i / width) % 2 ? UINT32_MAX : 0xFF000000;
    const strata_image image = strata_image_create(
        gl_engine,
        &(strata_image_desc){.width = width, .height = height, .rgba = (uint8_t *)pixels, .name = "chequers"});
    free(pixels);
    return image;
}

START_TEST(from_afar_black_and_white_average_as_light_does)
{
    choose_mipmaps(_i / 2);
    show(create_chequers(_i % 2 ? 301 : 256, 256));
    stage_draw();
    /* Half the light is 188 in sRGB. */
    assert_pixel_near(20, 20, 188, 188, 188, 2);
}
END_TEST

START_TEST(head_on_a_texel_is_a_pixel)
{
    show(create_chequers(GL_FIXTURE_SIZE, GL_FIXTURE_SIZE));
    stage_draw();
    assert_pixel_near(20, 20, 0, 0, 0, 16);
    assert_pixel_near(21, 20, 255, 255, 255, 1);
}
END_TEST

/* By the filter that suits the device, and then by the shader's. */
START_TEST(stripes_stay_sharp_on_a_surface_that_slants_along_them)
{
    if (_i)
        reopen_without("anisotropy");
    enum { STRIPE = 2, HEIGHT = 4 * GL_FIXTURE_SIZE };
    static uint32_t pixels[HEIGHT * GL_FIXTURE_SIZE];
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++)
        pixels[i] = i / STRIPE % 2 ? UINT32_MAX : 0xFF000000;
    show(strata_image_create(
        gl_engine, &(strata_image_desc){.width = GL_FIXTURE_SIZE, .height = HEIGHT, .rgba = (uint8_t *)pixels}));
    stage_draw();
    ck_assert_int_gt(gl_fixture_pixel(22, 20).r - gl_fixture_pixel(20, 20).r, 150);
}
END_TEST

/* The bands are wide enough for a filter that blurs. */
START_TEST(the_driver_s_anisotropic_filter_draws_where_it_is_trusted)
{
    enum { HEIGHT = 4 * GL_FIXTURE_SIZE };
    static uint32_t pixels[HEIGHT * GL_FIXTURE_SIZE];
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++)
        pixels[i] = i / (GL_FIXTURE_SIZE / 2) % 2 ? UINT32_MAX : 0xFF000000;
    reopen_without("anisotropy_blurs");
    ck_assert_uint_gt(device_entity_limits(gl_engine->store)->anisotropy, 1);
    show(strata_image_create(
        gl_engine, &(strata_image_desc){.width = GL_FIXTURE_SIZE, .height = HEIGHT, .rgba = (uint8_t *)pixels}));
    stage_draw();
    assert_pixel_near(16, 20, 0, 0, 0, 1);
    assert_pixel_near(48, 20, 255, 255, 255, 1);
}
END_TEST

START_TEST(halving_a_flat_colour_changes_no_byte)
{
    MipmapCurve curve;
    mipmap_value_make_curve(_i, &curve);
    for (int byte = 0; byte < 256; byte++) {
        uint8_t pixels[3 * 4];
        memset(pixels, byte, sizeof pixels);
        const ImageRegion whole = {.width = 1, .height = 3};
        mipmap_value_halve_region(&curve, pixels, whole, whole, pixels);
        ck_assert(pixels[0] == byte && pixels[3] == byte);
    }
}
END_TEST

START_TEST(changed_pixels_show_and_the_texture_goes_with_its_image)
{
    choose_mipmaps(_i);
    const strata_image image = create_chequers(64, 64);
    const strata_node node = show(image);
    stage_draw();
    uint8_t red[8 * 8][4] = {0};
    for (int i = 0; i < 8 * 8; i++)
        red[i][0] = red[i][3] = 255;
    /* The first edit also replaces the levels that GL has made. */
    assert_gl_ok(strata_image_set_pixels(gl_engine, image, &(strata_image_region){0, 0, 8, 8}, *red, sizeof red));
    stage_draw();
    assert_gl_ok(strata_image_set_pixels(gl_engine, image, &(strata_image_region){8, 0, 8, 8}, *red, sizeof red));
    ck_assert_uint_lt(stage_draw().uploaded_bytes, 64 * 64 * 4 * 2 / 3);
    assert_pixel(12, 4, 255, 0, 0);
    assert_gl_ok(strata_image_release(gl_engine, image));
    assert_gl_ok(strata_node_destroy(gl_engine, node));
    stage_draw();
    ck_assert_uint_eq(gl_fixture_count(STRATA_OBJECT_TEXTURE, "chequers"), 0);
}
END_TEST

START_TEST(a_dab_uploads_about_its_own_size_and_shows_from_afar_as_in_a_fresh_image)
{
    enum { WIDTH = 501, HEIGHT = 512, PIXELS = GL_FIXTURE_SIZE * GL_FIXTURE_SIZE };
    choose_mipmaps(_i);
    static uint8_t white[16 * 16 * 4], painted[WIDTH * HEIGHT * 4];
    static Rgba patched[PIXELS];
    memset(white, 255, sizeof white);
    const strata_image image = create_chequers(WIDTH, HEIGHT);
    show(image);
    stage_draw();
    for (uint32_t i = 0; i < 6; i++) {
        assert_gl_ok(strata_image_set_pixels(gl_engine, image, &(strata_image_region){97 * i, 96 * i, 16, 16}, white,
                                             sizeof white));
        const uint64_t uploaded = stage_draw().uploaded_bytes;
        ck_assert(i == 0 || uploaded < 4 * 64 * 32 * 2);
    }
    memcpy(patched, gl_fixture_pixels(&(uint32_t){0}, &(uint32_t){0}), sizeof patched);
    assert_gl_ok(strata_image_get_pixels(gl_engine, image, NULL, painted, sizeof painted));
    assert_gl_ok(strata_image_set_pixels(gl_engine, image, NULL, painted, sizeof painted));
    ck_assert_uint_ge(stage_draw().uploaded_bytes, sizeof painted);
    /* A dab that changes nothing, after which the levels are the engine's on every device. */
    assert_gl_ok(strata_image_set_pixels(gl_engine, image, &(strata_image_region){0, 0, 16, 16}, white, sizeof white));
    stage_draw();
    ck_assert_mem_eq(patched, gl_fixture_pixels(&(uint32_t){0}, &(uint32_t){0}), sizeof patched);
}
END_TEST

START_TEST(an_image_past_the_device_s_size_is_reduced_with_a_warning)
{
    strata_device_info device;
    assert_gl_ok(strata_canvas_get_device(gl_engine, &device));
    show(create_chequers(2 * device.max_texture_size, 2));
    stage_draw();
    ck_assert_int_gt(gl_fixture_pixel(20, 20).r, 100);
    ck_assert_ptr_nonnull(strstr(gl_fixture_warnings(), "more than this device can hold"));
}
END_TEST

START_TEST(a_scene_drawn_into_a_target_shows_in_a_material_the_right_way_up)
{
    const strata_scene filmed = stage_create();
    const strata_node top = stage_add(filmed, stage_create_square(NULL), (strata_color){0, 1, 0, 1});
    assert_gl_ok(strata_node_set_position(gl_engine, top, (strata_dvec3){0, 1, 0}));
    const strata_target screen = strata_target_create(gl_engine, &(strata_target_desc){.name = "screen", .samples = 4});
    strata_node_info shown;
    assert_gl_ok(strata_node_get_info(gl_engine, show(strata_target_create_image(gl_engine, screen)), &shown));
    const strata_view_desc views[] = {{filmed, .target = screen, .clear_color = {0, 0, 1, 1}}, {.scene = shown.scene}};
    assert_gl_ok(strata_graphics_set_views(gl_engine, views, 2));
    stage_draw();
    assert_pixel(20, 10, 0, 255, 0);
    assert_pixel(20, 50, 0, 0, 255);
    assert_gl_ok(strata_node_set_position(gl_engine, top, (strata_dvec3){0, -1, 0}));
    stage_draw();
    assert_pixel(20, 50, 0, 255, 0);
}
END_TEST

void image_texture_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_loop_test(tests, from_afar_black_and_white_average_as_light_does, 0, 4);
    tcase_add_test(tests, head_on_a_texel_is_a_pixel);
    tcase_add_loop_test(tests, stripes_stay_sharp_on_a_surface_that_slants_along_them, 0, 2);
    tcase_add_test(tests, the_driver_s_anisotropic_filter_draws_where_it_is_trusted);
    tcase_add_loop_test(tests, halving_a_flat_colour_changes_no_byte, 0, 2);
    tcase_add_loop_test(tests, changed_pixels_show_and_the_texture_goes_with_its_image, 0, 2);
    tcase_add_loop_test(tests, a_dab_uploads_about_its_own_size_and_shows_from_afar_as_in_a_fresh_image, 0, 2);
    tcase_add_test(tests, an_image_past_the_device_s_size_is_reduced_with_a_warning);
    tcase_add_test(tests, a_scene_drawn_into_a_target_shows_in_a_material_the_right_way_up);
}
