/* One cloud, written here in each format by its specification. Its splats lie at (i, -2, 0.5) with deviations of 1, e
 * and 1/e, are turned about Z by the quaternion (0, 0, -0.6, 0.8), and have the colour (1, 0.5, 0.2) and the opacity
 * 0.8. Where there are harmonics, number n is n / 64. */
#include "tests/support/model_fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { COUNT = 3, HARMONICS = 24 };

typedef enum { PLY, DOT_SPLAT, SPZ_2, SPZ_3, SPZ_4, GLB, PACKED_PLY, FORMAT_COUNT } Format;

static const char *const PATHS[FORMAT_COUNT] = {"a.ply", "a.splat", "a.spz", "a.spz", "a.spz", "a.glb", "a.ply"};
static const float COLOR[] = {1, 0.5F, 0.2F}, HARMONIC_0 = 0.2820948F;
static SavedModel file;
static float second_x;

static void put(const void *bytes, size_t size)
{
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
}

#define PUT(Type, ...) put((Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))
#define PRINT(...) (file.size += (size_t)sprintf(file.bytes + file.size, __VA_ARGS__))

static float x_of(int i)
{
    return i == 1 ? second_x : (float)i;
}

static float coefficient_of(int channel)
{
    return (COLOR[channel] - 0.5F) / HARMONIC_0;
}

static void write_ply(void)
{
    PRINT("ply\nformat binary_little_endian 1.0\nelement vertex %d\n", COUNT);
    for (const char *name = "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3 ";
         *name; name = strchr(name, ' ') + 1)
        PRINT("property float %.*s\n", (int)strcspn(name, " "), name);
    for (int n = 0; n < HARMONICS; n++)
        PRINT("property float f_rest_%d\n", n);
    PRINT("end_header\n");
    for (int i = 0; i < COUNT; i++) {
        PUT(float, x_of(i), -2, 0.5F, coefficient_of(0), 0, coefficient_of(2), logf(4), 0, 1, -1, 4, 0, 0, -3);
        for (int channel = 0; channel < 3; channel++)
            for (int n = channel; n < HARMONICS; n += 3)
                PUT(float, (float)n / 64);
    }
}

/* x runs from 0 to 2047 and so counts whole steps. Of the rotation w is the largest, and 78 / 1023 is 1/2 - 0.6 /
 * sqrt(2). A harmonic's byte is 255 (coefficient + 4) / 8. */
static void write_packed_ply(void)
{
    static const char *const RANGES[] = {"x", "y", "z", "scale_x", "scale_y", "scale_z", "r", "g", "b"};
    PRINT("ply\nformat binary_little_endian 1.0\nelement chunk 1\n");
    for (int i = 0; i < 9; i++)
        PRINT("property float min_%s\nproperty float max_%s\n", RANGES[i], RANGES[i]);
    PRINT("element vertex %d\nproperty uint packed_position\nproperty uint packed_rotation\n"
          "property uint packed_scale\nproperty uint packed_color\nelement sh %d\n",
          COUNT, COUNT);
    for (int n = 0; n < HARMONICS; n++)
        PRINT("property uchar f_rest_%d\n", n);
    PRINT("end_header\n");
    PUT(float, 0, 2047, -9, -2, 0.5F, 7, 0, 5, -3, 1, -1, 2, 0, 1, 0.5F, 0.9F, 0.1F, 0.6F);
    for (uint32_t i = 0; i < COUNT; i++)
        PUT(uint32_t, i << 21 | 1023 << 11, 512 << 20 | 512 << 10 | 78, 1023 << 11, 0xFF0033CC);
    for (int i = 0; i < 3 * COUNT; i++)
        for (int n = i % 3; n < HARMONICS; n += 3)
            PUT(uint8_t, (uint8_t)lround(255 * (n / 64.0 + 4) / 8));
}

static void write_dot_splat(void)
{
    for (int i = 0; i < COUNT; i++) {
        PUT(float, x_of(i), -2, 0.5F, 1, expf(1), expf(-1));
        PUT(uint8_t, 255, 128, 51, 204, 230, 128, 128, 51);
    }
}

