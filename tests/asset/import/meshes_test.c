/* STL, OBJ, PLY, 3MF and zip, through the library. tests/system/cli/test_other_formats.py has files as people save
 * them. */
#include "domain_layer/asset/import/document_value.h"
#include "tests/support/model_fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    uint64_t triangles;
    bool states_its_size; /* so that no cut can pass for a smaller model */
} SEEDS[] = {{"text.stl", 1, false},  {"binary.stl", 2, true}, {"all.obj", 4, false},  {"text.ply", 2, false},
             {"binary.ply", 2, true}, {"parts.3mf", 2, true},  {"packed.zip", 4, true}};

static char bytes[1 << 20];

static strata_read_desc seed(int index)
{
    char path[512];
    snprintf(path, sizeof path, SOURCE_FOLDER "/tests/fuzz/seeds/mesh/%s", SEEDS[index].name);
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return (strata_read_desc){.path = SEEDS[index].name, .bytes = bytes, .size = size, .allow_missing = true};
}

static strata_read_desc text(const char *name, const char *content)
{
    return (strata_read_desc){.path = name, .bytes = content, .size = strlen(content)};
}

static strata_measure import(strata_read_desc desc)
{
    strata_measure measure;
    const strata_node root = strata_asset_import(engine, scene, &desc);
    assert_ok(strata_engine_status(engine));
    assert_ok(strata_node_measure(engine, root, &measure));
    return measure;
}

static strata_hit hit_from_above(double x, double y)
{
    strata_hit hit;
    assert_ok(
        strata_pick_nearest(engine, &(strata_pick_desc){.scene = scene}, &(strata_ray){{x, y, 99}, {0, 0, -1}}, &hit));
    return hit;
}

START_TEST(a_file_cut_at_any_byte_is_refused_with_a_cause_or_read_in_part)
{
    strata_read_desc desc = seed(_i);
    ck_assert_uint_eq(import(desc).triangles, SEEDS[_i].triangles);
    while (desc.size-- > 0) {
        /* A copy of just that size, so that the sanitizer sees a read past it. */
        void *cut = memcpy(malloc(desc.size + !desc.size), bytes, desc.size);
        desc.bytes = cut;
        strata_document *document = strata_document_read(&desc);
        const bool is_read = strata_document_status(document) == STRATA_OK;
        if (is_read ? SEEDS[_i].states_its_size
                    : strlen(strata_document_status_message(document)) < strlen(desc.path) + 9)
            ck_abort_msg("%s at %zu bytes: '%s'", desc.path, desc.size, strata_document_status_message(document));
        strata_document_destroy(document);
        free(cut);
    }
}
END_TEST

static strata_read_desc swept;

static strata_status import_and_save(void)
{
    strata_engine_clear_status(engine);
    const strata_node root = strata_asset_import(engine, scene, &swept);
    strata_status status = strata_engine_status(engine);
    static SavedModel saved;
    for (int format = STRATA_MODEL_FORMAT_OBJ; status == STRATA_OK && format <= STRATA_MODEL_FORMAT_STL; format++) {
        strata_export_desc desc = saving_to(&saved, (strata_model_format)format);
        desc.allow_loss = true;
        status = strata_node_export(engine, root, &desc);
    }
    if (root.id != STRATA_INVALID_ID)
        assert_ok(strata_scene_reset(engine, scene));
    return status;
}

static void check_scene_is_empty(void)
{
    strata_scene_info info;
    assert_ok(strata_scene_get_info(engine, scene, &info));
    ck_assert_uint_eq(info.node_count, 0);
}

START_TEST(any_allocation_may_fail)
{
    swept = seed(_i);
    engine_fixture_sweep(import_and_save, check_scene_is_empty);
}
END_TEST

static double random_share(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) / 16777216.0;
}

/* The even-odd rule. */
static bool is_inside(const double (*corners)[2], size_t count, double x, double y)
{
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const double *a = corners[i], *b = corners[(i + 1) % count];
        inside ^= (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
    }
    return inside;
}

START_TEST(the_triangles_of_a_random_star_cover_it_and_nothing_else)
{
    uint32_t state = (uint32_t)_i;
    double corners[200][2];
    const size_t count = 5 + (size_t)(190 * random_share(&state));
    char *end = bytes;
    for (size_t i = 0; i < count; i++) {
        const double radius = 0.1 + random_share(&state), angle = (_i % 2 ? 2 : -2) * M_PI * (double)i / (double)count;
        corners[i][0] = radius * cos(angle);
        corners[i][1] = radius * sin(angle);
        end += sprintf(end, "v %.9f %.9f 0\n", corners[i][0], corners[i][1]);
    }
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%s %zu", i ? "" : "f", i + 1);
    ck_assert_uint_eq(import(text("star.obj", bytes)).triangles, count - 2);
    for (int i = 0; i < 200; i++) {
        const double x = 2.2 * random_share(&state) - 1.1, y = 2.2 * random_share(&state) - 1.1;
        if (hit_from_above(x, y).found != is_inside((const double(*)[2])corners, count, x, y))
            ck_abort_msg("wrong at %g, %g", x, y);
    }
}
END_TEST

