#include "tests/scene/animation/clips.h"
#include "tests/support/random.h"

static strata_node node;

static void make_node(void)
{
    node = strata_scene_add_node(engine, scene, NULL);
}

static double x_at(double seconds)
{
    show(node, seconds);
    return x_of(node);
}

static double degrees_about_z_at(double seconds)
{
    show(node, seconds);
    const Dvec3 x = quat_rotate(quat_normalize(shown(node).rotation), (Dvec3){1, 0, 0});
    return degrees_from_radians(atan2(x.y, x.x));
}

START_TEST(linear_keys_are_joined_by_lines_and_held_beyond_the_ends)
{
    add_clip(node, NULL, (strata_channel_desc){TIMES(1, 2, 6), VALUES(10, 0, 0, 20, 0, 0, 0, 0, 0)});
    const double expected[][2] = {{0, 10}, {1, 10}, {1.25, 12.5}, {2, 20}, {5, 5}, {6, 0}, {99, 0}, {-1, 10}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        EXPECT_NEAR(x_at(expected[i][0]), expected[i][1]);
}
END_TEST

START_TEST(a_step_is_taken_at_the_very_time_of_its_key)
{
    add_clip(node, NULL,
             (strata_channel_desc){
                 .interpolation = STRATA_INTERPOLATION_STEP, TIMES(0, 0.1F, 1), VALUES(1, 0, 0, 2, 0, 0, 3, 0, 0)});
    EXPECT_NEAR(x_at(0.0999), 1);
    /* As a double, 0.1 is below the float that the key holds. */
    EXPECT_NEAR(x_at(0.1), 2);
    EXPECT_NEAR(x_at(0.999), 2);
    EXPECT_NEAR(x_at(1), 3);
}
END_TEST

START_TEST(a_single_key_holds_and_equal_times_make_a_jump)
{
    add_clip(node, NULL, (strata_channel_desc){TIMES(0, 1, 1, 2), VALUES(0, 0, 0, 1, 0, 0, 5, 0, 0, 7, 0, 0)});
    EXPECT_NEAR(x_at(0.5), 0.5);
    EXPECT_NEAR(x_at(1), 5);
    EXPECT_NEAR(x_at(1.5), 6);
    make_node();
    add_clip(node, NULL, (strata_channel_desc){TIMES(0), VALUES(4, 0, 0)});
    play(node, (strata_play_desc){0});
    pass(3);
    EXPECT_NEAR(x_of(node), 4);
}
END_TEST

START_TEST(a_spline_scales_its_tangents_by_the_time_between_keys)
{
    add_clip(node, NULL,
             (strata_channel_desc){.interpolation = STRATA_INTERPOLATION_CUBIC,
                                   TIMES(1, 3),
                                   VALUES(99, 0, 0, 1, 0, 0, 4, 0, 0, -2, 0, 0, 5, 0, 0, 99, 0, 0)});
    /* At t = 1/4 the Hermite basis is 27/32, 9/64, 5/32 and -3/64; the keys are 2 seconds apart. */
    EXPECT_NEAR(x_at(1.5), 27.0 / 32 * 1 + 2 * 9.0 / 64 * 4 + 5.0 / 32 * 5 + 2 * -3.0 / 64 * -2);
    EXPECT_NEAR(x_at(0), 1);
    EXPECT_NEAR(x_at(3), 5);
}
END_TEST

START_TEST(a_rotation_turns_evenly_by_the_shorter_arc_however_far_apart_its_keys)
{
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        const double degrees = random_between(&random, -1, 1) * (round % 2 ? 179 : 40),
                     t = random_between(&random, 0, 1);
        const double half = radians_from_degrees(degrees) / 2, sign = round % 3 ? 1 : -3;
        make_node();
        add_clip(node, NULL,
                 (strata_channel_desc){.path = STRATA_CHANNEL_ROTATION,
                                       TIMES(0, 1),
                                       VALUES(0, 0, 0, 1, 0, 0, (float)(sign * sin(half)), (float)(sign * cos(half)))});
        ck_assert_double_eq_tol(degrees_about_z_at(t), degrees * t, 1e-4);
    }
}
END_TEST

