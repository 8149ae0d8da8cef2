/* The first demo itself, with its loop replaced by one that looks at two frames. */
#include <strata/strata.h>

#include <check.h>
#include <stdio.h>
#include <string.h>

static char trace[4096];
static uint8_t pixels[400][400][4];
static strata_device_info device;

static void note(const char *line, void *user)
{
    (void)user;
    const size_t length = strlen(trace);
    /* Resolving the canvas's samples is no part of the story. */
    if (!strstr(line, "gl: bind target") && !strstr(line, "gl: copy"))
        (void)snprintf(trace + length, sizeof trace - length, "%s\n", line);
}

static strata_status look_at_two_frames(strata_engine *engine, const strata_director_desc *desc)
{
    strata_director_start(engine, desc);
    strata_canvas_get_device(engine, &device);
    strata_explain_set_trace(engine, note, NULL);
    strata_director_draw(engine);
    strata_explain_set_trace(engine, NULL, NULL);
    strata_canvas_read_pixels(engine, **pixels, sizeof pixels);
    return STRATA_ERROR_CANCELLED;
}

#define main demo_main
#define strata_director_start look_at_two_frames
#include "demo/three_triangles.c" /* NOLINT(bugprone-suspicious-include) */

START_TEST(the_pixels_are_exact_and_the_tour_shows_the_real_trace)
{
    ck_assert_int_eq(demo_main(3, (char *[]){"demo", "-o", "unwritten.png"}), 0);
    ck_assert_mem_eq(pixels[230][320], "\xFF\x00\x00\xFF", 4);
    ck_assert_mem_eq(pixels[240][120], "\x00\x00\xFF\xFF", 4);
    ck_assert_mem_eq(pixels[230][170], "\x00\x66\x00\xFF", 4);
    ck_assert_mem_eq(pixels[265][255], "\x00\x66\x00\xFF", 4);
    ck_assert_mem_eq(pixels[10][10], "\x00\x00\x00\xFF", 4);

    static char tour[32768];
    FILE *file = fopen(SOURCE_FOLDER "/docs/tour.md", "r");
    ck_assert(file && fread(tour, 1, sizeof tour - 1, file) > 0 && fclose(file) == 0);
    /* A device with fewer samples than the canvas asks for adds the passes that average frames. */
    const bool as_expected = device.max_samples >= 4 ? strstr(tour, trace) : strstr(trace, "pass 'running mean'");
    ck_assert_msg(strlen(trace) > 500 && as_expected, "the trace is:\n%s", trace);
}
END_TEST

void three_triangles_tests(TCase *tests)
{
    tcase_add_test(tests, the_pixels_are_exact_and_the_tour_shows_the_real_trace);
}
