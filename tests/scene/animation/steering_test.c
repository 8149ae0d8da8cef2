/* Setting one clip's weight, time and speed while it plays, and keeping clips in phase. */
#include "tests/scene/animation/clips.h"

static strata_node root;

/* X runs from 0 to 10 in the walk's 2 seconds, and from 0 to 30 in the run's 1. */
static void make_model(void)
{
    root = add_joint("root", (strata_node){0}, (strata_dvec3){100, 0, 0});
    add_clip(root, "walk", (strata_channel_desc){TIMES(0, 2), VALUES(0, 0, 0, 10, 0, 0)});
    add_clip(root, "run", (strata_channel_desc){TIMES(0, 1), VALUES(0, 0, 0, 30, 0, 0)});
}

static strata_clip_info info(size_t clip)
{
    strata_clip_info clips[2];
    assert_ok(strata_animation_list(engine, root, clips, 2, &(size_t){0}));
    return clips[clip];
}

static void play_both(bool in_phase)
{
    play(root, (strata_play_desc){.name = "walk", .in_phase = in_phase});
    play(root, (strata_play_desc){.name = "run", .together = true, .in_phase = in_phase});
}

START_TEST(a_weight_of_zero_is_zero_and_the_clip_goes_on)
{
    play(root, (strata_play_desc){.name = "walk"});
    weigh(root, "walk", 0);
    pass(1);
    EXPECT_NEAR(x_of(root), 100);
    ck_assert(info(0).in_use && info(0).weight == 0);
    weigh(root, "#0", 0.25F);
    EXPECT_NEAR(x_of(root), 0.25 * 5 + 0.75 * 100);
}
END_TEST

START_TEST(a_weight_fades_at_an_even_pace)
{
    play_both(false);
    assert_ok(strata_animation_set_clip_weight(engine, root, "run", 0, 1));
    pass(0.5);
    EXPECT_NEAR(x_of(root), (2.5 + 0.5 * 15) / 1.5);
    pass(0.5);
    EXPECT_NEAR(x_of(root), 5);
    ck_assert(info(1).in_use);
}
END_TEST

START_TEST(time_and_speed_are_set_for_one_clip_alone)
{
    play_both(false);
    assert_ok(strata_animation_seek_clip(engine, root, "walk", 1));
    assert_ok(strata_animation_set_clip_speed(engine, root, "walk", 0));
    pass(0.2);
    EXPECT_NEAR(x_of(root), (5 + 6) / 2.0);
    assert_ok(strata_animation_set_clip_speed(engine, root, "walk", -2));
    assert_ok(strata_animation_stop_clip(engine, root, "run", 0));
    pass(0.25);
    EXPECT_NEAR(x_of(root), 2.5);
    ck_assert(!info(1).in_use);
}
END_TEST

START_TEST(clips_in_phase_take_their_weighted_mean_length_for_a_lap)
{
    play_both(true);
    weigh(root, "walk", 0.75F);
    weigh(root, "run", 0.25F);
    pass(0.4 * (0.75 * 2 + 0.25 * 1));
    EXPECT_NEAR(info(0).time_seconds, 0.8);
    EXPECT_NEAR(info(1).time_seconds, 0.4);
    EXPECT_NEAR(x_of(root), 0.75 * 4 + 0.25 * 12);
}
END_TEST

START_TEST(a_clip_falls_in_with_the_phase_and_a_set_time_moves_all)
{
    play(root, (strata_play_desc){.name = "walk", .in_phase = true});
    pass(1.5);
    play(root, (strata_play_desc){.name = "run", .fade_seconds = 1, .in_phase = true});
    EXPECT_NEAR(info(1).time_seconds, 0.75);
    assert_ok(strata_animation_seek_clip(engine, root, "run", 0.1));
    EXPECT_NEAR(info(0).time_seconds, 0.2);
}
END_TEST

START_TEST(steering_each_frame_allocates_nothing)
{
    play_both(true);
    size_t before = 0;
    for (int frame = 0; frame < 10; frame++) {
        before = frame == 3 ? allocations.requests : before;
        weigh(root, "run", frame % 2 ? 0.5F : 0);
        pass(0.1);
    }
    ck_assert_uint_eq(allocations.requests, before);
}
END_TEST

START_TEST(a_wrong_clip_or_range_says_the_cure_and_changes_nothing)
{
    play(root, (strata_play_desc){.name = "walk", .start_seconds = 1});
    assert_refused(strata_animation_set_clip_weight(engine, root, "jog", 1, 0), STRATA_ERROR_NOT_FOUND, "1 'run'");
    assert_refused(strata_animation_seek_clip(engine, root, "run", 1), STRATA_ERROR_INVALID_STATE, "together");
    assert_refused(strata_animation_set_clip_weight(engine, root, "walk", 2, 0), STRATA_ERROR_INVALID_ARGUMENT,
                   "from 0 to 1");
    assert_refused(strata_animation_play(engine, root, &(strata_play_desc){.layer = 32}), STRATA_ERROR_INVALID_ARGUMENT,
                   "from 0 to 31");
    EXPECT_NEAR(x_of(root), 5);
}
END_TEST

void steering_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, make_model, NULL);
    tcase_add_test(tests, a_weight_of_zero_is_zero_and_the_clip_goes_on);
    tcase_add_test(tests, a_weight_fades_at_an_even_pace);
    tcase_add_test(tests, time_and_speed_are_set_for_one_clip_alone);
    tcase_add_test(tests, clips_in_phase_take_their_weighted_mean_length_for_a_lap);
    tcase_add_test(tests, a_clip_falls_in_with_the_phase_and_a_set_time_moves_all);
    tcase_add_test(tests, steering_each_frame_allocates_nothing);
    tcase_add_test(tests, a_wrong_clip_or_range_says_the_cure_and_changes_nothing);
}
