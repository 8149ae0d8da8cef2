/* Rays through what a section cuts. Boxes have sides of one metre. */
#include "tests/support/engine_fixture.h"

#include <math.h>

static strata_node add(strata_geometry geometry, strata_node parent, strata_dvec3 position)
{
    return strata_scene_add_mesh(engine, scene,
                                 &(strata_mesh_desc){.parent = parent, .geometry = geometry, .position = position});
}

static strata_node add_box(void)
{
    return add(strata_geometry_create_box(engine, NULL), (strata_node){0}, (strata_dvec3){0});
}

static void cut_front(double z)
{
    assert_ok(strata_scene_set_section(engine, scene, &(strata_section){{{{0, 0, 2}, 2 * z}}, .plane_count = 1}));
}

/* From z = 5. */
static strata_hit look_at(double x, double y)
{
    strata_hit hit;
    assert_ok(
        strata_pick_nearest(engine, &(strata_pick_desc){.scene = scene}, &(strata_ray){{x, y, 5}, {0, 0, -1}}, &hit));
    return hit;
}

START_TEST(a_ray_meets_the_cap_and_then_the_far_wall)
{
    const strata_node box = add_box();
    cut_front(0.25);
    strata_hit hits[3];
    size_t count;
    assert_ok(strata_pick_all(engine, &(strata_pick_desc){.scene = scene}, &(strata_ray){{0, 0, 5}, {0, 0, -1}}, hits,
                              3, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert(hits[0].on_cap && hits[0].front_face && hits[0].node.id == box.id && !hits[1].on_cap);
    assert_xyz(hits[0].point, 0, 0, 0.25, 1e-12);
    assert_xyz(hits[0].normal, 0, 0, 1, 1e-7);
    ck_assert_double_eq_tol(hits[1].distance, 5.5, 1e-12);
    ck_assert(!look_at(0.6, 0).found);

    assert_ok(strata_pick_all(engine, &(strata_pick_desc){.scene = scene}, &(strata_ray){{0, 0, 0}, {0, 0, 1}}, hits, 3,
                              &count));
    ck_assert(count == 1 && hits[0].on_cap && !hits[0].front_face);
}
END_TEST

START_TEST(a_face_that_lies_in_the_plane_stays_and_is_not_capped)
{
    add_box();
    cut_front(0.5);
    const strata_hit hit = look_at(0.1, 0.2);
    ck_assert(hit.distance == 4.5 && !hit.on_cap);
    cut_front(-0.6);
    ck_assert(!look_at(0.1, 0.2).found);
}
END_TEST

START_TEST(a_hole_an_open_sheet_and_no_caps_leave_the_cut_open)
{
    const strata_node ring = add(strata_geometry_create_torus(engine, NULL), (strata_node){0}, (strata_dvec3){0});
    add(strata_geometry_create_plane(engine, NULL), (strata_node){0}, (strata_dvec3){3, 0, -1});
    cut_front(0);
    ck_assert(look_at(0.5, 0).on_cap);
    ck_assert_double_eq_tol(look_at(0, 0).distance, 5 + 0.5 - 0.5 / 3, 1e-3);
    ck_assert_double_eq(look_at(3, 0.1).distance, 6);
    assert_ok(strata_scene_set_section(engine, scene, NULL));
    assert_ok(strata_node_set_section(engine, ring, &(strata_section){{{{0, 0, 1}, 0}}, 1, .no_caps = true}));
    ck_assert(!look_at(0.5, 0).on_cap && look_at(0.5, 0).distance > 5.3);
}
END_TEST

/* A box of six squares, with a cavity whose sides are half as long and face inward. */
START_TEST(a_solid_may_span_parts_and_have_a_cavity)
{
    strata_mesh_part parts[12] = {0};
    for (int face = 0; face < 12; face++) {
        const float radius = face < 6 ? 0.5F : -0.25F, side = face % 2 ? -1.0F : 1.0F;
        static const float SQUARE[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
        float positions[6][3];
        for (int i = 0, axis = face / 2 % 3; i < 6; i++) {
            positions[i][axis] = radius * side;
            positions[i][(axis + 1) % 3] = radius * side * SQUARE[i][0];
            positions[i][(axis + 2) % 3] = radius * SQUARE[i][1];
        }
        const strata_attribute layout = {"a_position", 3, .data = positions};
        parts[face].geometry = strata_geometry_create(
            engine, &(strata_geometry_desc){.vertex_count = 6, .attributes = &layout, .attribute_count = 1});
    }
    const strata_node node =
        strata_scene_add_mesh(engine, scene, &(strata_mesh_desc){.parts = parts, .part_count = 12});
    cut_front(0.1);
    ck_assert(look_at(0.4, 0.1).on_cap);
    ck_assert_double_eq(look_at(0.1, 0.2).distance, 5.25);
    assert_ok(strata_node_set_mesh(engine, node, parts + 1, 5));
    ck_assert_double_eq(look_at(0.4, 0.1).distance, 5.5);
}
END_TEST

START_TEST(a_node_s_planes_move_with_it_and_cut_only_its_subtree)
{
    const strata_geometry box = strata_geometry_create_box(engine, NULL);
    const strata_node parent = add(box, (strata_node){0}, (strata_dvec3){0, 0, 1});
    add(box, parent, (strata_dvec3){0, 2, 0});
    add(box, (strata_node){0}, (strata_dvec3){3, 0, 1});
    assert_ok(strata_node_set_scale(engine, parent, (strata_vec3){1, 1, -2}));
    assert_ok(strata_node_set_section(engine, parent, &(strata_section){{{{0, 0, -1}, 0.25}}, .plane_count = 1}));
    ck_assert_double_eq_tol(look_at(0, 2).point.z, 1 + 2 * 0.25, 1e-12);
    ck_assert(look_at(0, 2).on_cap && look_at(0, 0).on_cap && !look_at(3, 0).on_cap);
    cut_front(1.25);
    ck_assert_double_eq_tol(look_at(0, 2).point.z, 1.25, 1e-12);
}
END_TEST

START_TEST(many_rays_find_the_disc_that_a_plane_cuts_from_each_instance)
{
    enum { SIDE = 64, COUNT = SIDE * SIDE };
    static strata_ray rays[COUNT];
    static double distances[COUNT];
    const strata_node balls = add(strata_geometry_create_sphere(engine, NULL), (strata_node){0}, (strata_dvec3){0});
    const strata_transform places[] = {{{0.5, 0.5, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                       {{1.5, 1.5, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    assert_ok(strata_node_set_instances(engine, balls, places, 2));
    cut_front(0.3);
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        rays[i] = (strata_ray){{2 * (i % SIDE + 0.5) / SIDE, 2 * (row + 0.5) / SIDE, 5}, {0, 0, -1}};
    }
    assert_ok(strata_pick_many(engine, &(strata_pick_desc){.scene = scene}, rays, COUNT, distances, NULL));
    int capped = 0;
    for (int i = 0; i < COUNT; i++)
        capped += fabs(distances[i] - 4.7) < 1e-12;
    ck_assert_double_eq_tol(4.0 * capped / COUNT, 2 * acos(-1) * (0.5 * 0.5 - 0.3 * 0.3), 0.03);
}
END_TEST

START_TEST(of_caps_that_overlap_the_smaller_is_hit)
{
    add_box();
    const strata_node yolk = add_box();
    assert_ok(strata_node_set_scale(engine, yolk, (strata_vec3){0.5F, 0.5F, 0.5F}));
    cut_front(0.1);
    ck_assert_uint_eq(look_at(0.1, 0).node.id, yolk.id);
}
END_TEST

START_TEST(regions_nearest_points_and_snapping_leave_out_what_is_cut)
{
    add_box();
    cut_front(0.1);
    const strata_pick_desc all = {.scene = scene};
    size_t count;
    assert_ok(
        strata_pick_nodes(engine, &all, &(strata_pick_region){.box = {{-1, -1, 0.2}, {1, 1, 1}}}, NULL, 0, &count));
    ck_assert_uint_eq(count, 0);
    assert_ok(strata_pick_nodes(
        engine, &all, &(strata_pick_region){.box = {{-1, -1, -1}, {1, 1, 0.2}}, .enclosed = true}, NULL, 0, &count));
    ck_assert_uint_eq(count, 1);

    strata_hit hit;
    assert_ok(strata_pick_closest_point(engine, &all, (strata_dvec3){0.8, 0.2, 0.5}, &hit));
    assert_xyz(hit.point, 0.5, 0.2, 0.1, 1e-12);
    ck_assert_double_eq_tol(hit.distance, 0.5, 1e-12);

    /* From the side, with 100 pixels to a metre: the corners at z = 0.5 were at the left, and those at -0.5 are at the
     * right. */
    const strata_node camera = strata_scene_add_camera(
        engine, scene, &(strata_camera_desc){.eye = {5, 0, 0}, .orthographic_height = 2, .far_distance = 20});
    for (int right = 0; right < 2; right++) {
        assert_ok(strata_pick_snapped(engine, &all, camera, (strata_vec2){right ? 148 : 52, 52},
                                      (strata_vec2){200, 200}, 8, &hit));
        ck_assert_int_eq(hit.found, right);
    }
}
END_TEST

START_TEST(too_many_nested_planes_are_an_error)
{
    strata_section section = {.plane_count = STRATA_MAX_SECTION_PLANES};
    for (int i = 0; i < STRATA_MAX_SECTION_PLANES; i++)
        section.planes[i] = (strata_section_plane){{1, 0, 0}, 9};
    strata_node node = {0};
    for (int i = 0; i < 5; i++) {
        node = add(strata_geometry_create_box(engine, NULL), node, (strata_dvec3){0});
        assert_ok(strata_node_set_section(engine, node, &section));
    }
    strata_hit hit;
    assert_refused(
        strata_pick_nearest(engine, &(strata_pick_desc){.scene = scene}, &(strata_ray){{0, 0, 5}, {0, 0, -1}}, &hit),
        STRATA_ERROR_LIMIT, "more than 32 section planes");
}
END_TEST

void ray_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, a_ray_meets_the_cap_and_then_the_far_wall);
    tcase_add_test(tests, a_face_that_lies_in_the_plane_stays_and_is_not_capped);
    tcase_add_test(tests, a_hole_an_open_sheet_and_no_caps_leave_the_cut_open);
    tcase_add_test(tests, a_solid_may_span_parts_and_have_a_cavity);
    tcase_add_test(tests, a_node_s_planes_move_with_it_and_cut_only_its_subtree);
    tcase_add_test(tests, many_rays_find_the_disc_that_a_plane_cuts_from_each_instance);
    tcase_add_test(tests, of_caps_that_overlap_the_smaller_is_hit);
    tcase_add_test(tests, regions_nearest_points_and_snapping_leave_out_what_is_cut);
    tcase_add_test(tests, too_many_nested_planes_are_an_error);
}
