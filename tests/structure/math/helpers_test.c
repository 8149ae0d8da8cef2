/* The vector and quaternion helpers of <strata/math.h>. */
#include "tests/support/engine_fixture.h"

#include <math.h>

static const strata_dvec3 X = {1, 0, 0}, Y = {0, 1, 0}, FORWARD = {0, 0, -1};

START_TEST(vectors_follow_arithmetic)
{
    const strata_dvec3 a = {1, 2, 2}, b = {4, 6, 2};
    assert_xyz(strata_dvec3_add(a, b), 5, 8, 4, 1e-15);
    assert_xyz(strata_dvec3_subtract(b, strata_dvec3_scale(a, 2)), 2, 2, -2, 1e-15);
    assert_xyz(strata_dvec3_cross(X, Y), 0, 0, 1, 1e-15);
    assert_xyz(strata_dvec3_lerp(a, b, 2), 7, 10, 2, 1e-15);
    assert_xyz(strata_dvec3_normalize(a), 1 / 3.0, 2 / 3.0, 2 / 3.0, 1e-15);
    assert_xyz(strata_dvec3_normalize((strata_dvec3){0}), 0, 0, 0, 1e-15);
    assert_xyz(strata_dvec3_from_vec3(strata_vec3_from_dvec3(b)), 4, 6, 2, 1e-15);
    ck_assert(strata_dvec3_dot(a, b) == 20 && strata_dvec3_length(a) == 3 && strata_dvec3_distance(a, b) == 5);
    const strata_dmat4 m = {{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 20, 30, 1}};
    assert_xyz(strata_dmat4_transform_point(m, a), 6, 22, 34, 1e-15);
    assert_xyz(strata_dmat4_transform_direction(m, a), -4, 2, 4, 1e-15);
}
END_TEST

START_TEST(turns_are_anticlockwise_and_compose_from_the_right)
{
    const strata_quat yaw = strata_quat_from_axis_angle(Y, 90), pitch = strata_quat_from_axis_angle(X, 30);
    assert_xyz(strata_quat_rotate(yaw, X), 0, 0, -1, 1e-6);
    assert_xyz(strata_quat_rotate(strata_quat_inverse(yaw), X), 0, 0, 1, 1e-6);
    assert_xyz(strata_quat_rotate(strata_quat_multiply(yaw, pitch), FORWARD), -sqrt(0.75), 0.5, 0, 1e-6);
    assert_xyz(strata_quat_rotate(strata_quat_from_euler(90, 30, 45), FORWARD), -sqrt(0.75), 0.5, 0, 1e-6);
    assert_xyz(strata_quat_rotate((strata_quat){0}, X), 1, 0, 0, 1e-6);
}
END_TEST

START_TEST(slerp_takes_the_shorter_way_at_an_even_pace)
{
    const strata_quat third = strata_quat_slerp((strata_quat){0}, strata_quat_from_axis_angle(Y, 270), 1 / 3.0);
    assert_xyz(strata_quat_rotate(third, X), sqrt(0.75), 0, 0.5, 1e-6);
}
END_TEST

START_TEST(half_the_light_is_188_in_srgb)
{
    const strata_color srgb = strata_color_to_srgb((strata_color){0.5F, 0.001F, 1, 0.5F}),
                       linear = strata_color_from_srgb(srgb);
    ck_assert(lrintf(255 * srgb.r) == 188 && fabs(srgb.g - 0.01292) < 1e-6 && srgb.a == 0.5);
    ck_assert(fabs(linear.r - 0.5) < 1e-6 && fabs(linear.g - 0.001) < 1e-6 && fabs(linear.b - 1.0) < 1e-6);
}
END_TEST

START_TEST(looking_works_even_straight_up)
{
    assert_xyz(strata_quat_rotate(strata_quat_look(X, Y), FORWARD), 1, 0, 0, 1e-6);
    assert_xyz(strata_quat_rotate(strata_quat_look(X, Y), Y), 0, 1, 0, 1e-6);
    assert_xyz(strata_quat_rotate(strata_quat_look(Y, Y), FORWARD), 0, 1, 0, 1e-6);
}
END_TEST

void helpers_tests(TCase *tests)
{
    tcase_add_test(tests, vectors_follow_arithmetic);
    tcase_add_test(tests, turns_are_anticlockwise_and_compose_from_the_right);
    tcase_add_test(tests, slerp_takes_the_shorter_way_at_an_even_pace);
    tcase_add_test(tests, half_the_light_is_188_in_srgb);
    tcase_add_test(tests, looking_works_even_straight_up);
}
