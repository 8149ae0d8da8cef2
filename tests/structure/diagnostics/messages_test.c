#include "domain_layer/structure/diagnostics/diagnostics.h"
#include "domain_layer/structure/diagnostics/name_list.h"
#include "tests/support/engine_fixture.h"

START_TEST(a_failure_gains_places_on_its_way_up)
{
    Diagnostics sink = {0};
    ck_assert_str_eq(diagnostics_message(&sink, RESULT_OUT_OF_MEMORY), "out of memory");
    ck_assert_int_eq(DIAGNOSE(&sink, RESULT_FORMAT, "needs %d bytes", 12), RESULT_FORMAT);
    diagnostics_locate(&sink, "/accessors/%d", 3);
    diagnostics_locate(&sink, "car.gltf");
    ck_assert_str_eq(diagnostics_message(&sink, RESULT_FORMAT), "car.gltf: /accessors/3: needs 12 bytes");
}
END_TEST

START_TEST(a_long_message_is_cut_at_a_whole_character)
{
    char euros[3 * DIAGNOSTICS_MESSAGE_BYTES + 1] = "";
    for (size_t i = 0; i + 1 < sizeof euros; i++)
        euros[i] = "€"[i % 3];
    Diagnostics sink = {0};
    diagnostics_explain(&sink, "%.*s%s", _i, "ab", euros);
    size_t bytes_of_euros = 0;
    for (const char *at = sink.message; *at; at++)
        bytes_of_euros += (unsigned char)*at >= 0x80;
    ck_assert_uint_gt(bytes_of_euros, DIAGNOSTICS_MESSAGE_BYTES - 16);
    ck_assert_uint_eq(bytes_of_euros % 3, 0);
}
END_TEST

START_TEST(names_are_listed_closest_first_and_the_rest_are_counted)
{
    NameList list = {.wanted = "u_tnit"};
    ck_assert_str_eq(name_list_spell(&list), "none");
    for (int i = 0; i < NAME_LIST_ROOM + 2; i++)
        name_list_add(&list, "something else", NULL);
    name_list_add(&list, "u_tint", "vec4");
    const char *text = name_list_spell(&list);
    ck_assert_ptr_eq(strstr(text, "'u_tint' (vec4), 'something else'"), text);
    ck_assert_ptr_nonnull(strstr(text, "and 3 more"));
}
END_TEST

START_TEST(the_engine_keeps_its_first_failure_until_it_is_cleared)
{
    strata_scene_reset(engine, (strata_scene){0});
    strata_director_draw(engine);
    ck_assert_int_eq(strata_engine_status(engine), STRATA_ERROR_INVALID_ID);
    ck_assert_ptr_nonnull(strstr(strata_engine_status_message(engine), "scene"));
    assert_error_says("canvas");
    strata_engine_clear_status(engine);
    ck_assert_int_eq(strata_engine_status(engine), STRATA_OK);
    ck_assert_str_eq(strata_engine_status_message(engine), "");
}
END_TEST

void messages_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, a_failure_gains_places_on_its_way_up);
    tcase_add_loop_test(tests, a_long_message_is_cut_at_a_whole_character, 0, 3);
    tcase_add_test(tests, names_are_listed_closest_first_and_the_rest_are_counted);
    tcase_add_test(tests, the_engine_keeps_its_first_failure_until_it_is_cleared);
}
