#include "tests/support/engine_fixture.h"
#include "tests/support/scene_digest.h"

static const strata_node TOP = {0};

static strata_node add(const char *name, strata_node parent)
{
    return strata_scene_add_node(engine, scene,
                                 &(strata_node_desc){.name = name, .parent = parent, .position = {1, 0, 0}});
}

static strata_node_info info_of(strata_node node)
{
    strata_node_info info;
    assert_ok(strata_node_get_info(engine, node, &info));
    return info;
}

static const char *path_of(strata_node node)
{
    static char path[64];
    assert_ok(strata_node_get_path(engine, node, path, sizeof path, &(size_t){0}));
    return path;
}

START_TEST(scenes_are_listed_found_and_destroyed_with_their_nodes)
{
    const strata_scene second = strata_scene_create(engine, "menu");
    const strata_node node = strata_scene_add_node(engine, second, NULL);
    strata_scene scenes[1];
    size_t count;
    assert_ok(strata_scene_list(engine, scenes, 1, &count));
    ck_assert(count == 2 && scenes[0].id == scene.id && strata_scene_find(engine, "menu").id == second.id);
    assert_ok(strata_scene_destroy(engine, second));
    ck_assert(!strata_node_exists(engine, node) && !strata_scene_find(engine, "menu").id);
    ck_assert_int_eq(strata_engine_status(engine), STRATA_OK);
}
END_TEST

START_TEST(a_name_finds_the_node_that_has_had_it_longest)
{
    const strata_node first = add("wheel", TOP), second = add("wheel", TOP), car = add("car", TOP),
                      third = add("wheel", car);
    ck_assert_uint_eq(strata_scene_find_node(engine, scene, "wheel").id, first.id);
    ck_assert_uint_eq(strata_node_find(engine, car, "wheel").id, third.id);
    assert_ok(strata_node_set_name(engine, first, "spare"));
    ck_assert_uint_eq(strata_scene_find_node(engine, scene, "wheel").id, second.id);
    ck_assert_uint_eq(strata_scene_find_node(engine, scene, "Wheel").id, 0);
    ck_assert_uint_eq(strata_node_require(engine, car, "wheel").id, third.id);
    assert_not_made(strata_node_require(engine, car, "Wheel"), "there are: 'wheel'");
}
END_TEST

START_TEST(every_node_has_a_path_whatever_its_name)
{
    const strata_node car = add("car", TOP), wheel = add("wheel", car), twin = add("wheel", car),
                      odd = add("#a/b\\", twin);
    ck_assert_str_eq(path_of(wheel), "car/wheel");
    ck_assert_str_eq(path_of(add(NULL, car)), "car/#2");
    ck_assert_str_eq(path_of(odd), "car/#1/\\#a\\/b\\\\");
    ck_assert_uint_eq(strata_node_find_path(engine, car, "wheel").id, wheel.id);
    ck_assert_uint_eq(strata_scene_find_path(engine, scene, "car/#9").id, 0);
    char cut[5];
    size_t length;
    assert_ok(strata_node_get_path(engine, wheel, cut, sizeof cut, &length));
    ck_assert(strcmp(cut, "car/") == 0 && length == 9);
    scene_digest(engine, scene);
}
END_TEST

START_TEST(a_cycle_and_a_parent_in_another_scene_are_refused)
{
    const strata_node a = add("a", TOP), c = add("c", add("b", a));
    const strata_node stranger = strata_scene_add_node(engine, strata_scene_create(engine, NULL), NULL);
    const uint64_t before = scene_digest(engine, scene);
    assert_refused(strata_node_set_parent(engine, a, c, STRATA_KEEP_LOCAL), STRATA_ERROR_INVALID_ARGUMENT, "cycle");
    assert_refused(strata_node_set_parent(engine, a, a, STRATA_KEEP_WORLD), STRATA_ERROR_INVALID_ARGUMENT, "cycle");
    assert_refused(strata_node_set_parent(engine, a, stranger, STRATA_KEEP_LOCAL), STRATA_ERROR_INVALID_ARGUMENT,
                   "scene");
    ck_assert_uint_eq(scene_digest(engine, scene), before);
}
END_TEST

START_TEST(a_clone_has_all_of_the_subtree_and_may_go_below_itself_or_to_another_scene)
{
    int mine;
    const strata_node car = add("car", TOP), lamp = add("lamp", car);
    const strata_light light = strata_light_default(STRATA_LIGHT_SPOT);
    assert_ok(strata_node_set_light(engine, lamp, &light));
    assert_ok(strata_node_set_user_data(engine, lamp, &mine));
    assert_ok(strata_node_set_extras(engine, lamp, "{\"watts\":55}"));
    assert_ok(strata_node_set_visible(engine, lamp, false));
    const strata_scene other = strata_scene_create(engine, NULL);
    const strata_node parents[] = {lamp, strata_scene_add_node(engine, other, NULL)};
    const strata_node copy = strata_node_find(engine, strata_node_clone(engine, car, parents[_i]), "lamp");
    const strata_node_info info = info_of(copy);
    ck_assert(copy.id != lamp.id && info.user_data == &mine && !info.visible && info.child_count == 0);
    ck_assert(info.components == STRATA_COMPONENT_LIGHT && info.scene.id == (_i ? other : scene).id);
    const char *extras;
    assert_ok(strata_node_get_extras(engine, copy, &extras));
    ck_assert_str_eq(extras, "{\"watts\":55}");
    scene_digest(engine, info.scene);
}
END_TEST

START_TEST(extras_must_be_json)
{
    assert_refused(strata_node_set_extras(engine, add("a", TOP), "{watts}"), STRATA_ERROR_FORMAT, "JSON");
}
END_TEST

START_TEST(nothing_recurses_on_a_chain_of_200000_nodes)
{
    enum { DEPTH = 200000 };
    const strata_node root = add("link", TOP);
    strata_node tip = root;
    for (int i = 1; i < DEPTH; i++)
        tip = add("link", tip);
    assert_ok(strata_node_set_mesh(engine, tip,
                                   &(strata_mesh_part){.geometry = strata_geometry_create_box(engine, NULL)}, 1));
    assert_ok(strata_node_set_position(engine, root, (strata_dvec3){1, 7, 0}));
    const strata_node copy = strata_node_clone(engine, root, TOP);
    assert_ok(strata_node_destroy(engine, root));
    strata_measure measure;
    assert_ok(strata_node_measure(engine, copy, &measure));
    assert_xyz(measure.bounds.max, DEPTH + 0.5, 7.5, 0.5, 1e-9);
    size_t count;
    assert_ok(strata_node_list_subtree(engine, copy, STRATA_COMPONENT_MESH, &tip, 1, &count));
    assert_ok(strata_node_set_visible(engine, copy, false));
    ck_assert(count == 1 && !info_of(tip).shown);
    assert_ok(strata_node_get_path(engine, tip, NULL, 0, &count));
    ck_assert_uint_eq(count, 5 * DEPTH - 1);
}
END_TEST

void graph_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, scenes_are_listed_found_and_destroyed_with_their_nodes);
    tcase_add_test(tests, a_name_finds_the_node_that_has_had_it_longest);
    tcase_add_test(tests, every_node_has_a_path_whatever_its_name);
    tcase_add_test(tests, a_cycle_and_a_parent_in_another_scene_are_refused);
    tcase_add_loop_test(tests, a_clone_has_all_of_the_subtree_and_may_go_below_itself_or_to_another_scene, 0, 2);
    tcase_add_test(tests, extras_must_be_json);
    tcase_add_test(tests, nothing_recurses_on_a_chain_of_200000_nodes);
}
