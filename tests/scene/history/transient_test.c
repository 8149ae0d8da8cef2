#include "tests/support/engine_fixture.h"
#include "tests/support/random.h"
#include "tests/support/scene_digest.h"

#include <math.h>
#include <stdlib.h>

static const strata_attribute POSITION = {"a_position", .components = 3};

static strata_node add(const char *name, strata_node parent, bool transient)
{
    const strata_node node =
        strata_scene_add_node(engine, scene, &(strata_node_desc){name, parent, .transient = transient});
    ck_assert_uint_ne(node.id, STRATA_INVALID_ID);
    return node;
}

static double x_of(strata_node node)
{
    strata_dvec3 position;
    assert_ok(strata_node_get_world_position(engine, node, &position));
    return position.x;
}

static strata_geometry create_cloud(size_t capacity)
{
    return strata_geometry_create(engine, &(strata_geometry_desc){.topology = STRATA_TOPOLOGY_POINTS,
                                                                  .vertex_size = 12,
                                                                  .attributes = &POSITION,
                                                                  .attribute_count = 1,
                                                                  .vertex_capacity = capacity});
}

START_TEST(an_undo_leaves_a_transient_node_as_it_is_and_carries_it_with_its_parent)
{
    const strata_node arm = add("arm", (strata_node){0}, false);
    assert_ok(strata_history_checkpoint(engine, scene));
    const strata_node sensor = add("sensor", arm, true), ray = add("ray", sensor, false);
    assert_ok(strata_node_set_position(engine, arm, (strata_dvec3){10, 0, 0}));
    assert_ok(strata_node_set_position(engine, ray, (strata_dvec3){1, 0, 0}));
    assert_ok(strata_history_undo(engine, scene));
    ck_assert_double_eq(x_of(ray), 1);
    ck_assert_uint_eq(strata_node_find(engine, arm, "ray").id, ray.id);
    assert_ok(strata_node_destroy(engine, ray));
    assert_ok(strata_history_redo(engine, scene));
    ck_assert_double_eq(x_of(sensor), 10);
    ck_assert(!strata_node_exists(engine, ray));
}
END_TEST

START_TEST(a_transient_node_ends_with_its_parent_and_does_not_come_back)
{
    assert_ok(strata_history_checkpoint(engine, scene));
    const strata_node arm = add("arm", (strata_node){0}, false), sensor = add("sensor", arm, true);
    assert_ok(strata_history_undo(engine, scene));
    ck_assert(!strata_node_exists(engine, sensor));
    assert_ok(strata_history_redo(engine, scene));
    ck_assert(strata_node_exists(engine, arm) && !strata_node_exists(engine, sensor));
}
END_TEST

START_TEST(an_ordinary_node_cannot_move_below_a_transient_one_but_a_clone_crosses_either_way)
{
    const strata_node part = add("part", (strata_node){0}, false), guide = add("guide", (strata_node){0}, true);
    assert_refused(strata_node_set_parent(engine, part, guide, STRATA_KEEP_WORLD), STRATA_ERROR_INVALID_ARGUMENT,
                   "use strata_node_clone");
    bool transient = false;
    assert_ok(strata_node_get_transient(engine, strata_node_clone(engine, part, guide), &transient));
    ck_assert(transient);
    assert_ok(strata_node_get_transient(engine, strata_node_clone(engine, guide, part), &transient));
    ck_assert(!transient);
}
END_TEST

/* The model: a transient root lives until it is destroyed, and ordinary roots are what they were at each step. */
START_TEST(under_random_edits_no_node_takes_anothers_place)
{
    enum { ROUNDS = 600 };
    static strata_node nodes[ROUNDS];
    static bool transient[ROUNDS], lives[ROUNDS], at_step[ROUNDS][ROUNDS];
    size_t count = 0, step = 0, last_step = 0;
    Random dice = {7};
    assert_ok(strata_history_set_limit(engine, scene, ROUNDS));
    for (int round = 0; round < ROUNDS; round++) {
        const uint32_t choice = random_below(&dice, 9), victim = random_below(&dice, (uint32_t)count + 1);
        const bool undoes = choice == 6 && step > 0, redoes = choice == 7 && step < last_step;
        memcpy(at_step[step], lives, sizeof lives);
        if (choice < 3) {
            nodes[count] = add("node", (strata_node){0}, transient[count] = choice == 0);
            lives[count++] = true;
        } else if (choice < 6 && lives[victim]) {
            assert_ok(strata_node_destroy(engine, nodes[victim]));
            lives[victim] = false;
        } else if (undoes || redoes) {
            assert_ok((undoes ? strata_history_undo : strata_history_redo)(engine, scene));
            step = undoes ? step - 1 : step + 1;
            for (size_t i = 0; i < count; i++)
                lives[i] = transient[i] ? lives[i] : at_step[step][i];
        } else if (choice == 8) {
            assert_ok(strata_history_checkpoint(engine, scene));
            last_step = ++step;
        }
        size_t alive = 0, listed;
        for (size_t i = 0; i < count; alive += lives[i++])
            if (strata_node_exists(engine, nodes[i]) != lives[i])
                ck_abort_msg("node %zu in round %d", i, round);
        assert_ok(strata_scene_list_roots(engine, scene, NULL, 0, &listed));
        ck_assert_uint_eq(listed, alive);
    }
}
END_TEST