/* With 8 fractional bits. 0.6 is 434 / 511 of sqrt(1/2), and a colour's byte is 255 (0.15 coefficient + 0.5). */
static void put_spz_array(int array, uint32_t version)
{
    for (int i = 0; i < COUNT; i++) {
        if (array == 0)
            PUT(uint8_t, 0, (uint8_t)i, 0, 0, 0xFE, 0xFF, 0x80, 0, 0);
        if (array == 1)
            PUT(uint8_t, 204);
        if (array == 2)
            PUT(uint8_t, 195, 128, 87);
        if (array == 3)
            PUT(uint8_t, 160, 176, 144);
        if (array == 4)
            version == 2 ? PUT(uint8_t, 128, 128, 51) : PUT(uint32_t, 3U << 30 | 512 | 434);
        for (int n = 0; array == 5 && n < HARMONICS; n++)
            PUT(uint8_t, (uint8_t)(128 + 2 * n));
    }
}

/* One stored block of deflate. */
static void wrap_in_gzip(void)
{
    const SavedModel plain = file;
    file.size = 0;
    PUT(uint8_t, 0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3, 1);
    PUT(uint16_t, (uint16_t)plain.size, (uint16_t)~plain.size);
    put(plain.bytes, plain.size);
    PUT(uint32_t, (uint32_t)crc32(0, (const Bytef *)plain.bytes, (uInt)plain.size), (uint32_t)plain.size);
}

/* Each Zstandard frame is one raw block, after 9 bytes. */
static void write_spz(uint32_t version, uint32_t claimed_count)
{
    static const uint8_t STRIDES[] = {9, 1, 3, 3, 4, HARMONICS};
    PUT(uint32_t, 0x5053474E, version, claimed_count);
    PUT(uint8_t, 2, 8, 0, version == 4 ? 6 : 0);
    if (version == 4)
        PUT(uint32_t, 32, 0, 0, 0);
    for (int array = 0; version == 4 && array < 6; array++)
        PUT(uint64_t, 9 + COUNT * STRIDES[array], COUNT * STRIDES[array]);
    for (int array = 0; array < 6; array++) {
        const unsigned size = COUNT * STRIDES[array], block = size << 3 | 1;
        if (version == 4)
            PUT(uint8_t, 0x28, 0xB5, 0x2F, 0xFD, 0x20, (uint8_t)size, (uint8_t)block, (uint8_t)(block >> 8), 0);
        put_spz_array(array, version);
    }
    if (version != 4)
        wrap_in_gzip();
}

/* The attributes are interleaved, and the rotation and the opacity are normalised integers. */
static void write_glb(void)
{
    enum { JSON_BYTES = 3000, STRIDE = 48 + 4 * HARMONICS };
    PUT(uint32_t, 0x46546C67, 2, 28 + JSON_BYTES + COUNT * STRIDE, JSON_BYTES, 0x4E4F534A);
    PRINT("{'asset':{'version':'2.0'},'extensionsUsed':['KHR_gaussian_splatting'],'scenes':[{'nodes':[0]}],"
          "'nodes':[{'mesh':0}],'buffers':[{'byteLength':%d}],'bufferViews':[{'buffer':0,'byteLength':%d,"
          "'byteStride':%d}],'meshes':[{'primitives':[{'mode':0,'extensions':{'KHR_gaussian_splatting':{"
          "'kernel':'ellipse','colorSpace':'srgb_rec709_display'}},'attributes':{'POSITION':2,"
          "'KHR_gaussian_splatting:ROTATION':0,'KHR_gaussian_splatting:OPACITY':1,'KHR_gaussian_splatting:SCALE':3",
          COUNT * STRIDE, COUNT * STRIDE, STRIDE);
    for (int degree = 0, accessor = 4; degree <= 2; degree++)
        for (int n = 0; n <= 2 * degree; n++)
            PRINT(",'KHR_gaussian_splatting:SH_DEGREE_%d_COEF_%d':%d", degree, n, accessor++);
    PRINT("}}]}],'accessors':[{'bufferView':0,'componentType':5122,'normalized':true,'count':3,'type':'VEC4'},"
          "{'bufferView':0,'byteOffset':8,'componentType':5121,'normalized':true,'count':3,'type':'SCALAR'}");
    for (int offset = 12; offset < STRIDE; offset += 12)
        PRINT(",{'bufferView':0,'byteOffset':%d,'componentType':5126,'count':3,'type':'VEC3'}", offset);
    PRINT("]}");
    PRINT("%*s", (int)(20 + JSON_BYTES - file.size), "");
    for (char *quote = file.bytes + 20; (quote = strchr(quote, '\''));)
        *quote = '"';
    PUT(uint32_t, COUNT * STRIDE, 0x004E4942);
    for (int i = 0; i < COUNT; i++) {
        PUT(int16_t, 0, 0, -19660, 26214, 204, 0);
        PUT(float, x_of(i), -2, 0.5F, 1, expf(1), expf(-1), coefficient_of(0), 0, coefficient_of(2));
        for (int n = 0; n < HARMONICS; n++)
            PUT(float, (float)n / 64);
    }
}

