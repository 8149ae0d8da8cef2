#include "tests/scene/animation/clips.h"

/* The hand rests at x = 100. "walk" takes it from 0 to 10 in 2 seconds, "wait" holds it at 50, "grow" scales it. */
static strata_node root, hand;

static void make_model(void)
{
    root = strata_scene_add_node(engine, scene, NULL);
    hand = strata_scene_add_node(engine, scene,
                                 &(strata_node_desc){.name = "hand", .parent = root, .position = {100, 0, 0}});
    add_clip(root, "walk", (strata_channel_desc){hand, TIMES(0, 2), VALUES(0, 0, 0, 10, 0, 0)});
    add_clip(root, "wait", (strata_channel_desc){hand, TIMES(0, 9), VALUES(50, 0, 0, 50, 0, 0)});
    add_clip(root, "grow", (strata_channel_desc){hand, STRATA_CHANNEL_SCALE, TIMES(0, 4), VALUES(1, 1, 1, 5, 5, 5)});
}

static strata_clip_info info_of(size_t clip)
{
    strata_clip_info clips[3];
    size_t count;
    assert_ok(strata_animation_list(engine, root, clips, clip + 1, &count));
    ck_assert_uint_eq(count, 3);
    return clips[clip];
}

static bool any_playing(void)
{
    bool playing;
    assert_ok(strata_animation_any_playing(engine, &playing));
    return playing;
}

START_TEST(a_clip_loops_by_default_and_otherwise_holds_its_end)
{
    assert_ok(strata_animation_play(engine, root, NULL));
    pass(4.5);
    EXPECT_NEAR(x_of(hand), 2.5);
    const strata_clip_info walk = info_of(0);
    ck_assert(strcmp(walk.name, "walk") == 0 && walk.duration_seconds == 2 && walk.time_seconds == 0.5);
    ck_assert(walk.playing && walk.loop && any_playing() && !info_of(1).playing);
    assert_ok(strata_animation_set_loop(engine, root, false));
    pass(7);
    EXPECT_NEAR(x_of(hand), 10);
    ck_assert(!info_of(0).playing && !any_playing());
}
END_TEST

START_TEST(speed_scales_time_and_a_backward_clip_starts_at_its_end)
{
    play(root, (strata_play_desc){.speed = -2});
    EXPECT_NEAR(x_of(hand), 10);
    pass(1.25);
    EXPECT_NEAR(x_of(hand), 7.5);
    assert_ok(strata_animation_set_speed(engine, root, 0.5F));
    pass(0.5);
    EXPECT_NEAR(x_of(hand), 8.75);
    assert_ok(strata_animation_set_speed(engine, root, 0));
    ck_assert(!any_playing());
}
END_TEST

START_TEST(a_paused_clip_waits_and_seeking_shows_at_once)
{
    assert_refused(strata_animation_seek(engine, root, 1), STRATA_ERROR_INVALID_STATE, "strata_animation_play first");
    play(root, (strata_play_desc){0});
    assert_ok(strata_animation_set_paused(engine, root, true));
    assert_ok(strata_animation_seek(engine, root, -0.5));
    pass(1);
    EXPECT_NEAR(x_of(hand), 7.5);
    ck_assert(!any_playing());
    assert_ok(strata_animation_seek(engine, root, 2));
    EXPECT_NEAR(x_of(hand), 10);
    assert_ok(strata_animation_set_paused(engine, root, false));
    pass(1);
    EXPECT_NEAR(x_of(hand), 5);
}
END_TEST

START_TEST(an_unknown_clip_is_refused_with_those_that_exist)
{
    assert_refused(strata_animation_play(engine, root, &(strata_play_desc){.name = "run"}), STRATA_ERROR_NOT_FOUND,
                   "no clip is called 'run'; there are: 0 'walk', 1 'wait', 2 'grow'");
    assert_refused(strata_animation_play(engine, root, &(strata_play_desc){.clip = 3}), STRATA_ERROR_NOT_FOUND,
                   "no clip has the number 3");
    EXPECT_NEAR(x_of(hand), 100);
}
END_TEST

START_TEST(sampled_values_lie_over_authored_ones_until_the_clip_stops)
{
    play(root, (strata_play_desc){.name = "wait"});
    assert_ok(strata_node_set_position(engine, hand, (strata_dvec3){200, 0, 0}));
    EXPECT_NEAR(x_of(hand), 50);
    EXPECT_NEAR(transform_entity_authored(resolved(hand).scene, resolved(hand).slot)->translation.x, 200);
    assert_ok(strata_animation_stop(engine, root, 0));
    EXPECT_NEAR(x_of(hand), 200);
    assert_ok(strata_animation_stop(engine, root, 0));
    ck_assert(!any_playing());
}
END_TEST