/* With 0, the cloud is on a transient node; with 1, it is a transient geometry on an ordinary one. */
START_TEST(forty_edits_beside_a_live_cloud_keep_none_of_it)
{
    enum { POINTS = 100000 };
    static float points[POINTS][3];
    const strata_geometry cloud = create_cloud(POINTS);
    const strata_node part = add("part", (strata_node){0}, false);
    strata_scene_add_mesh(engine, scene,
                          &(strata_mesh_desc){.parent = add("live", (strata_node){0}, _i == 0), .geometry = cloud});
    assert_ok(strata_geometry_set_transient(engine, cloud, _i == 1));
    assert_ok(strata_geometry_set_vertices(engine, cloud, points, POINTS));
    const size_t before = allocations.live_bytes;
    for (int edit = 1; edit <= 40; edit++) {
        assert_ok(strata_history_checkpoint(engine, scene));
        assert_ok(strata_node_set_position(engine, part, (strata_dvec3){edit, 0, 0}));
        points[0][0] = (float)edit;
        assert_ok(strata_geometry_set_vertices(engine, cloud, points, POINTS));
    }
    ck_assert_uint_lt(allocations.live_bytes - before, sizeof points / 2);
    assert_ok(strata_history_undo(engine, scene));
    float x;
    assert_ok(strata_geometry_read_attribute(engine, cloud, "a_position", 0, 1, 1, &x));
    ck_assert(x == 40 && x_of(part) == 39);
}
END_TEST

START_TEST(the_lens_of_a_camera_in_orbit_is_never_undone_and_that_of_another_is)
{
    const strata_node cameras[] = {strata_scene_add_camera(engine, scene, NULL),
                                   strata_scene_add_camera(engine, scene, NULL)};
    strata_lens lens;
    assert_ok(strata_camera_attach_control(engine, cameras[0]));
    assert_ok(strata_history_checkpoint(engine, scene));
    for (int i = 0; i < 2; i++) {
        assert_ok(strata_node_get_camera(engine, cameras[i], &lens));
        lens.fovy_degrees = 20;
        assert_ok(strata_node_set_camera(engine, cameras[i], &lens));
    }
    assert_ok(strata_history_undo(engine, scene));
    for (int i = 0; i < 2; i++) {
        assert_ok(strata_node_get_camera(engine, cameras[i], &lens));
        ck_assert_float_eq_tol(lens.fovy_degrees, i ? 45 : 20, 1e-4F);
    }
}
END_TEST

static uint64_t digest;

static strata_status checkpoint(void)
{
    return strata_history_checkpoint(engine, scene);
}

static strata_status undo(void)
{
    return strata_history_undo(engine, scene);
}

static void check_unchanged(void)
{
    ck_assert_uint_eq(scene_digest(engine, scene), digest);
}

START_TEST(a_step_that_runs_out_of_memory_changes_nothing)
{
    const strata_node live = add("live", (strata_node){0}, true);
    strata_scene_add_mesh(engine, scene,
                          &(strata_mesh_desc){"box", live, .geometry = strata_geometry_create_box(engine, NULL)});
    digest = scene_digest(engine, scene);
    engine_fixture_sweep(checkpoint, check_unchanged);
    const strata_node part = add("part", (strata_node){0}, false), late = add("late", live, false);
    digest = scene_digest(engine, scene);
    engine_fixture_sweep(undo, check_unchanged);
    ck_assert(!strata_node_exists(engine, part) && strata_node_exists(engine, late));
}
END_TEST

static struct {
    char bytes[1 << 16];
    size_t size;
} file;

static bool keep_file(const void *bytes, size_t size, void *user)
{
    (void)user;
    memcpy(file.bytes, bytes, file.size = size < sizeof file.bytes ? size : 0);
    return file.size > 0;
}

static strata_node save_and_open(void)
{
    assert_ok(strata_scene_export(engine, scene, &(strata_export_desc){.write = keep_file, .strict = true}));
    return strata_asset_import(engine, strata_scene_create(engine, NULL),
                               &(strata_read_desc){.bytes = file.bytes, .size = file.size, .strict = true});
}