static strata_read_desc write_file(int format, float x)
{
    file.size = 0;
    second_x = x;
    if (format >= SPZ_2 && format <= SPZ_4)
        write_spz((uint32_t)format - SPZ_2 + 2, COUNT);
    else if (format == PACKED_PLY)
        write_packed_ply();
    else
        (format == PLY ? write_ply : format == GLB ? write_glb : write_dot_splat)();
    return (strata_read_desc){PATHS[format], file.bytes, file.size, .thread_count = 1};
}

static void replace_text(const char *old, const char *new)
{
    memcpy(memmem(file.bytes, file.size, old, strlen(old)), new, strlen(old));
}

static strata_geometry import_cloud(const strata_read_desc *desc)
{
    const strata_node root = strata_asset_import(engine, scene, desc);
    assert_ok(strata_engine_status(engine));
    strata_hit hit;
    assert_ok(
        strata_pick_nearest(engine, &(strata_pick_desc){.node = root}, &(strata_ray){{0, -2, 9}, {0, 0, -1}}, &hit));
    return hit.geometry;
}

static void assert_is_the_cloud(const strata_read_desc *desc, int format)
{
    const strata_geometry cloud = import_cloud(desc);
    strata_splats_info info;
    assert_ok(strata_geometry_get_splats_info(engine, cloud, &info));
    ck_assert_uint_eq(info.count, COUNT);
    ck_assert_uint_eq(info.degree, format == DOT_SPLAT ? 0 : 2);
    strata_splat last;
    float harmonics[HARMONICS];
    assert_ok(strata_geometry_read_splats(engine, cloud, COUNT - 1, 1, &last, harmonics));
    const double step = format == PLY || format == GLB ? 1e-3 : 5e-3;
    assert_xyz(last.position, 2, -2, 0.5, format == PACKED_PLY ? 1e-6 : 1e-9);
    assert_xyz(last.scale, 1, exp(1), exp(-1), 4e-3);
    assert_xyz(last.rotation, 0, 0, -0.6, step);
    ck_assert_float_eq_tol(last.rotation.w, 0.8, step);
    assert_xyz(((strata_vec3){last.color.r, last.color.g, last.color.b}), 1, 0.5, 0.2, step);
    ck_assert_float_eq_tol(last.color.a, 0.8, 2e-4);
    for (int n = 0; info.degree && n < HARMONICS; n++)
        ck_assert_float_le(fabsf(harmonics[n] - (float)n / 64), format == PACKED_PLY ? 0.016F : 0);
}

static void assert_read_fails(const strata_read_desc *desc, const char *words)
{
    assert_not_made(strata_asset_load(engine, desc), words);
    strata_engine_clear_status(engine);
}

START_TEST(each_format_is_known_without_a_name_and_gives_the_cloud)
{
    strata_read_desc desc = write_file(_i, 1);
    desc.path = NULL;
    desc.strict = true;
    assert_is_the_cloud(&desc, _i);
}
END_TEST

