/* The camera looks down -Z at 200 by 200 pixels, 20 to the metre, with the origin at 100, 100. An arrow is 80 long. */
#include "tests/support/engine_fixture.h"
#include "tests/support/scene_digest.h"

#include <math.h>

static strata_node camera, nodes[3];
static strata_gizmo_desc gizmo;
static strata_gizmo_state state;

static void set_up(void)
{
    assert_ok(strata_canvas_set(engine, &(strata_canvas_desc){STRATA_CANVAS_HEADLESS, .width = 200, .height = 200}));
    camera =
        strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 0, 10}, .orthographic_height = 10});
    nodes[0] = strata_scene_add_node(engine, scene, NULL);
    gizmo = (strata_gizmo_desc){.camera = camera, .nodes = nodes, .node_count = 1};
}

static void send(strata_input_kind kind, uint32_t code)
{
    assert_ok(strata_input_send(engine, &(strata_input_event){kind, .code = code}));
}

static void point_at(double x, double y)
{
    assert_ok(strata_input_send(engine, &(strata_input_event){STRATA_INPUT_POINTER_MOVE, .x = x, .y = y}));
}

/* As a program with a loop of its own does, so the camera's control has the input first. */
static void run_frame(void)
{
    assert_ok(strata_director_update(engine, 0.01));
    assert_ok(strata_gizmo_update(engine, &gizmo, &state));
    assert_ok(strata_overlay_clear(engine));
}

static void grab_at(double x, double y)
{
    point_at(x, y);
    run_frame();
    send(STRATA_INPUT_BUTTON_DOWN, STRATA_BUTTON_LEFT);
}

static void let_go_at(double x, double y)
{
    point_at(x, y);
    send(STRATA_INPUT_BUTTON_UP, STRATA_BUTTON_LEFT);
    run_frame();
}

static strata_transform transform_of(strata_node node)
{
    strata_transform transform;
    assert_ok(strata_node_get_transform(engine, node, &transform));
    return transform;
}

static strata_dvec3 in_world(strata_node node, double x, double y, double z)
{
    strata_dmat4 world;
    assert_ok(strata_node_get_world_matrix(engine, node, &world));
    return strata_dmat4_transform_point(world, (strata_dvec3){x, y, z});
}

static strata_history_info history(void)
{
    strata_history_info info;
    assert_ok(strata_history_get_info(engine, scene, &info));
    return info;
}

START_TEST(an_arrow_moves_along_its_axis_in_one_named_step)
{
    grab_at(150, 102);
    ck_assert(state.handle == STRATA_GIZMO_MOVE_X && !state.dragging);
    point_at(160, 140);
    run_frame();
    ck_assert(state.dragging && state.changed && !state.finished);
    let_go_at(177, 60);
    ck_assert(!state.dragging && state.finished);
    assert_xyz(state.translation, 1.35, 0, 0, 1e-6);
    assert_xyz(transform_of(nodes[0]).position, 1.35, 0, 0, 1e-6);
    ck_assert_uint_eq(history().undo_count, 1);
    ck_assert_str_eq(history().undo_name, "Move");
    assert_ok(strata_history_undo(engine, scene));
    ck_assert(transform_of(nodes[0]).position.x == 0);
}
END_TEST

START_TEST(a_square_moves_in_its_plane_by_exact_steps)
{
    gizmo.snap_metres = 0.5;
    grab_at(131, 69);
    let_go_at(131 + 27, 69 + 14);
    const strata_dvec3 position = transform_of(nodes[0]).position;
    ck_assert(position.x == 1.5 && position.y == -0.5 && position.z == 0);
}
END_TEST

START_TEST(in_perspective_the_place_that_was_grabbed_stays_under_the_pointer)
{
    const strata_dvec3 origin = {1e7, 0, 0}, from = {1e7, 0, 0.8}, to = {1e7, 0, 2.8};
    strata_dvec3 start, end;
    gizmo.camera =
        strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {1e7 + 6, 3, 6}, .target = origin});
    assert_ok(strata_node_set_position(engine, nodes[0], origin));
    assert_ok(strata_camera_project(engine, gizmo.camera, from, (strata_vec2){0}, &start));
    assert_ok(strata_camera_project(engine, gizmo.camera, to, (strata_vec2){0}, &end));
    grab_at(start.x, start.y);
    let_go_at(end.x, end.y);
    assert_xyz(transform_of(nodes[0]).position, 1e7, 0, 2, 1e-5);
}
END_TEST