static strata_mesh_part only_part(strata_node root, const char *name)
{
    strata_mesh_part part;
    size_t count;
    assert_ok(strata_node_get_mesh(engine, strata_node_require(engine, root, name), &part, 1, &count));
    ck_assert_uint_eq(count, 1);
    return part;
}

START_TEST(a_save_leaves_out_what_is_transient_and_keeps_the_rest_in_order)
{
    const strata_node top = add("top", (strata_node){0}, false);
    add("ray", add("first", top, true), false);
    const strata_node a = add("a", top, false);
    add("between", top, true);
    const strata_node b = add("b", top, false);
    const strata_image video = strata_image_create(engine, &(strata_image_desc){.width = 1, .height = 1});
    strata_material_desc look = strata_material_default();
    look.textures[STRATA_TEXTURE_BASE_COLOR].image = video;
    const strata_mesh_part parts[] = {
        {strata_geometry_create_box(engine, NULL), {0}},
        {strata_geometry_create_plane(engine, NULL), strata_material_create(engine, &look)},
        {strata_geometry_create_plane(engine, NULL), strata_material_create(engine, NULL)}};
    assert_ok(strata_node_set_mesh(engine, a, parts, 2));
    assert_ok(strata_node_set_mesh(engine, b, parts + 2, 1));
    assert_ok(strata_node_set_mesh(engine, top, parts, 1));
    assert_ok(strata_geometry_set_transient(engine, parts[0].geometry, true));
    assert_ok(strata_material_set_transient(engine, parts[2].material, true));
    assert_ok(strata_image_set_transient(engine, video, true));
    bool transient[4];
    assert_ok(strata_geometry_get_transient(engine, parts[0].geometry, &transient[0]));
    assert_ok(strata_material_get_transient(engine, parts[1].material, &transient[1]));
    assert_ok(strata_material_get_transient(engine, parts[2].material, &transient[2]));
    assert_ok(strata_image_get_transient(engine, video, &transient[3]));
    ck_assert(transient[0] && !transient[1] && transient[2] && transient[3]);

    const strata_node root = save_and_open();
    size_t count;
    assert_ok(strata_node_list_subtree(engine, root, 0, NULL, 0, &count));
    ck_assert_uint_eq(count, 4);
    assert_ok(strata_node_list_subtree(engine, root, STRATA_COMPONENT_MESH, NULL, 0, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert_uint_eq(strata_node_find_path(engine, root, "top/#1").id, strata_node_find(engine, root, "b").id);
    ck_assert_uint_eq(only_part(root, "b").material.id, 0);
    assert_ok(strata_material_get(engine, only_part(root, "a").material, &look));
    ck_assert_uint_eq(look.textures[STRATA_TEXTURE_BASE_COLOR].image.id, 0);
}
END_TEST

START_TEST(a_save_holds_the_points_that_are_drawn)
{
    const float points[][3] = {{1, 0, 0}, {2, 0, 0}, {NAN, 0, 0}, {4, 0, 0}, {5, 0, 0}};
    const strata_geometry cloud = create_cloud(9);
    assert_ok(strata_geometry_set_vertices(engine, cloud, points, 5));
    assert_ok(strata_geometry_set_draw_range(engine, cloud, 1, 3));
    strata_scene_add_mesh(engine, scene, &(strata_mesh_desc){"cloud", .geometry = cloud});
    strata_scene_add_mesh(engine, scene, &(strata_mesh_desc){"empty", .geometry = create_cloud(9)});
    const strata_geometry opened = only_part(save_and_open(), "cloud").geometry;
    strata_geometry_info info;
    float x[2];
    assert_ok(strata_geometry_get_info(engine, opened, &info));
    assert_ok(strata_geometry_read_attribute(engine, opened, "a_position", 0, 2, 1, x));
    ck_assert(info.vertex_count == 2 && x[0] == 2 && x[1] == 4);
}
END_TEST

void transient_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, an_undo_leaves_a_transient_node_as_it_is_and_carries_it_with_its_parent);
    tcase_add_test(tests, a_transient_node_ends_with_its_parent_and_does_not_come_back);
    tcase_add_test(tests, an_ordinary_node_cannot_move_below_a_transient_one_but_a_clone_crosses_either_way);
    tcase_add_test(tests, under_random_edits_no_node_takes_anothers_place);
    tcase_add_loop_test(tests, forty_edits_beside_a_live_cloud_keep_none_of_it, 0, 2);
    tcase_add_test(tests, the_lens_of_a_camera_in_orbit_is_never_undone_and_that_of_another_is);
    tcase_add_test(tests, a_step_that_runs_out_of_memory_changes_nothing);
    tcase_add_test(tests, a_save_leaves_out_what_is_transient_and_keeps_the_rest_in_order);
    tcase_add_test(tests, a_save_holds_the_points_that_are_drawn);
}