START_TEST(a_converted_file_and_a_saved_scene_hold_the_cloud_as_gltf)
{
    static SavedModel saved[2];
    const strata_read_desc desc = write_file(_i, 1);
    const strata_export_desc targets[] = {saving_to(&saved[0], STRATA_MODEL_FORMAT_GLTF),
                                          saving_to(&saved[1], STRATA_MODEL_FORMAT_GLTF)};
    strata_document *document = strata_document_read(&desc);
    assert_ok(strata_document_export(engine, document, &targets[0]));
    strata_document_destroy(document);
    import_cloud(&desc);
    assert_ok(strata_scene_export(engine, scene, &targets[1]));
    for (int i = 0; i < 2; i++) {
        ck_assert_ptr_nonnull(strstr(saved[i].bytes, "\"srgb_rec709_display\""));
        assert_is_the_cloud(&(strata_read_desc){.bytes = saved[i].bytes, .size = saved[i].size, .strict = true}, _i);
    }
    const strata_export_desc as_points = saving_to(&saved[0], STRATA_MODEL_FORMAT_OBJ);
    ck_assert_int_ne(strata_scene_export(engine, scene, &as_points), STRATA_OK);
    assert_error_says("splats");
}
END_TEST

START_TEST(a_file_cut_at_any_byte_is_refused)
{
    strata_read_desc desc = write_file(_i, 1);
    for (desc.size = 1; desc.size < file.size; desc.size++) {
        /* Of the exact size, so that a sanitizer sees a read past the end. */
        void *bytes = memcpy(malloc(desc.size), file.bytes, desc.size);
        desc.bytes = bytes;
        strata_document *document = strata_document_read(&desc);
        const bool is_shorter_cloud = _i == DOT_SPLAT && desc.size % 32 == 0;
        const char *message = strata_document_status_message(document);
        if ((strata_document_status(document) == STRATA_OK) != is_shorter_cloud ||
            (_i >= SPZ_2 && _i <= SPZ_4 && desc.size >= 4 && !strstr(message, "short")))
            ck_abort_msg("%zu bytes give: %s", desc.size, message);
        strata_document_destroy(document);
        free(bytes);
    }
}
END_TEST

START_TEST(the_limits_count_splats)
{
    strata_read_desc desc = write_file(_i, 1);
    desc.limits.max_vertices = COUNT - 1;
    assert_read_fails(&desc, "max_vertices");
    desc.limits.max_vertices = COUNT;
    assert_is_the_cloud(&desc, _i);
}
END_TEST

START_TEST(a_splat_that_is_not_finite_is_left_out_and_counted)
{
    const strata_read_desc desc = write_file((int[]){PLY, DOT_SPLAT, GLB}[_i], _i ? NAN : INFINITY);
    strata_document *document = strata_document_read(&desc);
    const char *warning;
    size_t count;
    assert_ok(strata_document_list_warnings(document, &warning, 1, &count));
    ck_assert(count == 1 && strstr(warning, "1 of its 3 splats is not finite"));
    strata_document_destroy(document);
    strata_splat second;
    assert_ok(strata_geometry_read_splats(engine, import_cloud(&desc), 1, 1, &second, NULL));
    ck_assert_float_eq(second.position.x, 2);
}
END_TEST

START_TEST(a_damaged_file_is_told_its_cause)
{
    static const struct {
        Format format;
        const char *old, *new, *cause;
    } DAMAGES[] = {{PLY, "rot_2", "rot_9", "no property 'rot_2'"},
                   {PLY, "f_rest_23", "g_rest_23", "23 properties f_rest"},
                   {PACKED_PLY, "max_scale_y", "max_scale_w", "no property 'max_scale_y'"},
                   {PACKED_PLY, "sh 3", "sh 2", "'sh' has 2 rows, and its splats need 3"},
                   {PACKED_PLY, "chunk 1", "chunk 0", "'chunk' has 0 rows, and its splats need 1"},
                   {PACKED_PLY, "uint packed_c", "int  packed_c", "'packed_color' must be a uint"},
                   {SPZ_3, "NGSP\3", "NGSP\7", "version 7"},
                   {SPZ_3, "\xCC\xCC\xCC", "\xCC\xCD\xCC", "gzip stream is damaged"},
                   {SPZ_4, "\x28\xB5", "\x28\xB6", "Zstandard stream 0 is damaged"},
                   {GLB, "SCALE", "SCALY", "KHR_gaussian_splatting:SCALE"},
                   {GLB, "1_COEF_1", "1_COEF_9", "SH_DEGREE_1_COEF_1"},
                   {GLB, "\"mode\":0", "\"mode\":4", "mode must be 0"}};
    for (size_t i = 0; i < sizeof DAMAGES / sizeof *DAMAGES; i++) {
        strata_read_desc desc = write_file(DAMAGES[i].format, 1);
        desc.strict = true;
        replace_text(DAMAGES[i].old, DAMAGES[i].new);
        assert_read_fails(&desc, DAMAGES[i].cause);
    }
    strata_read_desc desc = write_file(SPZ_3, 1);
    desc.limits.max_decompressed_bytes = 100;
    assert_read_fails(&desc, "max_decompressed_bytes");
    file.size = 0;
    write_spz(3, 200000000);
    assert_read_fails(&desc, "too short for the 200000000 splats");
}
END_TEST

