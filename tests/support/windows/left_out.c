/* The tests that cannot hold under Wine, each with the reason. The linker's --wrap sends Check's call here.
 * STRATA_LEAVE_NONE_OUT=1 runs them all the same, which shows whether a reason still stands. */
#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *test, *reason;
    unsigned kept; /* a bit for each round of a loop test that does hold */
} LEFT_OUT[] = {
    {"with_no_display_a_window_is_refused_and_a_headless_canvas_still_works", "Windows always has a display", 0},
    {"a_target_of_one_channel_reads_back_whole", "Wine hides OpenGL ES's extensions", 1 << 0 | 1 << 3 | 1 << 4},
    {"a_float_texture_is_read_without_the_filter_that_a_device_lacks", "Wine hides OpenGL ES's extensions", 1 << 1},
    {"a_bitmap_emoji_keeps_its_colour_and_takes_the_size_and_alpha_of_the_text", "Wine lists no font of bitmaps", 0},
    {"a_label_shows_emoji_in_colour", "Wine lists no font of bitmaps", 0},
    {"a_sequence_is_one_emoji_and_a_selector_chooses_its_form", "Wine lists no font of bitmaps", 0},
};

__typeof__(_tcase_add_test) __real__tcase_add_test;

void __wrap__tcase_add_test(TCase *tests, const TTest *test, int signal, int exit_value, int start, int end)
{
    for (size_t i = 0; i < sizeof LEFT_OUT / sizeof *LEFT_OUT; i++)
        if (strcmp(test->name, LEFT_OUT[i].test) == 0 && !getenv("STRATA_LEAVE_NONE_OUT")) {
            for (int round = start; round < end; round++)
                if (LEFT_OUT[i].kept >> round & 1)
                    __real__tcase_add_test(tests, test, signal, exit_value, round, round + 1);
                else
                    printf("Left out, since %s: %s:%d\n", LEFT_OUT[i].reason, test->name, round);
            return;
        }
    __real__tcase_add_test(tests, test, signal, exit_value, start, end);
}
