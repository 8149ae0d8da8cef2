#include "tests/support/engine_fixture.h"

#include <stdio.h>
#include <stdlib.h>

static strata_text_style style;

static void set_up(void)
{
    style = (strata_text_style){strata_font_create(engine, &(strata_font_desc){.family = "DejaVu Sans"}), .size = 100};
}

static strata_text_metrics measure(const char *text)
{
    strata_text_metrics metrics;
    assert_ok(strata_text_measure(engine, text, &style, &metrics));
    return metrics;
}

START_TEST(latin_is_kerned_and_a_combining_accent_takes_no_room)
{
    ck_assert_float_lt(measure("AV").width, measure("A").width + measure("V").width - 3);
    ck_assert_float_eq_tol(measure("e\xCC\x81").width, measure("é").width, 0.01);
}
END_TEST

START_TEST(arabic_letters_join)
{
    /* Three behs are narrow where they join, and wide where U+200C keeps them apart. */
    ck_assert_float_lt(measure("ببب").width, 0.7 * measure("ب\u200Cب\u200Cب").width);
}
END_TEST

START_TEST(chinese_comes_from_another_font_an_em_each_and_wraps_without_spaces)
{
    ck_assert_float_eq_tol(measure("你好世界").width, 400, 1);
    style.max_width = 250;
    ck_assert_uint_eq(measure("你好世界你").line_count, 3);
}
END_TEST

START_TEST(lines_wrap_at_spaces_and_end_in_an_ellipsis_where_they_are_limited)
{
    const strata_text_metrics word = measure("word");
    style.max_width = 2.6F * word.width;
    style.padding = 5;
    const strata_text_metrics wrapped = measure("word word word word word");
    ck_assert(wrapped.line_count == 3 && !wrapped.truncated && wrapped.width <= style.max_width + 10);
    ck_assert_float_eq_tol(wrapped.height, 3 * word.height + 10, 1);
    ck_assert_uint_eq(measure("a\r\nb\n\nc").line_count, 4);
    ck_assert_uint_eq(measure("wordwordwordword").line_count, 2);
    style.max_lines = 2;
    const strata_text_metrics cut = measure("word word word word word");
    ck_assert(cut.line_count == 2 && cut.truncated);
}
END_TEST

/* Each, wrapped at this many times the width of its broken form, is that form. */
static const struct {
    const char *text, *broken;
    float room;
} BREAKS[] = {
    {"Wasser\u00ADleitung", "Wasser-\nleitung", 1.5F},
    {"Wasser\u00ADleitung", "Wasser-\nleitung", 1},
    {"Was\u00ADser\u00ADlei\u00ADtung", "Wasser-\nleitung", 1.1F},
    {"AV\u00ADA\u200BV\u2060A\u00AD", "AVAVA", 1},
    {"Wasser\u00AD leitung", "Wasser\nleitung", 1.5F},
    {"Auf\u00ADlage", "Auf-\nlage", 1.4F}, /* within the ligature fl */
    {"mm mm\u00ADm", "mm\nmmm", 1.47F},    /* "mm mm" would fit, but not its hyphen */
    {"Wasser\u200Bleitung", "Wasser\nleitung", 1.5F},
    {"mm mm-\u2060mm", "mm\nmm-mm", 1.2F},
    {"mm mm \u2060mm", "mm\nmm mm", 1.2F},
    {"mm mm\u00A0mm", "mm\nmm mm", 1.2F},
    {"mm\u200B\u2060mmm", "mm\nmmm", 1.4F},
    {"\u00ADm\u00ADm\u2060", "m-\nm", 0.1F}, /* no line is left with nothing to show */
};

START_TEST(invisible_characters_steer_breaks_and_only_a_broken_soft_hyphen_shows)
{
    const strata_text_metrics by_hand = measure(BREAKS[_i].broken);
    style.max_width = BREAKS[_i].room * by_hand.width;
    const strata_text_metrics wrapped = measure(BREAKS[_i].text);
    ck_assert_uint_eq(wrapped.line_count, by_hand.line_count);
    ck_assert_float_eq_tol(wrapped.width, by_hand.width, 0.01);
}
END_TEST

