/* Clouds with no canvas: what they keep, and how they are picked, measured and framed. */
#include "tests/support/engine_fixture.h"
#include "tests/support/random.h"

#include <math.h>

static const strata_splat BALL = {.scale = {0.1F, 0.1F, 0.1F}, .color = {1, 0.5F, 0, 1}};

static strata_geometry cloud_of(const strata_splat *splats, size_t count)
{
    return strata_geometry_create_splats(engine, &(strata_splats_desc){.splats = splats, .count = count});
}

static strata_node add_cloud(const strata_splat *splats, size_t count)
{
    return strata_scene_add_mesh(engine, scene, &(strata_mesh_desc){.geometry = cloud_of(splats, count)});
}

static strata_hit pick_down(double x, double y)
{
    strata_hit hit;
    assert_ok(
        strata_pick_nearest(engine, &(strata_pick_desc){.scene = scene}, &(strata_ray){{x, y, 5}, {0, 0, -1}}, &hit));
    return hit;
}

START_TEST(a_splat_is_kept_to_about_one_part_in_a_thousand)
{
    enum { COUNT = 200, HARMONICS = 45 };
    static strata_splat given[COUNT], kept[COUNT];
    static float given_harmonics[COUNT * HARMONICS], kept_harmonics[COUNT * HARMONICS];
    Random random = {7};
    for (strata_splat *it = given; it < given + COUNT; it++) {
        float v[14];
        for (int i = 0; i < 14; i++)
            v[i] = (float)random_between(&random, -1, 1);
        const float length = sqrtf(v[6] * v[6] + v[7] * v[7] + v[8] * v[8] + v[9] * v[9]);
        *it = (strata_splat){{v[0], v[1], 1e6F * v[2]},
                             {expf(15 * v[3]), expf(v[4]), expf(v[5])},
                             {v[6] / length, v[7] / length, v[8] / length, v[9] / length},
                             {2 + 3.9F * v[10], v[11], v[12], fabsf(v[13])}};
    }
    for (int i = 0; i < COUNT * HARMONICS; i++)
        given_harmonics[i] = (float)random_between(&random, -7.9, 7.9);
    const strata_geometry cloud =
        strata_geometry_create_splats(engine, &(strata_splats_desc){"scan", given, COUNT, 3, given_harmonics});
    strata_splats_info info;
    assert_ok(strata_geometry_get_splats_info(engine, cloud, &info));
    ck_assert(info.count == COUNT && info.degree == 3 && !info.linear);
    assert_ok(strata_geometry_read_splats(engine, cloud, 0, COUNT, kept, kept_harmonics));
    for (int i = 0; i < COUNT; i++) {
        const strata_splat a = given[i], b = kept[i];
        const strata_quat p = a.rotation, q = b.rotation;
        const float sign = p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0 ? -1 : 1;
        assert_same_bytes(&a.position, &b.position, sizeof a.position);
        assert_xyz(((strata_vec3){b.scale.x / a.scale.x, b.scale.y / a.scale.y, b.scale.z / a.scale.z}), 1, 1, 1,
                   14e-4);
        assert_xyz(p, sign * q.x, sign * q.y, sign * q.z, 6e-4);
        assert_xyz(((strata_vec3){b.color.r, b.color.g, b.color.b}), a.color.r, a.color.g, a.color.b, 1e-3);
        ck_assert_float_eq_tol(a.color.a, b.color.a, 2e-4);
    }
    for (int i = 0; i < COUNT * HARMONICS; i++)
        if (fabsf(given_harmonics[i] - kept_harmonics[i]) > 2e-4F)
            ck_abort_msg("harmonic %d is %g, not %g", i, kept_harmonics[i], given_harmonics[i]);
}
END_TEST

START_TEST(misuse_is_told_its_cause)
{
    strata_splat splats[] = {BALL, BALL};
    const strata_geometry cloud = cloud_of(splats, 2), box = strata_geometry_create_box(engine, NULL);
    assert_refused(strata_geometry_read_splats(engine, cloud, 1, 2, splats, NULL), STRATA_ERROR_INVALID_ARGUMENT,
                   "past the cloud's 2");
    assert_refused(strata_geometry_read_splats(engine, box, 0, 1, splats, NULL), STRATA_ERROR_INVALID_STATE,
                   "no cloud");
    assert_refused(strata_geometry_update_attribute(engine, cloud, "a_position", 0, 1, (float[]){1, 2, 3}),
                   STRATA_ERROR_INVALID_STATE, "cannot be changed");
    assert_refused(strata_geometry_set_draw_range(engine, cloud, 0, 1), STRATA_ERROR_INVALID_STATE,
                   "cannot be changed");
    ck_assert_int_ne(strata_geometry_compute_normals(engine, cloud), STRATA_OK);
    assert_not_made(strata_geometry_create_splats(engine, &(strata_splats_desc){NULL, splats, 2, .degree = 1}),
                    "harmonics");
    assert_not_made(cloud_of(splats, 0), "count");
    splats[1].scale.y = INFINITY;
    assert_not_made(cloud_of(splats, 2), "splat 1 ");
}
END_TEST

