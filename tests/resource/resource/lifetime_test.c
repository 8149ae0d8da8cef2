#include "tests/support/engine_fixture.h"

static bool is_alive(strata_image image)
{
    return strata_image_get_info(engine, image, &(strata_image_info){0}) == STRATA_OK;
}

/* Nothing but the node holds its geometry, its material and, through that, the image. */
static strata_node add_picture(strata_image *image)
{
    *image = strata_image_create(engine, &(strata_image_desc){.width = 256, .height = 256});
    strata_material_desc look = strata_material_default();
    look.textures[STRATA_TEXTURE_BASE_COLOR].image = *image;
    const strata_mesh_desc mesh = {.geometry = strata_geometry_create_plane(engine, NULL),
                                   .material = strata_material_create(engine, &look)};
    const strata_node node = strata_scene_add_mesh(engine, scene, &mesh);
    assert_ok(strata_image_release(engine, *image));
    assert_ok(strata_material_release(engine, mesh.material));
    assert_ok(strata_geometry_release(engine, mesh.geometry));
    return node;
}

START_TEST(a_resource_goes_with_its_last_user)
{
    strata_image image;
    const strata_node node = add_picture(&image), copy = strata_node_clone(engine, node, (strata_node){0});
    assert_ok(strata_node_destroy(engine, node));
    ck_assert(is_alive(image));
    const size_t bytes = allocations.live_bytes;
    assert_ok(strata_node_destroy(engine, copy));
    ck_assert(!is_alive(image));
    ck_assert_uint_lt(allocations.live_bytes, bytes - 250000);
}
END_TEST

START_TEST(a_snapshot_is_a_user)
{
    strata_image image;
    const strata_node node = add_picture(&image);
    const strata_snapshot snapshot = strata_snapshot_create(engine, scene);
    assert_ok(strata_node_destroy(engine, node));
    assert_ok(strata_snapshot_restore(engine, snapshot));
    ck_assert(is_alive(image));
    assert_ok(strata_node_destroy(engine, node));
    const size_t bytes = allocations.live_bytes;
    assert_ok(strata_snapshot_destroy(engine, snapshot));
    ck_assert_uint_lt(allocations.live_bytes, bytes - 250000);
}
END_TEST

START_TEST(releasing_twice_cannot_take_a_resource_from_its_node)
{
    strata_image image;
    add_picture(&image);
    ck_assert_int_ne(strata_image_release(engine, image), STRATA_OK);
    assert_error_says("released");
    ck_assert(is_alive(image));
}
END_TEST

void lifetime_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, a_resource_goes_with_its_last_user);
    tcase_add_test(tests, a_snapshot_is_a_user);
    tcase_add_test(tests, releasing_twice_cannot_take_a_resource_from_its_node);
}