START_TEST(no_hyphenated_line_is_wider_than_the_limit)
{
    for (int width = 150; width < 900; width += 7) {
        style.max_width = (float)width;
        ck_assert_float_le(measure("Schiff\u00ADfahrts\u00ADauf\u00ADlage ef\u00ADfi\u00ADzient").width, width * 1.001);
    }
}
END_TEST

START_TEST(an_invalid_byte_is_the_replacement_character)
{
    ck_assert_float_eq(measure("a\xFFz").width, measure("a\uFFFDz").width);
    ck_assert_float_eq(measure("a\xE2\x82").width, measure("a\uFFFD\uFFFD").width);
}
END_TEST

START_TEST(a_font_that_cannot_be_had_says_what_to_do)
{
    assert_not_made(strata_font_create(engine, &(strata_font_desc){.family = "No Such Family"}),
                    "give its file's path");
    assert_not_made(strata_font_create(engine, &(strata_font_desc){.path = SOURCE_FOLDER "/LICENSE"}), "is not a font");
    assert_not_made(strata_font_create(engine, &(strata_font_desc){.path = "missing.ttf"}), "missing.ttf");
    static char endless[65538];
    memset(endless, 'a', sizeof endless - 1);
    assert_refused(strata_text_measure(engine, endless, NULL, &(strata_text_metrics){0}), STRATA_ERROR_LIMIT,
                   "65536 bytes");
}
END_TEST

START_TEST(a_font_opens_by_file_and_a_label_outlives_its_release_and_an_undo)
{
    const float by_family = measure("Wig").width;
    style.font =
        strata_font_create(engine, &(strata_font_desc){.path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"});
    ck_assert_float_eq(measure("Wig").width, by_family);
    const strata_node node = strata_scene_add_node(engine, scene, NULL);
    assert_ok(strata_node_set_label(engine, node, &(strata_label_desc){"kept", .style = style}));
    assert_ok(strata_font_release(engine, style.font));
    assert_ok(strata_history_checkpoint(engine, scene));
    assert_ok(strata_node_remove_label(engine, node));
    assert_ok(strata_history_undo(engine, scene));
    const char *text;
    assert_ok(strata_node_get_label_text(engine, strata_node_clone(engine, node, node), &text));
    ck_assert_pstr_eq(text, "kept");
}
END_TEST

START_TEST(a_label_is_read_back_with_its_defaults_and_its_fade_applied)
{
    const strata_node node = strata_scene_add_node(engine, scene, NULL);
    strata_label_desc got;
    ck_assert_int_eq(strata_node_get_label(engine, node, &got), STRATA_ERROR_INVALID_ARGUMENT);
    assert_error_says("no label");
    const strata_font font = strata_font_create(engine, NULL);
    const strata_label_desc given = {"Pump", {font, .padding = 3, .fade = 0.25F}, {1, 2, 3}, .priority = 7};
    assert_ok(strata_node_set_label(engine, node, &given));
    assert_ok(strata_node_get_label(engine, node, &got));
    ck_assert_str_eq(got.text, "Pump");
    ck_assert(got.style.font.id == font.id && got.style.size == 16 && got.style.padding == 3 && got.priority == 7);
    ck_assert(got.style.color.r == 1 && got.style.color.a == 0.75F && got.style.fade == 0);
    ck_assert(got.style.anchor == STRATA_ANCHOR_BOTTOM && got.offset.z == 3);
}
END_TEST

void layout_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, latin_is_kerned_and_a_combining_accent_takes_no_room);
    tcase_add_test(tests, arabic_letters_join);
    tcase_add_test(tests, chinese_comes_from_another_font_an_em_each_and_wraps_without_spaces);
    tcase_add_test(tests, lines_wrap_at_spaces_and_end_in_an_ellipsis_where_they_are_limited);
    tcase_add_loop_test(tests, invisible_characters_steer_breaks_and_only_a_broken_soft_hyphen_shows, 0,
                        COUNT_OF(BREAKS));
    tcase_add_test(tests, no_hyphenated_line_is_wider_than_the_limit);
    tcase_add_test(tests, an_invalid_byte_is_the_replacement_character);
    tcase_add_test(tests, a_font_that_cannot_be_had_says_what_to_do);
    tcase_add_test(tests, a_font_opens_by_file_and_a_label_outlives_its_release_and_an_undo);
    tcase_add_test(tests, a_label_is_read_back_with_its_defaults_and_its_fade_applied);
}