START_TEST(a_hole_joined_to_its_outline_stays_open)
{
    import(text("frame.obj",
                "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5"));
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            ck_assert_int_eq(hit_from_above(x + 0.4, y + 0.55).found, x != 1 || y != 1);
}
END_TEST

/* A roof whose two faces lean by 16 to 19 degrees each. On the ridge a smooth normal points straight up. The later
 * rounds part the ridge by a seam in the UVs, and the last make the roof a million million times smaller. */
START_TEST(faces_within_35_degrees_share_their_normals)
{
    const int degrees = 16 + _i % 4;
    const bool is_smooth = 2 * degrees < 35, has_seam = _i >= 4;
    const double size = _i >= 8 ? 1e-12 : 1, drop = size * tan(degrees * M_PI / 180);
    char *end = bytes;
    for (int i = 0; i < 6; i++)
        end += sprintf(end, "v %g %g %g\n", size * (i % 3 - 1), i < 3 ? 0 : size, i % 3 == 1 ? 0 : -drop);
    sprintf(end, has_seam ? "vt 0 0\nvt 1 1\nf 1/1 2/1 5/1 4/1\nf 2/2 3/2 6/2 5/2\n" : "f 1 2 5 4\nf 2 3 6 5\n");
    const strata_read_desc desc = text("roof.obj", bytes);
    strata_document *document = strata_document_read(&desc);
    const Geometry *roof = blob_data(((const Document *)blob_data((const Blob *)document))->geometries[0]);
    ck_assert_uint_eq(roof->vertex_count, is_smooth && !has_seam ? 6 : 8);
    for (uint32_t i = 0; i < roof->vertex_count; i++) {
        const bool on_ridge = attribute_read_vec3(geometry_attribute(roof, SEMANTIC_POSITION, 0), i).x == 0;
        ck_assert_double_eq_tol(fabsf(attribute_read_vec3(geometry_attribute(roof, SEMANTIC_NORMAL, 0), i).x),
                                is_smooth && on_ridge ? 0 : sin(degrees * M_PI / 180), 5e-3);
    }
    strata_document_destroy(document);
}
END_TEST

/* Its triangles fill more blocks than are welded at once, and come in a scattered order. */
START_TEST(a_large_stl_is_welded_across_its_blocks)
{
    enum { SIDE = 150, COUNT = 2 * SIDE * SIDE, SIZE = 84 + 50 * COUNT };
    char *file = calloc(SIZE, 1);
    memcpy(file + 80, &(uint32_t){COUNT}, sizeof(uint32_t));
    for (size_t i = 0; i < COUNT; i++) {
        const size_t facet = i * 7919 % COUNT, row = facet / 2 / SIDE;
        const float x = (float)(facet / 2 % SIDE), y = (float)row, zero = facet % 3 ? 0.0F : -0.0F;
        const float corners[2][9] = {{x, y, zero, x + 1, y, 0, x + 1, y + 1, 0},
                                     {x, y, 0, x + 1, y + 1, 0, x, y + 1, 0}};
        memcpy(file + 84 + 50 * i + 12, corners[facet % 2], sizeof *corners);
    }
    const strata_measure measure =
        import((strata_read_desc){.path = "sheet.stl", .bytes = file, .size = SIZE, .up = STRATA_UP_Y});
    ck_assert_uint_eq(measure.triangles, COUNT);
    ck_assert_uint_eq(measure.vertices, (SIDE + 1) * (SIDE + 1));
    for (int i = 0; i < SIDE; i++)
        ck_assert_double_eq_tol(hit_from_above(i + 0.3, i * 7 % SIDE + 0.6).distance, 99, 1e-6);
    free(file);
}
END_TEST

/* A sheet folded like a fan, of more faces than are smoothed at once. Each strip is at right angles to the next, so it
 * has vertices of its own, with its own normal. */