START_TEST(a_ring_turns_all_the_nodes_about_their_middle_and_counts_whole_turns)
{
    assert_ok(strata_node_set_position(engine, nodes[0], (strata_dvec3){1, 0, 0}));
    nodes[1] = strata_scene_add_node(engine, scene, &(strata_node_desc){.position = {-1, 0, 0}, .scale = {-2, 3, 4}});
    gizmo = (strata_gizmo_desc){camera, nodes, 2, STRATA_GIZMO_ROTATE_Z, .snap_degrees = 15};
    grab_at(188, 100);
    for (int degrees = 100; degrees <= 400; degrees += 100)
        point_at(100 + 50 * cos(degrees * M_PI / 180), 100 - 50 * sin(degrees * M_PI / 180));
    let_go_at(103, 40); /* 447.1 degrees */
    ck_assert_double_eq(state.rotation_degrees, 450);
    assert_xyz(in_world(nodes[0], 1, 0, 0), 0, 2, 0, 1e-6);
    assert_xyz(in_world(nodes[1], 1, 0, 0), 0, -3, 0, 1e-6);
    const strata_vec3 scale = transform_of(nodes[1]).scale;
    ck_assert(scale.x == -2 && scale.y == 3 && scale.z == 4);
    ck_assert_str_eq(history().undo_name, "Rotate");
}
END_TEST

START_TEST(a_ring_that_is_seen_edge_on_rolls_a_radian_for_each_arrows_length)
{
    gizmo.handles = STRATA_GIZMO_ROTATE_Y;
    grab_at(110, 100);
    let_go_at(150, 120);
    assert_xyz(in_world(nodes[0], 0, 0, 1), sin(0.5), 0, cos(0.5), 1e-6);
}
END_TEST

START_TEST(under_a_mirrored_and_stretched_parent_a_turn_is_still_rigid_in_the_world)
{
    const strata_vec3 scales[] = {{-2, 2, 2}, {-1, 3, 1}};
    const strata_node parent = strata_scene_add_node(engine, scene, &(strata_node_desc){.scale = scales[_i]});
    assert_ok(strata_node_set_parent(engine, nodes[0], parent, STRATA_KEEP_LOCAL));
    gizmo.handles = STRATA_GIZMO_ROTATE_Z;
    grab_at(188, 100);
    let_go_at(150, 50);
    const double x = scales[_i].x * sqrt(0.5), y = scales[_i].y * sqrt(0.5);
    assert_xyz(in_world(nodes[0], 1, 0, 0), x, x, 0, 1e-5);
    assert_xyz(in_world(nodes[0], 0, 1, 0), -y, y, 0, 1e-5);
}
END_TEST

START_TEST(a_knob_scales_on_the_nodes_own_axis_and_never_to_nothing)
{
    assert_ok(strata_node_set_rotation(engine, nodes[0], strata_quat_from_axis_angle((strata_dvec3){0, 0, 1}, 90)));
    gizmo = (strata_gizmo_desc){camera, nodes, 1, STRATA_GIZMO_SCALE, .snap_scale = 0.25};
    grab_at(100, 60);
    let_go_at(120, 38);
    assert_xyz(transform_of(nodes[0]).scale, 1.5, 1, 1, 1e-6);
    grab_at(100, 100);
    let_go_at(140, 60);
    assert_xyz(transform_of(nodes[0]).scale, 3, 2, 2, 1e-6);
    grab_at(100, 60);
    let_go_at(100, 190);
    assert_xyz(transform_of(nodes[0]).scale, 0.75, 2, 2, 1e-6);
}
END_TEST

START_TEST(local_axes_follow_the_first_node_and_a_child_is_only_carried)
{
    assert_ok(strata_node_set_rotation(engine, nodes[0], strata_quat_from_axis_angle((strata_dvec3){0, 0, 1}, 45)));
    nodes[1] = nodes[2] = strata_scene_add_node(engine, scene, &(strata_node_desc){.parent = nodes[0]});
    gizmo = (strata_gizmo_desc){camera, nodes, 3, STRATA_GIZMO_MOVE_X, .local = true};
    grab_at(140, 60);
    let_go_at(180, 60);
    assert_xyz(in_world(nodes[1], 0, 0, 0), 1, 1, 0, 1e-6);
}
END_TEST

