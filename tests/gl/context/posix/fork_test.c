/* What a child of fork can do with the engine that it inherits, and with a new one. */
#include "tests/support/gl_drawing.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RAY_COUNT = 20000 };

static const strata_canvas_desc SMALL = {STRATA_CANVAS_HEADLESS, 8, 8, .samples = 1};
static strata_scene stage;

/* A child that hangs fails the test by its timeout. */
static void assert_in_child(bool (*holds)(void))
{
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        _exit(holds() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

static bool blames_fork(strata_engine *engine, strata_status status)
{
    return status == STRATA_ERROR_INVALID_STATE && strstr(strata_engine_last_error(engine), "child of fork") &&
           strstr(strata_engine_last_error(engine), "exec");
}

/* Enough of them to be shared among the workers. */
static bool rays_hit_the_square(void)
{
    static strata_ray rays[RAY_COUNT];
    static double distances[RAY_COUNT];
    for (size_t i = 0; i < RAY_COUNT; i++)
        rays[i] = (strata_ray){{0.5, 0.25, 3}, {0, 0, -1}};
    bool right = !strata_pick_many(gl_engine, &(strata_pick_desc){.scene = stage}, rays, RAY_COUNT, distances, NULL);
    for (size_t i = 0; i < RAY_COUNT; i++)
        right &= distances[i] > 2.999 && distances[i] < 3.001;
    return right;
}

static bool destroys_all(void)
{
    strata_engine_destroy(gl_engine);
    return gl_allocations.live_blocks == 0;
}

static bool picks_and_destroys_all(void)
{
    return rays_hit_the_square() && !strata_director_update(gl_engine, 0) && destroys_all();
}

static bool is_refused_gl(void)
{
    uint8_t pixels[8 * 8 * 4];
    strata_engine *fresh = strata_engine_create(NULL);
    return blames_fork(gl_engine, strata_director_draw(gl_engine)) &&
           blames_fork(gl_engine, strata_capture_color(gl_engine, &(strata_capture_desc){.scene = stage}, pixels,
                                                       sizeof pixels)) &&
           blames_fork(gl_engine, strata_canvas_read_pixels(gl_engine, pixels, sizeof pixels)) &&
           blames_fork(fresh, strata_canvas_set(fresh, &SMALL)) && picks_and_destroys_all();
}

static bool draws(void)
{
    uint8_t pixels[8 * 8 * 4] = {0};
    return !strata_canvas_set(gl_engine, &SMALL) && !strata_director_draw(gl_engine) &&
           !strata_canvas_read_pixels(gl_engine, pixels, sizeof pixels) && pixels[0] == 255;
}

static void set_up(void)
{
    gl_fixture_begin(NULL);
    strata_engine_destroy(gl_engine);
    gl_engine = strata_engine_create(
        &(strata_engine_desc){.allocator = {counting_reallocate, &gl_allocations}, .thread_count = 3});
    stage = stage_create();
    stage_add(stage, stage_create_square(NULL), (strata_color){1, 0, 0, 1});
    ck_assert(rays_hit_the_square());
}

START_TEST(a_child_can_do_anything_if_its_parent_has_no_canvas)
{
    assert_in_child(destroys_all);
    assert_in_child(draws);
    assert_in_child(picks_and_destroys_all);
}
END_TEST

START_TEST(a_child_of_a_parent_that_drew_is_refused_gl_alone_and_harms_nothing)
{
    ck_assert(draws());
    assert_in_child(destroys_all);
    assert_in_child(is_refused_gl);
    ck_assert(draws() && rays_hit_the_square());
}
END_TEST

void fork_tests(TCase *tests)
{
    tcase_set_tags(tests, "forks");
    tcase_add_checked_fixture(tests, set_up, gl_fixture_end);
    tcase_add_test(tests, a_child_can_do_anything_if_its_parent_has_no_canvas);
    tcase_add_test(tests, a_child_of_a_parent_that_drew_is_refused_gl_alone_and_harms_nothing);
}