START_TEST(a_large_mesh_is_creased_alike_on_any_number_of_threads)
{
    enum { SIDE = 150, COUNT = 2 * SIDE * SIDE, SIZE = 84 + 50 * COUNT };
    char *file = calloc(SIZE, 1);
    memcpy(file + 80, &(uint32_t){COUNT}, sizeof(uint32_t));
    for (size_t i = 0; i < COUNT; i++) {
        const size_t strip = i / 2 % SIDE, row = i / 2 / SIDE;
        const float x = (float)strip, y = (float)row, z = (float)(strip % 2);
        const float corners[2][9] = {{x, y, z, x + 1, y, 1 - z, x + 1, y + 1, 1 - z},
                                     {x, y, z, x + 1, y + 1, 1 - z, x, y + 1, z}};
        memcpy(file + 84 + 50 * i + 12, corners[i % 2], sizeof *corners);
    }
    strata_document *documents[2];
    const Geometry *sheets[2];
    for (uint32_t i = 0; i < 2; i++) {
        documents[i] = strata_document_read(
            &(strata_read_desc){.path = "fan.stl", .bytes = file, .size = SIZE, .thread_count = 1 + 3 * i});
        sheets[i] = blob_data(((const Document *)blob_data((const Blob *)documents[i]))->geometries[0]);
        ck_assert_uint_eq(sheets[i]->vertex_count, SIDE * 2 * (SIDE + 1));
    }
    for (uint32_t element = 0; element < 3 * COUNT; element++) {
        const uint32_t vertex = geometry_element_vertex(sheets[1], element);
        const Vec3 normal = attribute_read_vec3(geometry_attribute(sheets[1], SEMANTIC_NORMAL, 0), vertex);
        const double x = element / 6 % 2 ? M_SQRT1_2 : -M_SQRT1_2;
        if (vertex != geometry_element_vertex(sheets[0], element) ||
            !(fabs(normal.x - x) + fabs(normal.z - M_SQRT1_2) < 1e-5))
            ck_abort_msg("element %u has vertex %u, with the normal %g, %g, %g", element, vertex, normal.x, normal.y,
                         normal.z);
    }
    for (size_t i = 0; i < 2; i++)
        strata_document_destroy(documents[i]);
    free(file);
}
END_TEST

START_TEST(each_axis_becomes_y_and_the_unit_metres)
{
    static const double WANTED[][3] = {{1, 2, 3},  {-2, 1, 3},  {1, 2, 3}, {1, 3, -2},
                                       {2, -1, 3}, {1, -2, -3}, {1, -3, 2}};
    strata_read_desc desc = text("point.obj", "v 100 200 300");
    desc.up = (strata_up_axis)_i;
    desc.unit_metres = 0.01;
    const strata_measure measure = import(desc);
    assert_xyz(measure.bounds.max, WANTED[_i][0], WANTED[_i][1], WANTED[_i][2], 1e-6);
}
END_TEST

static bool cancel_at_half(double fraction, void *calls)
{
    ++*(int *)calls;
    return fraction < 0.4;
}

START_TEST(a_long_read_shows_progress_and_can_be_cancelled)
{
    for (size_t at = 0; at + 9 < sizeof bytes; at += 8)
        memcpy(bytes + at, "v 1 2 3\n", 9);
    int calls = 0;
    strata_read_desc desc = text("cloud.obj", bytes);
    desc.progress = cancel_at_half;
    desc.user = &calls;
    strata_asset_load(engine, &desc);
    ck_assert_int_eq(strata_engine_status(engine), STRATA_ERROR_CANCELLED);
    ck_assert_int_gt(calls, 2);
}
END_TEST

START_TEST(the_limits_bind_every_format)
{
    strata_read_desc desc = seed(_i);
    desc.limits.max_vertices = 2;
    assert_not_made(strata_asset_load(engine, &desc), "max_vertices");
    desc.limits = (strata_limits){.max_memory = 100};
    assert_not_made(strata_asset_load(engine, &desc), "max_memory");
}
END_TEST

void meshes_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_loop_test(tests, a_file_cut_at_any_byte_is_refused_with_a_cause_or_read_in_part, 0, COUNT_OF(SEEDS));
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, COUNT_OF(SEEDS));
    tcase_add_loop_test(tests, the_triangles_of_a_random_star_cover_it_and_nothing_else, 0, 20);
    tcase_add_test(tests, a_hole_joined_to_its_outline_stays_open);
    tcase_add_loop_test(tests, faces_within_35_degrees_share_their_normals, 0, 12);
    tcase_add_test(tests, a_large_stl_is_welded_across_its_blocks);
    tcase_add_test(tests, a_large_mesh_is_creased_alike_on_any_number_of_threads);
    tcase_add_loop_test(tests, each_axis_becomes_y_and_the_unit_metres, 0, STRATA_UP_MINUS_Z + 1);
    tcase_add_test(tests, a_long_read_shows_progress_and_can_be_cancelled);
    tcase_add_loop_test(tests, the_limits_bind_every_format, 0, COUNT_OF(SEEDS));
}
