/* Which level is drawn where, and what the made ones are like. The stage is 64 pixels for 2 metres. */
#include "tests/support/gl_drawing.h"

#include <math.h>

/* The square's diagonal is 2.83 metres. */
static const uint32_t HALF[] = {0, 2, 1};
static const strata_lod LODS[] = {{30, HALF, 3}, {10, NULL, 0}};

static strata_node add_square(strata_scene stage, strata_alpha_mode mode, strata_geometry *square)
{
    strata_material_desc white = stage_unlit((strata_color){1, 1, 1, 1});
    white.alpha_mode = mode;
    *square = stage_create_square(NULL);
    return stage_add_built_in(stage, *square, &white);
}

START_TEST(each_instance_takes_the_level_for_its_size_and_keeps_its_colour)
{
    const strata_scene stage = stage_create();
    strata_geometry square;
    const strata_node node = add_square(stage, _i ? STRATA_ALPHA_ADD : STRATA_ALPHA_OPAQUE, &square);
    /* 22.6, 45.3, 5.7 and 22.6 pixels across. */
    const strata_transform copies[] = {{{-0.5, 0.5, 0.1}, .scale = {0.25F, 0.25F, 0.25F}},
                                       {{0.5, 0.5, 0.3}, .scale = {0.5F, 0.5F, 0.5F}},
                                       {{-0.5, -0.5, 0}, .scale = {0.0625F, 0.0625F, 0.0625F}},
                                       {{0.5, -0.5, 0.2}, .scale = {0.25F, 0.25F, 0.25F}}};
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, 4));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, node, 0, 1, &(strata_color){1, 0, 0, 1}));
    ck_assert_uint_eq(stage_draw().triangles, 8);
    const strata_snapshot full = strata_snapshot_create(gl_engine, stage);
    assert_gl_ok(strata_geometry_set_lods(gl_engine, square, LODS, 2));
    const strata_frame_stats stats = stage_draw();
    ck_assert(stats.triangles == 1 + 2 + 0 + 1 && stats.draw_calls == 2);
    assert_pixel(10, 10, 255, 0, 0);
    assert_pixel(22, 22, 0, 0, 0);
    assert_pixel(62, 30, 255, 255, 255);
    assert_pixel(16, 48, 0, 0, 0);
    ck_assert_uint_eq(stage_draw().uploaded_bytes, 0);
    assert_gl_ok(strata_snapshot_restore(gl_engine, full));
    ck_assert_uint_eq(stage_draw().triangles, 8);
}
END_TEST

/* Through 90 degrees it is 2.83 x 32 / (distance - 1.41) pixels across: 30 at 4.43 metres, and 10 at 10.47. */
START_TEST(in_perspective_the_level_follows_the_distance)
{
    const strata_scene stage = stage_create();
    strata_geometry square;
    add_square(stage, STRATA_ALPHA_OPAQUE, &square);
    assert_gl_ok(strata_geometry_set_lods(gl_engine, square, LODS, 2));
    const strata_node camera = strata_scene_add_camera(gl_engine, stage, &(strata_camera_desc){.fovy_degrees = 90});
    assert_gl_ok(strata_camera_activate(gl_engine, camera));
    const double distances[] = {1, 4.4, 4.5, 10.4, 10.5, 4.4};
    const uint64_t triangles[] = {2, 2, 1, 1, 0, 2};
    for (size_t i = 0; i < sizeof distances / sizeof *distances; i++) {
        assert_gl_ok(strata_node_set_position(gl_engine, camera, (strata_dvec3){0, 0, distances[i]}));
        ck_assert_uint_eq(stage_draw().triangles, triangles[i]);
    }
}
END_TEST

START_TEST(levels_rest_while_a_draw_range_leaves_some_out)
{
    strata_geometry square;
    add_square(stage_create(), STRATA_ALPHA_OPAQUE, &square);
    assert_gl_ok(strata_geometry_set_lods(gl_engine, square, &(strata_lod){.below_pixels = 1000}, 1));
    ck_assert_uint_eq(stage_draw().triangles, 0);
    assert_gl_ok(strata_geometry_set_draw_range(gl_engine, square, 3, 3));
    ck_assert_uint_eq(stage_draw().triangles, 1);
    assert_gl_refused(strata_geometry_set_lods(gl_engine, square, LODS, 2), STRATA_ERROR_INVALID_STATE, "draw range");
    assert_gl_ok(strata_geometry_set_draw_range(gl_engine, square, 0, 6));
    ck_assert_uint_eq(stage_draw().triangles, 0);
}
END_TEST

