/* A save says how far it has come, and can be cancelled wherever it does. */
#include "tests/support/model_fixture.h"

static struct {
    size_t reports, cancelled_at, writes;
    double last;
} seen;

static bool note_progress(double fraction, void *user)
{
    ck_assert_ptr_eq(user, &seen);
    ck_assert(fraction >= seen.last && fraction <= 1);
    seen.last = fraction;
    return ++seen.reports != seen.cancelled_at;
}

static bool note_write(const void *bytes, size_t size, void *user)
{
    (void)bytes, (void)size, (void)user;
    return ++seen.writes;
}

static strata_status save(strata_export_desc desc, size_t cancelled_at)
{
    seen.reports = seen.writes = 0;
    seen.last = 0;
    seen.cancelled_at = cancelled_at;
    desc.write = note_write;
    desc.progress = note_progress;
    desc.user = &seen;
    desc.allow_loss = true;
    return strata_scene_export(engine, scene, &desc);
}

START_TEST(a_save_that_is_cancelled_at_any_report_writes_nothing)
{
    const strata_export_desc desc = {.format = _i ? (strata_model_format)_i : STRATA_MODEL_FORMAT_GLB,
                                     .compression =
                                         !_i && STRATA_WITH_DRACO ? STRATA_COMPRESSION_DRACO : STRATA_COMPRESSION_NONE};
    strata_asset_import(engine, scene, &(strata_read_desc){.path = EVERYTHING_GLB});
    assert_ok(save(desc, 0));
    const size_t reports = seen.reports;
    ck_assert(reports > 2 && seen.last == 1 && seen.writes == 1);
    for (size_t nth = 1; nth <= reports; nth++) {
        ck_assert_int_eq(save(desc, nth), STRATA_ERROR_CANCELLED);
        ck_assert(seen.reports == nth && seen.writes == 0);
        strata_engine_clear_status(engine);
    }
}
END_TEST

/* 40,000 vertices, at more than 50 bytes each. */
START_TEST(one_large_mesh_is_reported_as_its_text_grows)
{
    const strata_export_desc desc = {.format = STRATA_MODEL_FORMAT_OBJ};
    const strata_geometry ball = strata_geometry_create_sphere(engine, &(strata_sphere_desc){.segments = 300});
    strata_scene_add_mesh(engine, scene, &(strata_mesh_desc){.geometry = ball});
    assert_ok(save(desc, 0));
    ck_assert_uint_ge(seen.reports, 4);
    ck_assert_int_eq(save(desc, 3), STRATA_ERROR_CANCELLED);
    ck_assert(seen.reports == 3 && seen.writes == 0);
}
END_TEST

void progress_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_loop_test(tests, a_save_that_is_cancelled_at_any_report_writes_nothing, 0, STRATA_MODEL_FORMAT_STL + 1);
    tcase_add_test(tests, one_large_mesh_is_reported_as_its_text_grows);
}
