/* An engine with a small headless canvas on real GL, made afresh for each test, and ways to look at its pixels.
 *
 *     void thing_tests(TCase *tests) { gl_fixture_add(tests); tcase_add_test(tests, ...); }
 *
 * The engine is in debug mode, and a test fails if OpenGL reports a misuse. */
#pragma once

#include <strata/canvas.h>
#include <strata/engine.h>

#include <check.h>
#include <stdlib.h>
#include <string.h>

enum { GL_FIXTURE_SIZE = 64 };

typedef struct Rgba {
    uint8_t r, g, b, a;
} Rgba;

/* Its canvas is GL_FIXTURE_SIZE square with one sample, until a test calls strata_canvas_set or _resize. */
extern strata_engine *gl_engine;

/* A checked fixture: a GL context that is made before Check forks would hang. */
void gl_fixture_add(TCase *tests);

/* The canvas's pixels as they are now, top row first. They last until the next call of this or of gl_fixture_pixel. */
const Rgba *gl_fixture_pixels(uint32_t *width, uint32_t *height);

/* From the top left. */
Rgba gl_fixture_pixel(uint32_t x, uint32_t y);

/* Every warning so far, a line each. */
const char *gl_fixture_warnings(void);

#define assert_pixel_near(x, y, red, green, blue, tolerance)                                                       \
    do {                                                                                                           \
        const Rgba seen_ = gl_fixture_pixel(x, y);                                                                 \
        ck_assert_msg(abs(seen_.r - (red)) <= (tolerance) && abs(seen_.g - (green)) <= (tolerance) &&              \
                          abs(seen_.b - (blue)) <= (tolerance),                                                    \
                      "pixel %d, %d is %d, %d, %d, not %d, %d, %d", (int)(x), (int)(y), seen_.r, seen_.g, seen_.b, \
                      (int)(red), (int)(green), (int)(blue));                                                      \
    } while (0)

#define assert_pixel(x, y, red, green, blue) assert_pixel_near(x, y, red, green, blue, 0)

/* The call succeeds; if not, the test shows the engine's message. */
#define assert_gl_ok(call) ck_assert_msg((call) == STRATA_OK, "%s", strata_engine_last_error(gl_engine))

/* The latest failure's message has these words. */
#define assert_gl_error_says(words)                                                       \
    ck_assert_msg(strstr(strata_engine_last_error(gl_engine), words), "the error is: %s", \
                  strata_engine_last_error(gl_engine))