START_TEST(a_cross_fade_moves_the_weight_evenly_while_both_clips_run)
{
    play(root, (strata_play_desc){.name = "walk"});
    play(root, (strata_play_desc){.name = "wait", .fade_seconds = 4});
    EXPECT_NEAR(x_of(hand), 0);
    pass(0.5);
    pass(0.5);
    EXPECT_NEAR(x_of(hand), 0.75 * 5 + 0.25 * 50);
    pass(3);
    EXPECT_NEAR(x_of(hand), 50);
    ck_assert(info_of(0).weight == 0 && info_of(1).weight == 1);
}
END_TEST

START_TEST(fading_back_in_mid_fade_does_not_jump)
{
    play(root, (strata_play_desc){.name = "walk"});
    play(root, (strata_play_desc){.name = "wait", .fade_seconds = 2});
    pass(1);
    play(root, (strata_play_desc){.name = "walk", .fade_seconds = 1});
    EXPECT_NEAR(x_of(hand), 0.5 * 5 + 0.5 * 50);
    pass(0.5);
    EXPECT_NEAR(x_of(hand), 0.75 * 7.5 + 0.25 * 50);
}
END_TEST

START_TEST(what_only_one_clip_drives_fades_with_the_authored_value)
{
    play(root, (strata_play_desc){.name = "wait"});
    play(root, (strata_play_desc){.name = "grow", .fade_seconds = 2});
    pass(1);
    EXPECT_NEAR(x_of(hand), 75);
    EXPECT_NEAR(shown(hand).scale.x, 1.5);
    pass(1);
    EXPECT_NEAR(x_of(hand), 100);
    assert_ok(strata_animation_stop(engine, root, 2));
    pass(1);
    EXPECT_NEAR(shown(hand).scale.x, 2.5);
    pass(1);
    EXPECT_NEAR(shown(hand).scale.x, 1);
    ck_assert(!any_playing());
}
END_TEST

START_TEST(rotations_cross_fade_along_their_arc)
{
    const float r = sqrtf(0.5F);
    add_clip(hand, NULL, (strata_channel_desc){.path = STRATA_CHANNEL_ROTATION, TIMES(0), VALUES(0, 0, r, r)});
    add_clip(hand, NULL, (strata_channel_desc){.path = STRATA_CHANNEL_ROTATION, TIMES(0), VALUES(0, 0, -1, 0)});
    play(hand, (strata_play_desc){.weight = 1.0F / 3});
    EXPECT_NEAR(shown(hand).rotation.z, sin(radians_from_degrees(30) / 2));
    play(hand, (strata_play_desc){0});
    play(hand, (strata_play_desc){.clip = 1, .fade_seconds = 3});
    pass(1);
    EXPECT_NEAR(shown(hand).rotation.z, sin(radians_from_degrees(120) / 2));
}
END_TEST

START_TEST(clips_played_together_each_drive_their_own_and_share_the_rest)
{
    play(root, (strata_play_desc){.name = "walk"});
    play(root, (strata_play_desc){.name = "grow", .together = true});
    pass(1);
    EXPECT_NEAR(x_of(hand), 5);
    EXPECT_NEAR(shown(hand).scale.x, 2);
    play(root, (strata_play_desc){.name = "wait", .together = true, .weight = 0.5F});
    EXPECT_NEAR(x_of(hand), (5 + 0.5 * 50) / 1.5);
}
END_TEST

START_TEST(each_clone_has_its_own_time_and_a_steady_frame_allocates_nothing)
{
    enum { COPIES = 200 };
    strata_node copies[COPIES];
    for (int i = 0; i < COPIES; i++) {
        copies[i] = strata_node_clone(engine, root, (strata_node){0});
        play(copies[i], (strata_play_desc){.start_seconds = i / 200.0});
    }
    for (int i = 0; i < COPIES; i += 2)
        assert_ok(strata_node_destroy(engine, copies[i]));
    pass(0.25);
    assert_ok(strata_animation_set_speed(engine, copies[1], 1));
    const size_t before = allocations.requests;
    assert_ok(strata_animation_set_speed(engine, copies[3], 1));
    pass(0.25);
    ck_assert_uint_eq(allocations.requests, before);
    for (int i = 1; i < COPIES; i += 2)
        EXPECT_NEAR(x_of(strata_node_find(engine, copies[i], "hand")), 5 * (0.5 + i / 200.0));
    EXPECT_NEAR(x_of(hand), 100);
}
END_TEST

