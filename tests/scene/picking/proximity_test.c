/* Picking by a region and by nearness. The camera is 10 m up the Z axis and sees 90 degrees on 200 by 200 pixels, so
 * the plane z = 0 has 10 pixels to the metre. */
#include "tests/scene/picking/picking_scenes.h"

static const strata_vec2 SIZE = {200, 200};
static strata_pick_desc all;
static strata_node camera, found[64];

static void set_up(void)
{
    all = (strata_pick_desc){.scene = scene};
    camera = strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 0, 10}, .fovy_degrees = 90});
}

static strata_node add_cube(double x, double y, double z)
{
    return add_mesh((strata_mesh_desc){.geometry = strata_geometry_create_box(engine, NULL), .position = {x, y, z}});
}

static size_t count_nodes(strata_pick_region region)
{
    size_t count;
    assert_ok(strata_pick_nodes(engine, &all, &region, found, 64, &count));
    return count;
}

START_TEST(a_box_takes_a_triangle_by_its_surface_and_not_by_its_bounds_or_corners)
{
    const strata_vec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
    add_mesh((strata_mesh_desc){.geometry = geometry_of_points(STRATA_TOPOLOGY_TRIANGLES, corners, 3)});
    ck_assert_uint_eq(count_nodes((strata_pick_region){.box = {{2.1, 2.1, -1}, {4, 4, 1}}}), 0);
    ck_assert_uint_eq(count_nodes((strata_pick_region){.box = {{2, 2, -1}, {4, 4, 1}}}), 1);
    ck_assert_uint_eq(count_nodes((strata_pick_region){.box = {{1, 1, -1}, {1.1, 1.1, 1}}}), 1);
    ck_assert_uint_eq(count_nodes((strata_pick_region){.box = {{0, 0, 0}, {4, 3.9, 0}}, .enclosed = true}), 0);
    ck_assert_uint_eq(count_nodes((strata_pick_region){.box = {{0, 0, 0}, {4, 4, 0}}, .enclosed = true}), 1);
}
END_TEST

START_TEST(a_rectangle_takes_what_is_in_its_frustum_whichever_way_it_was_dragged)
{
    const strata_node front = add_cube(2, 2, 0), behind = add_cube(4, 4, -10), cut = add_cube(3, 1, 0);
    add_cube(-2, -2, 20); /* behind the eye, on the same line */
    add_cube(-2, 2, 0);
    strata_pick_region region = {.camera = camera, .from = {130, 70}, .to = {110, 90}, .size = SIZE};
    ck_assert(count_nodes(region) == 3 && found[2].id == cut.id);
    region.enclosed = true;
    ck_assert(count_nodes(region) == 2 && found[0].id == front.id && found[1].id == behind.id);
    all.ignored = front;
    assert_ok(strata_node_set_visible(engine, behind, false));
    ck_assert_uint_eq(count_nodes(region), 0);
}
END_TEST

START_TEST(a_node_is_enclosed_only_with_all_its_instances_even_far_from_the_origin)
{
    strata_transform copies[40] = {0};
    for (int i = 0; i < 40; i++)
        copies[i].position.x = 2 * i;
    assert_ok(strata_node_set_instances(engine, add_cube(1e9, 0, 0), copies, 40));
    strata_pick_region region = {.box = {{1e9 + 5.49, -1, -1}, {1e9 + 6.51, 1, 1}}, .enclosed = true};
    strata_hit hits[12];
    size_t count;
    assert_ok(strata_pick_primitives(engine, &all, &region, hits, 12, &count));
    ck_assert(count == 12 && hits[0].instance == 3 && hits[11].instance == 3 && count_nodes(region) == 0);
    region.box = (strata_bounds){{1e9 - 1, -1, -1}, {1e9 + 79, 1, 1}};
    ck_assert_uint_eq(count_nodes(region), 1);
}
END_TEST

/* The first queries scan the cloud, and the later ones use its BVH. */
START_TEST(a_clouds_points_are_found_as_by_brute_force)
{
    enum { COUNT = 500 };
    static strata_vec3 points[COUNT];
    Random random = {7};
    for (size_t i = 0; i < COUNT; i++)
        points[i] = strata_vec3_from_dvec3(random_point(&random, 3));
    add_mesh((strata_mesh_desc){.geometry = geometry_of_points(STRATA_TOPOLOGY_POINTS, points, COUNT)});
    for (int round = 0; round < 20; round++) {
        const strata_dvec3 low = random_point(&random, 2), high = strata_dvec3_add(low, (strata_dvec3){2, 2, 2});
        size_t inside = 0, nearest = 0, count;
        for (size_t i = 0; i < COUNT; i++) {
            const strata_dvec3 p = strata_dvec3_from_vec3(points[i]);
            inside += p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y && p.z >= low.z && p.z <= high.z;
            if (strata_dvec3_distance(p, low) < strata_dvec3_distance(strata_dvec3_from_vec3(points[nearest]), low))
                nearest = i;
        }
        strata_hit hit;
        assert_ok(strata_pick_primitives(engine, &all, &(strata_pick_region){.box = {low, high}}, NULL, 0, &count));
        assert_ok(strata_pick_closest_point(engine, &all, low, &hit));
        ck_assert(count == inside && hit.primitive == nearest);
    }
}
END_TEST