START_TEST(a_spline_of_rotations_is_normalised)
{
    add_clip(node, NULL,
             (strata_channel_desc){.path = STRATA_CHANNEL_ROTATION,
                                   .interpolation = STRATA_INTERPOLATION_CUBIC,
                                   TIMES(0, 1),
                                   VALUES(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0)});
    show(node, 0.5);
    EXPECT_NEAR(shown(node).rotation.z, sqrt(0.5));
    EXPECT_NEAR(shown(node).rotation.w, sqrt(0.5));
}
END_TEST

START_TEST(channels_keep_their_own_times_and_leave_other_parts_alone)
{
    const strata_channel_desc channels[] = {
        {.path = STRATA_CHANNEL_SCALE, TIMES(0, 4), VALUES(1, 1, 1, 5, 1, 1)},
        {.path = STRATA_CHANNEL_TRANSLATION, TIMES(0, 2), VALUES(0, 0, 0, 8, 0, 0)},
    };
    assert_ok(strata_animation_add_clip(engine, node, &(strata_clip_desc){NULL, channels, 2}));
    EXPECT_NEAR(x_at(1), 4);
    EXPECT_NEAR(shown(node).scale.x, 2);
    assert_ok(strata_node_set_rotation(engine, node, (strata_quat){0, 0, 1, 0}));
    EXPECT_NEAR(fabs(degrees_about_z_at(1)), 180);
}
END_TEST

START_TEST(each_fault_of_a_channel_states_its_rule)
{
    const strata_node stranger = strata_scene_add_node(engine, strata_scene_create(engine, "other"), NULL);
    const struct {
        strata_channel_desc channel;
        const char *words;
    } faults[] = {
        {{TIMES(0)}, "channel 0: it needs times and values"},
        {{TIMES(0, 1), VALUES(0, 0, 0)}, "value_count must be"},
        {{.path = STRATA_CHANNEL_WEIGHTS, TIMES(0, 1), VALUES(0, 0, 0)}, "value_count must be"},
        {{TIMES(1, 0), VALUES(0, 0, 0, 0, 0, 0)}, "in order"},
        {{TIMES(-1), VALUES(0, 0, 0)}, "0 or more"},
        {{TIMES(0), VALUES(0, NAN, 0)}, "values must be finite"},
        {{.interpolation = STRATA_INTERPOLATION_CUBIC, TIMES(0), VALUES(0, 0, 0)}, "at least 2 keys"},
        {{.path = (strata_channel_path)99, TIMES(0), VALUES(0)}, "enumerations"},
        {{stranger, TIMES(0), VALUES(0, 0, 0)}, "is in scene 'other', but must be in 'test'"},
        {{.path = STRATA_CHANNEL_LIGHT_INTENSITY, TIMES(0), VALUES(0)}, "no light to drive"},
        {{.path = STRATA_CHANNEL_FOVY_DEGREES, TIMES(0), VALUES(9)}, "no camera to drive"},
        {{.path = STRATA_CHANNEL_METALLIC, TIMES(0), VALUES(0)}, "material"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        ck_assert_int_ne(try_clip(node, NULL, faults[i].channel), STRATA_OK);
        assert_error_says(faults[i].words);
    }
    assert_refused(strata_animation_play(engine, node, NULL), STRATA_ERROR_NOT_FOUND, "no clips");
}
END_TEST

void sampling_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, make_node, NULL);
    tcase_add_test(tests, linear_keys_are_joined_by_lines_and_held_beyond_the_ends);
    tcase_add_test(tests, a_step_is_taken_at_the_very_time_of_its_key);
    tcase_add_test(tests, a_single_key_holds_and_equal_times_make_a_jump);
    tcase_add_test(tests, a_spline_scales_its_tangents_by_the_time_between_keys);
    tcase_add_test(tests, a_rotation_turns_evenly_by_the_shorter_arc_however_far_apart_its_keys);
    tcase_add_test(tests, a_spline_of_rotations_is_normalised);
    tcase_add_test(tests, channels_keep_their_own_times_and_leave_other_parts_alone);
    tcase_add_test(tests, each_fault_of_a_channel_states_its_rule);
}
