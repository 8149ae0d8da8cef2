/* Events at a clip's times. Each marker's name is a letter, so that what was told reads as a word. */
#include "tests/scene/animation/clips.h"
#include "tests/support/model_fixture.h"

static strata_node root;
static char told[256];

static void listen(strata_engine *source, const strata_event *event, void *user)
{
    (void)source, (void)user;
    ck_assert_uint_eq(event->node.id, root.id);
    ck_assert_uint_lt(strlen(told), sizeof told - 1);
    told[strlen(told)] = *(event->marker ? event->marker : ".");
}

static void make_model(void)
{
    root = add_joint("root", (strata_node){0}, (strata_dvec3){0});
    add_clip(root, "walk", (strata_channel_desc){TIMES(0, 1), VALUES(0, 0, 0, 1, 0, 0)});
    add_clip(root, "run", (strata_channel_desc){TIMES(0, 0.5F), VALUES(0, 0, 0, 1, 0, 0)});
    assert_ok(
        strata_animation_set_markers(engine, root, "walk", (strata_marker[]){{"c", 0.7}, {"a", 0}, {"b", 0.3}}, 3));
    assert_ok(strata_animation_set_markers(engine, root, "run", (strata_marker[]){{"B", 0.15}}, 1));
    strata_event_subscribe(engine, STRATA_EVENT_CLIP_MARKER, listen, NULL);
    strata_event_subscribe(engine, STRATA_EVENT_CLIP_ENDED, listen, NULL);
    memset(told, 0, sizeof told);
}

static const int FRAME_COUNTS[] = {1, 2, 7, 14, 35, 210, 1000};

START_TEST(each_is_told_once_a_lap_however_time_is_cut)
{
    play(root, (strata_play_desc){.name = "walk"});
    for (int frame = 0; frame < FRAME_COUNTS[_i]; frame++)
        pass(3.5 / FRAME_COUNTS[_i]);
    ck_assert_str_eq(told, "abcabcabcab");
}
END_TEST

START_TEST(backwards_they_come_in_reverse)
{
    play(root, (strata_play_desc){.name = "walk", .speed = -1});
    for (int frame = 0; frame < FRAME_COUNTS[_i]; frame++)
        pass(3.5 / FRAME_COUNTS[_i]);
    ck_assert_str_eq(told, "cbacbacbac");
}
END_TEST

START_TEST(turning_round_on_a_marker_does_not_repeat_it)
{
    play(root, (strata_play_desc){.name = "walk", .start_seconds = 0.1});
    pass(0.2);
    assert_ok(strata_animation_set_speed(engine, root, -1));
    pass(0.2);
    ck_assert_str_eq(told, "b");
    assert_ok(strata_animation_set_speed(engine, root, 1));
    pass(0.4);
    ck_assert_str_eq(told, "bb");
}
END_TEST

START_TEST(a_clip_that_plays_once_tells_its_end_once)
{
    play(root, (strata_play_desc){.name = "walk", .once = true});
    pass(5);
    pass(5);
    ck_assert_str_eq(told, "abc.");
}
END_TEST

START_TEST(seeking_and_a_weight_of_zero_tell_nothing)
{
    play(root, (strata_play_desc){.name = "walk"});
    assert_ok(strata_animation_seek_clip(engine, root, "walk", 0.8));
    pass(0.1);
    weigh(root, "walk", 0);
    pass(2);
    ck_assert_str_eq(told, "");
}
END_TEST

START_TEST(of_clips_in_phase_only_the_heaviest_tells)
{
    play(root, (strata_play_desc){.name = "walk", .weight = 0.25F, .in_phase = true});
    play(root, (strata_play_desc){.name = "run", .weight = 0.75F, .together = true, .in_phase = true});
    pass(2 * (0.25 * 1 + 0.75 * 0.5));
    ck_assert_str_eq(told, "BB");
}
END_TEST

static void destroy_root(strata_engine *source, const strata_event *event, void *user)
{
    (void)user;
    if (strata_node_exists(source, event->node))
        assert_ok(strata_node_destroy(source, event->node));
}

START_TEST(an_observer_may_destroy_the_root)
{
    strata_event_subscribe(engine, STRATA_EVENT_CLIP_MARKER, destroy_root, NULL);
    play(root, (strata_play_desc){.name = "walk"});
    assert_ok(strata_director_update(engine, 0.9));
    assert_ok(strata_director_update(engine, 0.9));
    ck_assert_str_eq(told, "abc");
}
END_TEST

START_TEST(markers_are_undone_and_saved)
{
    static SavedModel saved;
    strata_marker markers[3];
    size_t count;
    assert_ok(strata_history_checkpoint(engine, scene));
    assert_ok(strata_animation_set_markers(engine, root, "walk", NULL, 0));
    assert_ok(strata_history_undo(engine, scene));
    assert_refused(strata_animation_set_markers(engine, root, "walk", &(strata_marker){"late", 1.5}, 1),
                   STRATA_ERROR_INVALID_ARGUMENT, "from 0 to 1");
    const strata_export_desc desc = saving_to(&saved, STRATA_MODEL_FORMAT_GLB);
    assert_ok(strata_scene_export(engine, scene, &desc));
    const strata_node copy =
        strata_asset_import(engine, scene, &(strata_read_desc){.bytes = saved.bytes, .size = saved.size});
    assert_ok(
        strata_animation_list_markers(engine, strata_node_find(engine, copy, "root"), "walk", markers, 3, &count));
    ck_assert_uint_eq(count, 3);
    ck_assert_str_eq(markers[2].name, "c");
    EXPECT_NEAR(markers[2].time_seconds, 0.7);
}
END_TEST

void markers_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, make_model, NULL);
    tcase_add_loop_test(tests, each_is_told_once_a_lap_however_time_is_cut, 0, COUNT_OF(FRAME_COUNTS));
    tcase_add_loop_test(tests, backwards_they_come_in_reverse, 0, COUNT_OF(FRAME_COUNTS));
    tcase_add_test(tests, turning_round_on_a_marker_does_not_repeat_it);
    tcase_add_test(tests, a_clip_that_plays_once_tells_its_end_once);
    tcase_add_test(tests, seeking_and_a_weight_of_zero_tell_nothing);
    tcase_add_test(tests, of_clips_in_phase_only_the_heaviest_tells);
    tcase_add_test(tests, an_observer_may_destroy_the_root);
    tcase_add_test(tests, markers_are_undone_and_saved);
}
