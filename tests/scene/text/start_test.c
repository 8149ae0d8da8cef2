#include "api_layer/library/api_boundary.h"
#include "domain_layer/repo/text_repo.h"
#include "tests/support/gl_drawing.h"

START_TEST(a_program_that_draws_no_text_starts_no_font_library)
{
    stage_add(stage_create(), stage_create_square(NULL), (strata_color){1, 1, 1, 1});
    assert_gl_ok(strata_overlay_add_rect(gl_engine, &(strata_overlay_rect_desc){{0, 0, 9, 9}, .color = {1, 1, 1, 1}}));
    stage_draw();
    ck_assert_ptr_null(text_repo_fonts(gl_engine->store)->library);
    assert_gl_ok(strata_overlay_add_text(gl_engine, "\U000F0000", 0, 0, NULL));
    ck_assert_ptr_nonnull(text_repo_fonts(gl_engine->store)->library);
    ck_assert_ptr_nonnull(strstr(gl_fixture_warnings(), "no installed font has U+F0000"));
}
END_TEST

void start_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, a_program_that_draws_no_text_starts_no_font_library);
}
