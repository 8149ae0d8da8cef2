#include "tests/support/engine_fixture.h"

static strata_dvec3 axis_of(strata_node node, strata_dvec3 axis)
{
    strata_dmat4 world;
    assert_ok(strata_node_get_world_matrix(engine, node, &world));
    return strata_dmat4_transform_direction(world, axis);
}

START_TEST(the_default_is_a_white_sky_overhead)
{
    const strata_node node = strata_scene_add_light(engine, scene, NULL);
    strata_light light;
    assert_ok(strata_node_get_light(engine, node, &light));
    ck_assert(light.kind == STRATA_LIGHT_HEMISPHERIC && light.intensity == 1 && light.color.b == 1);
    assert_xyz(axis_of(node, (strata_dvec3){0, 1, 0}), 0, 1, 0, 1e-6);
}
END_TEST

START_TEST(a_spot_shines_down_its_minus_z_and_keeps_its_cone)
{
    const strata_node node = strata_scene_add_light(
        engine, scene,
        &(strata_light_desc){
            .kind = STRATA_LIGHT_SPOT, .direction = {3, -4, 0}, .inner_cone_degrees = 10, .no_shadows = true});
    assert_xyz(axis_of(node, (strata_dvec3){0, 0, -1}), 0.6, -0.8, 0, 1e-6);
    strata_light light;
    assert_ok(strata_node_get_light(engine, node, &light));
    ck_assert_float_eq_tol(light.inner_cone_degrees, 10, 1e-4);
    ck_assert_float_eq_tol(light.outer_cone_degrees, 45, 1e-4);
    ck_assert(light.no_shadows);
    assert_ok(strata_node_remove_components(engine, node, STRATA_COMPONENT_LIGHT));
    ck_assert_int_ne(strata_node_get_light(engine, node, &light), STRATA_OK);
}
END_TEST

START_TEST(an_impossible_light_is_refused_with_its_cause)
{
    assert_not_made(strata_scene_add_light(engine, scene, &(strata_light_desc){.intensity = -1}), "intensity");
    assert_not_made(
        strata_scene_add_light(engine, scene, &(strata_light_desc){.kind = STRATA_LIGHT_POINT, .range = -1}), "range");
    assert_not_made(strata_scene_add_light(engine, scene,
                                           &(strata_light_desc){.kind = STRATA_LIGHT_SPOT, .inner_cone_degrees = 50}),
                    "cone");
    assert_not_made(strata_scene_add_light(engine, scene, &(strata_light_desc){.kind = 9}), "kind");
}
END_TEST

void light_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, the_default_is_a_white_sky_overhead);
    tcase_add_test(tests, a_spot_shines_down_its_minus_z_and_keeps_its_cone);
    tcase_add_test(tests, an_impossible_light_is_refused_with_its_cause);
}