START_TEST(undo_leaves_time_alone_and_a_revived_node_is_driven_again)
{
    const strata_snapshot snapshot = strata_snapshot_create(engine, scene);
    show(root, 1);
    assert_ok(strata_node_destroy(engine, hand));
    const strata_node successor = strata_scene_add_node(engine, scene, NULL);
    pass(1);
    EXPECT_NEAR(x_of(successor), 0);
    assert_ok(strata_snapshot_restore(engine, snapshot));
    pass(1);
    EXPECT_NEAR(x_of(hand), 5);
}
END_TEST

START_TEST(playing_survives_an_added_clip_and_ends_with_its_own_clips_undo)
{
    const strata_snapshot snapshot = strata_snapshot_create(engine, scene);
    play(root, (strata_play_desc){.name = "walk"});
    add_clip(root, "slide", (strata_channel_desc){TIMES(0, 1), VALUES(7, 0, 0, 7, 0, 0)});
    pass(1);
    EXPECT_NEAR(x_of(hand), 5);
    play(root, (strata_play_desc){.name = "slide"});
    EXPECT_NEAR(x_of(hand), 107);
    assert_ok(strata_snapshot_restore(engine, snapshot));
    pass(0);
    EXPECT_NEAR(x_of(hand), 100);
    ck_assert(!any_playing());
}
END_TEST

START_TEST(destroying_a_root_frees_what_it_drove_elsewhere)
{
    const strata_node driver = strata_scene_add_node(engine, scene, NULL);
    add_clip(driver, NULL, (strata_channel_desc){hand, TIMES(0, 1), VALUES(1, 0, 0, 2, 0, 0)});
    play(driver, (strata_play_desc){0});
    assert_ok(strata_node_destroy(engine, driver));
    ck_assert(!any_playing());
    pass(0);
    EXPECT_NEAR(x_of(hand), 100);
}
END_TEST

static strata_node far_node;

static strata_status add_wide_clip(void)
{
    const strata_channel_desc channels[] = {{hand, TIMES(0), VALUES(1, 0, 0)}, {far_node, TIMES(0), VALUES(2, 0, 0)}};
    return strata_animation_add_clip(engine, root, &(strata_clip_desc){"wide", channels, 2});
}

static strata_status play_wide_clip(void)
{
    return strata_animation_play(engine, root, &(strata_play_desc){.name = "wide"});
}

static void expect_still_waiting(void)
{
    pass(0);
    EXPECT_NEAR(x_of(hand), 50);
    EXPECT_NEAR(x_of(far_node), 0);
}

START_TEST(running_out_of_memory_leaves_the_old_clip_playing)
{
    /* Far enough that its override needs a page of its own. */
    for (int i = 0; i < 100; i++)
        far_node = strata_scene_add_node(engine, scene, NULL);
    play(root, (strata_play_desc){.name = "wait"});
    engine_fixture_sweep(add_wide_clip, expect_still_waiting);
    engine_fixture_sweep(play_wide_clip, expect_still_waiting);
    EXPECT_NEAR(x_of(far_node), 2);
}
END_TEST

void playback_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, make_model, NULL);
    tcase_add_test(tests, a_clip_loops_by_default_and_otherwise_holds_its_end);
    tcase_add_test(tests, speed_scales_time_and_a_backward_clip_starts_at_its_end);
    tcase_add_test(tests, a_paused_clip_waits_and_seeking_shows_at_once);
    tcase_add_test(tests, an_unknown_clip_is_refused_with_those_that_exist);
    tcase_add_test(tests, sampled_values_lie_over_authored_ones_until_the_clip_stops);
    tcase_add_test(tests, a_cross_fade_moves_the_weight_evenly_while_both_clips_run);
    tcase_add_test(tests, fading_back_in_mid_fade_does_not_jump);
    tcase_add_test(tests, what_only_one_clip_drives_fades_with_the_authored_value);
    tcase_add_test(tests, rotations_cross_fade_along_their_arc);
    tcase_add_test(tests, clips_played_together_each_drive_their_own_and_share_the_rest);
    tcase_add_test(tests, each_clone_has_its_own_time_and_a_steady_frame_allocates_nothing);
    tcase_add_test(tests, undo_leaves_time_alone_and_a_revived_node_is_driven_again);
    tcase_add_test(tests, playing_survives_an_added_clip_and_ends_with_its_own_clips_undo);
    tcase_add_test(tests, destroying_a_root_frees_what_it_drove_elsewhere);
    tcase_add_test(tests, running_out_of_memory_leaves_the_old_clip_playing);
}