START_TEST(bad_levels_are_refused_and_change_nothing)
{
    const strata_geometry square = stage_create_square(NULL);
    assert_gl_ok(strata_geometry_set_lods(gl_engine, square, LODS, 2));
    const strata_lod past = {5, (uint32_t[]){0, 1, 4}, 3}, rising[] = {LODS[1], LODS[0]};
    assert_gl_refused(strata_geometry_set_lods(gl_engine, square, &past, 1), STRATA_ERROR_INVALID_ARGUMENT,
                      "vertex count");
    assert_gl_refused(strata_geometry_set_lods(gl_engine, square, rising, 2), STRATA_ERROR_INVALID_ARGUMENT,
                      "no more than");
    strata_lod read[STRATA_MAX_LODS];
    size_t count;
    assert_gl_ok(strata_geometry_list_lods(gl_engine, square, read, STRATA_MAX_LODS, &count));
    ck_assert(count == 2 && read[0].indices[1] == 2 && read[1].below_pixels == 10 && read[1].index_count == 0);
}
END_TEST

#if STRATA_WITH_MESHOPT
enum { SEGMENTS = 32, MOST_CORNERS = 3 * SEGMENTS * SEGMENTS };

static strata_vec3 positions[MOST_CORNERS], normals[MOST_CORNERS];

/* A ball of radius 1; or the same with three vertices and a normal of its own for each triangle, as an STL file has. */
static strata_geometry create_ball(bool faceted)
{
    const strata_geometry ball =
        strata_geometry_create_sphere(gl_engine, &(strata_sphere_desc){.radius = 1, .segments = SEGMENTS});
    strata_geometry_info info;
    assert_gl_ok(strata_geometry_get_info(gl_engine, ball, &info));
    assert_gl_ok(strata_geometry_read_attribute(gl_engine, ball, "a_position", 0, info.vertex_count, 3, &positions->x));
    if (!faceted)
        return ball;
    for (size_t i = 0; i < info.primitive_count; i++) {
        strata_primitive triangle;
        assert_gl_ok(strata_geometry_get_primitive(gl_engine, ball, i, &triangle));
        memcpy(&positions[3 * i], triangle.positions, sizeof triangle.positions);
        normals[3 * i] = normals[3 * i + 1] = normals[3 * i + 2] = triangle.positions[i % 3];
    }
    const strata_attribute layout[] = {{"a_position", 3, .data = positions}, {"a_normal", 3, .data = normals}};
    return strata_geometry_create(
        gl_engine,
        &(strata_geometry_desc){.vertex_count = 3 * info.primitive_count, .attributes = layout, .attribute_count = 2});
}

/* How far inside the ball its triangles' middles lie, on average. */
static double mean_sag(strata_lod lod)
{
    double sum = 0;
    for (size_t i = 0; i < lod.index_count; i += 3) {
        const strata_vec3 a = positions[lod.indices[i]], b = positions[lod.indices[i + 1]],
                          c = positions[lod.indices[i + 2]];
        sum += 1 - hypotf(hypotf(a.x + b.x + c.x, a.y + b.y + c.y), a.z + b.z + c.z) / 3;
    }
    return 3 * sum / (double)lod.index_count;
}

static strata_node swept;

static strata_status generate_under_swept(void)
{
    return strata_node_generate_lods(gl_engine, swept, 0);
}

START_TEST(made_levels_halve_the_triangles_and_stray_by_up_to_about_a_pixel_where_they_begin)
{
    const strata_geometry ball = create_ball(_i);
    swept = strata_scene_add_mesh(gl_engine, stage_create(), &(strata_mesh_desc){.geometry = ball});
    gl_fixture_sweep(generate_under_swept);
    strata_lod lods[STRATA_MAX_LODS];
    size_t count, triangles = SEGMENTS * (SEGMENTS - 2);
    assert_gl_ok(strata_geometry_list_lods(gl_engine, ball, lods, STRATA_MAX_LODS, &count));
    ck_assert_uint_ge(count, 3);
    for (size_t i = 0; i < 3; i++) {
        triangles /= 2;
        ck_assert_double_eq_tol((double)lods[i].index_count / 3 / (double)triangles, 1, 0.15);
        const double stray_pixels = mean_sag(lods[i]) * lods[i].below_pixels / sqrt(12);
        ck_assert_msg(stray_pixels > 0.1 && stray_pixels < 1.5, "level %zu strays by %g", i, stray_pixels);
    }
}
END_TEST
#endif

void lod_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_loop_test(tests, each_instance_takes_the_level_for_its_size_and_keeps_its_colour, 0, 2);
    tcase_add_test(tests, in_perspective_the_level_follows_the_distance);
    tcase_add_test(tests, levels_rest_while_a_draw_range_leaves_some_out);
    tcase_add_test(tests, bad_levels_are_refused_and_change_nothing);
#if STRATA_WITH_MESHOPT
    tcase_add_loop_test(tests, made_levels_halve_the_triangles_and_stray_by_up_to_about_a_pixel_where_they_begin, 0, 2);
#endif
}
