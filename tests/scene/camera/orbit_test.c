#include "tests/support/engine_fixture.h"

#include <math.h>

static strata_node camera;

static void set_up(void)
{
    assert_ok(strata_canvas_set(engine, &(strata_canvas_desc){STRATA_CANVAS_HEADLESS, .width = 200, .height = 200}));
    camera = strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 0, 10}, .fovy_degrees = 90});
    assert_ok(strata_camera_attach_control(engine, camera));
}

static void send(strata_input_event event)
{
    assert_ok(strata_input_send(engine, &event));
}

/* Whole within one frame, as a quick hand or a slow frame makes it. */
static strata_orbit drag(strata_button button, double right, double down)
{
    send((strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = 100, .y = 100});
    send((strata_input_event){STRATA_INPUT_BUTTON_DOWN, .code = button});
    send((strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = 100 + right, .y = 100 + down});
    send((strata_input_event){STRATA_INPUT_BUTTON_UP, .code = button});
    assert_ok(strata_director_update(engine, 0.01));
    strata_orbit orbit;
    assert_ok(strata_camera_get_orbit(engine, camera, &orbit));
    return orbit;
}

static strata_dvec3 eye(void)
{
    strata_dvec3 position;
    assert_ok(strata_node_get_world_position(engine, camera, &position));
    return position;
}

START_TEST(an_orbit_lies_over_the_transform_until_it_ends)
{
    assert_ok(strata_camera_set_orbit(engine, camera, &(strata_orbit){{1, 0, 0}, 90, 30, .radius = 2}));
    assert_xyz(eye(), 1 + sqrt(3), 1, 0, 1e-6);
    assert_ok(strata_camera_set_orbit(engine, camera, NULL));
    assert_xyz(eye(), 0, 0, 10, 1e-9);
}
END_TEST

START_TEST(the_mouse_circles_the_target_that_the_camera_was_made_with)
{
    camera = strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {100, 2, 5}, .target = {100, 1, 0}});
    assert_ok(strata_camera_attach_control(engine, camera));
    const strata_orbit orbit = drag(STRATA_BUTTON_LEFT, 30, 0);
    assert_xyz(orbit.target, 100, 1, 0, 1e-5);
}
END_TEST

START_TEST(a_left_drag_orbits_until_the_control_is_detached)
{
    const strata_orbit orbit = drag(STRATA_BUTTON_LEFT, 30, 5000);
    ck_assert(orbit.elevation_degrees > 89 && orbit.elevation_degrees <= 90 && eye().x <= 0);
    ck_assert_double_lt(sin(orbit.azimuth_degrees * M_PI / 180), 0);
    ck_assert_double_eq_tol(orbit.radius, 10, 1e-9);
    assert_ok(strata_camera_detach_control(engine, camera));
    ck_assert_double_eq(drag(STRATA_BUTTON_LEFT, 30, 0).azimuth_degrees, orbit.azimuth_degrees);
}
END_TEST

START_TEST(a_pan_keeps_the_target_plane_under_the_pointer)
{
    if (_i == STRATA_BUTTON_LEFT)
        send((strata_input_event){STRATA_INPUT_KEY_DOWN, .code = STRATA_KEY_LEFT_SHIFT});
    const strata_orbit orbit = drag((strata_button)_i, 50, 20);
    assert_xyz(orbit.target, -5, 2, 0, 1e-5);
}
END_TEST

START_TEST(the_wheel_zooms_toward_the_pointer)
{
    send((strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = 150, .y = 100});
    send((strata_input_event){STRATA_INPUT_WHEEL, .value = 3});
    assert_ok(strata_director_update(engine, 0.01));
    strata_dvec3 point;
    assert_ok(strata_camera_project(engine, camera, (strata_dvec3){5, 0, 0}, (strata_vec2){0}, &point));
    ck_assert(fabs(point.x - 150) < 1e-3 && fabs(point.y - 100) < 1e-3 && point.z < 9);
}
END_TEST

START_TEST(the_planes_follow_from_a_screw_to_a_city)
{
    const double size = _i ? 1e4 : 1e-3;
    const strata_bounds bounds = {{-size, -size, -size}, {size, size, size}};
    assert_ok(strata_camera_set_orbit(engine, camera, &(strata_orbit){.radius = 3 * size, .bounds = bounds}));
    strata_camera_matrices matrices;
    assert_ok(strata_camera_get_matrices(engine, camera, (strata_vec2){0}, &matrices));
    ck_assert(matrices.near_distance > size / 100 && matrices.near_distance <= 2 * size);
    ck_assert(matrices.far_distance >= 4 * size && matrices.far_distance < 100 * size);
}
END_TEST

void orbit_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, an_orbit_lies_over_the_transform_until_it_ends);
    tcase_add_test(tests, the_mouse_circles_the_target_that_the_camera_was_made_with);
    tcase_add_test(tests, a_left_drag_orbits_until_the_control_is_detached);
    tcase_add_loop_test(tests, a_pan_keeps_the_target_plane_under_the_pointer, STRATA_BUTTON_LEFT,
                        STRATA_BUTTON_MIDDLE + 1);
    tcase_add_test(tests, the_wheel_zooms_toward_the_pointer);
    tcase_add_loop_test(tests, the_planes_follow_from_a_screw_to_a_city, 0, 2);
}
