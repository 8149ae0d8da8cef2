#include "tests/support/gl_drawing.h"

static strata_status draw_then_fail(strata_engine *source, void *user)
{
    (void)user;
    strata_scope_begin(source);
    const strata_target scratch = strata_target_create(source, &(strata_target_desc){.name = "scratch"});
    assert_gl_ok(cover_draw(cover_create_plain((strata_color){0, 0, 1, 1}), scratch));
    return strata_buffer_destroy(source, (strata_buffer){0});
}

START_TEST(a_scope_frees_its_own_and_restores_bindings_on_an_error_path)
{
    const Cover outer = cover_create_plain((strata_color){1, 0, 0, 1});
    assert_gl_ok(cover_draw(outer, (strata_target){0}));
    ck_assert_int_eq(strata_scope_run(gl_engine, draw_then_fail, NULL), STRATA_ERROR_INVALID_ID);
    ck_assert_uint_eq(gl_fixture_count(STRATA_OBJECT_TARGET, "scratch"), 0);
    ck_assert_uint_eq(strata_program_find(gl_engine, "cover").id, outer.program.id);
    strata_bindings bound;
    assert_gl_ok(strata_gl_get_bindings(gl_engine, &bound));
    ck_assert_pstr_eq(bound.target, "canvas");
    ck_assert_pstr_eq(bound.program, "cover");
}
END_TEST

START_TEST(the_engine_s_own_objects_outlive_a_scope)
{
    stage_add(stage_create(), stage_create_square("square"), (strata_color){0, 1, 0, 1});
    const strata_scope scope = strata_scope_begin(gl_engine);
    stage_draw();
    assert_gl_ok(strata_scope_end(gl_engine, scope));
    ck_assert_uint_eq(stage_draw().uploaded_bytes, 0);
    assert_pixel(5, 5, 0, 255, 0);
    assert_gl_refused(strata_scope_end(gl_engine, scope), STRATA_ERROR_INVALID_ID, "stale");
}
END_TEST

START_TEST(two_engines_share_a_thread)
{
    strata_engine *other = strata_engine_create(NULL);
    ck_assert_int_eq(strata_canvas_set(other, &(strata_canvas_desc){STRATA_CANVAS_HEADLESS, .width = 1, .height = 1}),
                     STRATA_OK);
    assert_gl_ok(cover_draw(cover_create_plain((strata_color){1, 0, 0, 1}), (strata_target){0}));
    ck_assert_int_eq(strata_director_draw(other), STRATA_OK);
    strata_engine_destroy(other);
    assert_pixel(5, 5, 255, 0, 0);
}
END_TEST

void scope_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, a_scope_frees_its_own_and_restores_bindings_on_an_error_path);
    tcase_add_test(tests, the_engine_s_own_objects_outlive_a_scope);
    tcase_add_test(tests, two_engines_share_a_thread);
}