START_TEST(the_closest_point_is_on_a_face_an_edge_or_a_corner)
{
    for (int i = 1; i < 30; i++)
        add_cube(-3.0 * i, 0, 0);
    const strata_node cube = add_cube(0, 0, 0);
    assert_ok(strata_node_set_scale(engine, cube, (strata_vec3){-2, 2, 2}));
    assert_ok(strata_pick_prepare(engine, &all));
    strata_hit hit;
    assert_ok(strata_pick_closest_point(engine, &all, (strata_dvec3){0.25, 3, 0.5}, &hit));
    assert_xyz(hit.point, 0.25, 1, 0.5, 1e-12);
    assert_xyz(hit.normal, 0, 1, 0, 1e-6);
    ck_assert(hit.node.id == cube.id && hit.distance == 2 && hit.front_face);
    assert_ok(strata_pick_closest_point(engine, &all, (strata_dvec3){0.75, 0, 0.1}, &hit));
    ck_assert(hit.distance == 0.25 && !hit.front_face);
    assert_ok(strata_pick_closest_point(engine, &all, (strata_dvec3){4, 5, 0.5}, &hit));
    assert_xyz(hit.point, 1, 1, 0.5, 1e-12);
    assert_ok(strata_pick_closest_point(engine, &all, (strata_dvec3){2, 3, 3}, &hit));
    ck_assert_double_eq_tol(hit.distance, 3, 1e-12);
    all.max_distance = 2.9;
    assert_ok(strata_pick_closest_point(engine, &all, (strata_dvec3){2, 3, 3}, &hit));
    ck_assert(!hit.found && hit.distance == INFINITY && !hit.node.id);
}
END_TEST

static strata_hit snap(float x, float y, float radius)
{
    strata_hit hit;
    assert_ok(strata_pick_snapped(engine, &all, camera, (strata_vec2){x, y}, SIZE, radius, &hit));
    return hit;
}

/* The cube's front corner is seen at 130, 70, and the one behind it, which its front hides, at 118.75, 81.25. */
START_TEST(a_pick_snaps_to_a_vertex_that_is_seen_and_else_takes_the_surface)
{
    assert_ok(strata_node_set_scale(engine, add_cube(0, 0, -3), (strata_vec3){6, 6, 6}));
    strata_hit hit = snap(133, 66, 5.1F);
    assert_xyz(hit.point, 3, 3, 0, 1e-12);
    ck_assert_double_eq_tol(hit.distance, sqrt(118), 1e-9);
    ck_assert(fmaxf(hit.barycentrics.x, fmaxf(hit.barycentrics.y, hit.barycentrics.z)) == 1);
    ck_assert(!snap(133, 66, 4.9F).found);
    assert_xyz(snap(119, 81, 5).point, 1.9, 1.9, 0, 1e-5);
    assert_xyz(snap(119, 81, 20).point, 3, 3, 0, 1e-12);
}
END_TEST

START_TEST(of_a_clouds_points_that_cover_the_pointer_the_nearest_is_taken)
{
    const strata_vec3 points[] = {{0, 0, -5}, {0.1F, 0, 0}, {0.25F, 0, 5}};
    const strata_geometry cloud = geometry_of_points(STRATA_TOPOLOGY_POINTS, points, 3);
    add_mesh((strata_mesh_desc){.geometry = cloud});
    ck_assert_uint_eq(snap(100, 100, 8).primitive, 0);
    assert_ok(strata_geometry_set_point_size(engine, cloud, 4));
    ck_assert_uint_eq(snap(100, 100, 8).primitive, 1);
}
END_TEST

START_TEST(a_region_that_makes_no_sense_is_refused_with_its_cure)
{
    size_t count;
    assert_refused(strata_pick_nodes(engine, &all, &(strata_pick_region){.box.min.y = 1}, NULL, 0, &count),
                   STRATA_ERROR_INVALID_ARGUMENT, "swap them");
    assert_refused(strata_pick_nodes(engine, &all, &(strata_pick_region){.to = {1, 1}}, NULL, 0, &count),
                   STRATA_ERROR_INVALID_ARGUMENT, "give the camera");
    all = (strata_pick_desc){.geometry = strata_geometry_create_box(engine, NULL)};
    const strata_pick_region side = {.box = {{0.5, -1, -1}, {1, 1, 1}}, .enclosed = true};
    assert_refused(strata_pick_nodes(engine, &all, &side, NULL, 0, &count), STRATA_ERROR_INVALID_ARGUMENT,
                   "strata_pick_primitives");
    assert_ok(strata_pick_primitives(engine, &all, &side, NULL, 0, &count));
    ck_assert_uint_eq(count, 2);
}
END_TEST

void proximity_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_box_takes_a_triangle_by_its_surface_and_not_by_its_bounds_or_corners);
    tcase_add_test(tests, a_rectangle_takes_what_is_in_its_frustum_whichever_way_it_was_dragged);
    tcase_add_test(tests, a_node_is_enclosed_only_with_all_its_instances_even_far_from_the_origin);
    tcase_add_test(tests, a_clouds_points_are_found_as_by_brute_force);
    tcase_add_test(tests, the_closest_point_is_on_a_face_an_edge_or_a_corner);
    tcase_add_test(tests, a_pick_snaps_to_a_vertex_that_is_seen_and_else_takes_the_surface);
    tcase_add_test(tests, of_a_clouds_points_that_cover_the_pointer_the_nearest_is_taken);
    tcase_add_test(tests, a_region_that_makes_no_sense_is_refused_with_its_cure);
}