START_TEST(a_splat_file_may_start_as_json_does)
{
    const strata_read_desc desc = write_file(DOT_SPLAT, 1);
    file.bytes[0] = '{';
    assert_is_the_cloud(&desc, DOT_SPLAT);
}
END_TEST

START_TEST(linear_colours_stay_linear_through_a_save)
{
    static SavedModel saved;
    const strata_read_desc desc = write_file(GLB, 1);
    replace_text("\"srgb_rec709_display\"", " \"lin_rec709_display\"");
    strata_splats_info info;
    assert_ok(strata_geometry_get_splats_info(engine, import_cloud(&desc), &info));
    ck_assert(info.linear);
    const strata_export_desc target = saving_to(&saved, STRATA_MODEL_FORMAT_GLTF);
    assert_ok(strata_scene_export(engine, scene, &target));
    ck_assert_ptr_nonnull(strstr(saved.bytes, "\"lin_rec709_display\""));
}
END_TEST

/* glTF gives such a part UVs that it lacks, and a saved scene then has a plain geometry's own arrays too. */
START_TEST(a_cloud_with_a_textured_material_is_saved_as_a_cloud)
{
    static SavedModel saved;
    const strata_read_desc desc = write_file(PLY, 1);
    const strata_geometry cloud = import_cloud(&desc);
    strata_material_desc paint = strata_material_default();
    paint.textures[STRATA_TEXTURE_BASE_COLOR].image =
        strata_image_create(engine, &(strata_image_desc){.width = 1, .height = 1, .rgba = (uint8_t[4]){255}});
    const strata_node node = strata_scene_add_mesh(
        engine, scene, &(strata_mesh_desc){.geometry = cloud, .material = strata_material_create(engine, &paint)});
    const strata_export_desc target = saving_to(&saved, STRATA_MODEL_FORMAT_GLB);
    assert_ok(strata_node_export(engine, node, &target));
    assert_is_the_cloud(&(strata_read_desc){.bytes = saved.bytes, .size = saved.size, .strict = true}, PLY);
}
END_TEST

static strata_read_desc swept;

static strata_status import_swept(void)
{
    strata_asset_import(engine, scene, &swept);
    return strata_engine_status(engine);
}

static void check_empty(void)
{
    strata_measure measure;
    assert_ok(strata_scene_measure(engine, scene, &measure));
    ck_assert_uint_eq(measure.meshes, 0);
}

START_TEST(running_out_of_memory_at_any_point_changes_nothing)
{
    swept = write_file(_i, 1);
    engine_fixture_sweep(import_swept, check_empty);
}
END_TEST

void files_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_loop_test(tests, each_format_is_known_without_a_name_and_gives_the_cloud, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_converted_file_and_a_saved_scene_hold_the_cloud_as_gltf, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_file_cut_at_any_byte_is_refused, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, the_limits_count_splats, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_splat_that_is_not_finite_is_left_out_and_counted, 0, 3);
    tcase_add_test(tests, a_damaged_file_is_told_its_cause);
    tcase_add_test(tests, a_splat_file_may_start_as_json_does);
    tcase_add_test(tests, a_cloud_with_a_textured_material_is_saved_as_a_cloud);
    tcase_add_test(tests, linear_colours_stay_linear_through_a_save);
    tcase_add_loop_test(tests, running_out_of_memory_at_any_point_changes_nothing, 0, FORMAT_COUNT);
}