/* An opaque splat is a quarter opaque at sqrt(2 ln 4) = 1.665 standard deviations. */
START_TEST(a_ray_hits_where_a_splat_is_a_quarter_opaque_and_passes_through_fainter_ones)
{
    strata_splat splats[] = {BALL, BALL, BALL};
    splats[0].position.z = 2;
    splats[0].color.a = 0.2F;
    splats[2].position.z = -1;
    const strata_node node = add_cloud(splats, 3);
    const strata_hit hit = pick_down(0.165, 0);
    ck_assert(hit.node.id == node.id && hit.primitive == 1);
    assert_xyz(hit.point, 0.165, 0, 0, 1e-6);
    ck_assert(!pick_down(0.168, 0).found);

    assert_ok(strata_node_set_scale(engine, node, (strata_vec3){2, 1, 3}));
    assert_ok(strata_node_set_position(engine, node, (strata_dvec3){0, 0, 1}));
    ck_assert_double_eq_tol(pick_down(0.33, 0).distance, 4, 1e-6);
    ck_assert(!pick_down(0, 0.168).found);
    assert_ok(strata_scene_set_section(engine, scene, &(strata_section){{{{0, 0, 1}, 0}}, .plane_count = 1}));
    ck_assert_double_eq_tol(pick_down(0, 0).distance, 7, 1e-6);
    assert_ok(strata_node_set_visible(engine, node, false));
    ck_assert(!pick_down(0, 0).found);
}
END_TEST

START_TEST(a_flat_splat_is_hit_in_its_plane)
{
    add_cloud(&(strata_splat){.scale = {1, 1, 0}, .rotation = strata_quat_from_euler(45, 0, 0), .color.a = 1}, 1);
    const strata_hit hit = pick_down(0.5, 0.2);
    assert_xyz(hit.point, 0.5, 0.2, -0.5, 1e-3);
}
END_TEST

START_TEST(bounds_hold_every_centre_but_framing_leaves_out_strays)
{
    strata_splat splats[12];
    for (int i = 0; i < 12; i++) {
        splats[i] = BALL;
        splats[i].position.x = i == 0 ? -5000 : i == 11 ? 900 : (float)i;
    }
    const strata_node node = add_cloud(splats, 12);
    strata_measure measure;
    assert_ok(strata_scene_measure(engine, scene, &measure));
    ck_assert(measure.splats == 12 && measure.points == 0);
    assert_xyz(measure.bounds.min, -5000, 0, 0, 1e-9);
    assert_xyz(measure.bounds.max, 900, 0, 0, 1e-9);

    /* The rest lie from 1 to 10, and show for three standard deviations. */
    double extents[3];
    assert_ok(strata_node_set_scale(engine, node, (strata_vec3){2, 1, 1}));
    assert_ok(
        strata_scene_measure_extents(engine, scene, (strata_dvec3[]){{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}}, 3, extents));
    assert_xyz(((strata_dvec3){extents[0], extents[1], extents[2]}), 20.6, -1.4, 0.3, 2e-3);
}
END_TEST

static strata_status create(void)
{
    cloud_of(&BALL, 1);
    return strata_engine_status(engine);
}

static void check_nothing(void)
{
}

START_TEST(running_out_of_memory_leaks_nothing)
{
    engine_fixture_sweep(create, check_nothing);
}
END_TEST

void cloud_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, a_splat_is_kept_to_about_one_part_in_a_thousand);
    tcase_add_test(tests, misuse_is_told_its_cause);
    tcase_add_test(tests, a_ray_hits_where_a_splat_is_a_quarter_opaque_and_passes_through_fainter_ones);
    tcase_add_test(tests, a_flat_splat_is_hit_in_its_plane);
    tcase_add_test(tests, bounds_hold_every_centre_but_framing_leaves_out_strays);
    tcase_add_test(tests, running_out_of_memory_leaks_nothing);
}