static double azimuth(void)
{
    strata_orbit orbit;
    assert_ok(strata_camera_get_orbit(engine, camera, &orbit));
    return orbit.azimuth_degrees;
}

START_TEST(a_drag_takes_the_pointer_from_the_orbit_and_gives_it_back)
{
    assert_ok(strata_camera_attach_control(engine, camera));
    grab_at(150, 100);
    point_at(160, 100);
    run_frame();
    let_go_at(170, 100);
    ck_assert(azimuth() == 0 && transform_of(nodes[0]).position.x > 0);
    grab_at(20, 180);
    let_go_at(40, 180);
    ck_assert(azimuth() != 0 && !state.finished);
}
END_TEST

START_TEST(a_pointer_that_the_program_took_moves_neither_camera_nor_node)
{
    strata_pointer pointer;
    assert_ok(strata_camera_attach_control(engine, camera));
    grab_at(150, 100);
    assert_ok(strata_director_update(engine, 0.01));
    assert_ok(strata_input_take_pointer(engine));
    assert_ok(strata_gizmo_update(engine, &gizmo, NULL));
    let_go_at(170, 100);
    assert_ok(strata_input_get_pointer(engine, &pointer));
    ck_assert(pointer.taken && azimuth() == 0 && transform_of(nodes[0]).position.x == 0);
    run_frame();
    assert_ok(strata_input_get_pointer(engine, &pointer));
    ck_assert(!pointer.taken);
}
END_TEST

START_TEST(escape_and_a_drag_shorter_than_a_step_leave_no_trace)
{
    const uint64_t before = scene_digest(engine, scene);
    gizmo.snap_metres = 1;
    grab_at(150, 100);
    let_go_at(155, 100);
    grab_at(150, 100);
    point_at(190, 100);
    run_frame();
    ck_assert(transform_of(nodes[0]).position.x == 2);
    send(STRATA_INPUT_KEY_DOWN, STRATA_KEY_ESCAPE);
    let_go_at(120, 100);
    ck_assert(scene_digest(engine, scene) == before && history().undo_count == 0 && !state.finished);
}
END_TEST

START_TEST(an_undo_under_a_drag_ends_it)
{
    grab_at(150, 100);
    point_at(190, 100);
    run_frame();
    assert_ok(strata_history_undo(engine, scene));
    let_go_at(120, 100);
    ck_assert(transform_of(nodes[0]).position.x == 0 && history().redo_count == 1);
}
END_TEST

START_TEST(a_node_of_another_scene_and_a_wrong_step_are_refused)
{
    gizmo.snap_degrees = -15;
    assert_refused(strata_gizmo_update(engine, &gizmo, NULL), STRATA_ERROR_INVALID_ARGUMENT, "not negative");
    gizmo.snap_degrees = 0;
    nodes[0] = strata_scene_add_node(engine, strata_scene_create(engine, NULL), NULL);
    assert_refused(strata_gizmo_update(engine, &gizmo, NULL), STRATA_ERROR_INVALID_ARGUMENT, "a camera of that scene");
}
END_TEST

void gizmo_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, an_arrow_moves_along_its_axis_in_one_named_step);
    tcase_add_test(tests, a_square_moves_in_its_plane_by_exact_steps);
    tcase_add_test(tests, in_perspective_the_place_that_was_grabbed_stays_under_the_pointer);
    tcase_add_test(tests, a_ring_turns_all_the_nodes_about_their_middle_and_counts_whole_turns);
    tcase_add_test(tests, a_ring_that_is_seen_edge_on_rolls_a_radian_for_each_arrows_length);
    tcase_add_loop_test(tests, under_a_mirrored_and_stretched_parent_a_turn_is_still_rigid_in_the_world, 0, 2);
    tcase_add_test(tests, a_knob_scales_on_the_nodes_own_axis_and_never_to_nothing);
    tcase_add_test(tests, local_axes_follow_the_first_node_and_a_child_is_only_carried);
    tcase_add_test(tests, a_drag_takes_the_pointer_from_the_orbit_and_gives_it_back);
    tcase_add_test(tests, a_pointer_that_the_program_took_moves_neither_camera_nor_node);
    tcase_add_test(tests, escape_and_a_drag_shorter_than_a_step_leave_no_trace);
    tcase_add_test(tests, an_undo_under_a_drag_ends_it);
    tcase_add_test(tests, a_node_of_another_scene_and_a_wrong_step_are_refused);
}
