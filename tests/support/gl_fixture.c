#include "tests/support/gl_fixture.h"

#include <stdio.h>

strata_engine *gl_engine;

static char warnings[16384];
static Rgba *pixels;

static void remember_warning(strata_log_level level, const char *message, void *user)
{
    (void)user;
    const size_t length = strlen(warnings);
    if (level == STRATA_LOG_WARNING)
        (void)snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
}

static void set_up(void)
{
    const strata_canvas_desc canvas = {STRATA_CANVAS_HEADLESS, GL_FIXTURE_SIZE, GL_FIXTURE_SIZE, .samples = 1};
    warnings[0] = '\0';
    gl_engine = strata_engine_create(&(strata_engine_desc){.log = remember_warning, .debug = true});
    assert_gl_ok(strata_canvas_set(gl_engine, &canvas));
}

static void tear_down(void)
{
    strata_engine_destroy(gl_engine);
    gl_engine = NULL;
    free(pixels);
    pixels = NULL;
    const char *misuse = strstr(warnings, "OpenGL reports");
    ck_assert_msg(!misuse, "%.500s", misuse);
}

void gl_fixture_add(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
}

const Rgba *gl_fixture_pixels(uint32_t *width, uint32_t *height)
{
    strata_canvas_info canvas;
    assert_gl_ok(strata_canvas_get_info(gl_engine, &canvas));
    const size_t size = sizeof(Rgba) * canvas.width * canvas.height;
    free(pixels);
    pixels = malloc(size);
    assert_gl_ok(strata_canvas_read_pixels(gl_engine, (uint8_t *)pixels, size));
    *width = canvas.width;
    *height = canvas.height;
    return pixels;
}

Rgba gl_fixture_pixel(uint32_t x, uint32_t y)
{
    uint32_t width, height;
    const Rgba *all = gl_fixture_pixels(&width, &height);
    ck_assert(x < width && y < height);
    return all[(size_t)y * width + x];
}

const char *gl_fixture_warnings(void)
{
    return warnings;
}
