#include "domain_layer/asset/import/document_value.h"
#include "tests/support/model_fixture.h"

#include <stdio.h>

#define ONE_TRIANGLE TRIANGLE_BUFFER "]," TRIANGLE_VIEW "]," TRIANGLE_ACCESSOR "]," TRIANGLE_NODE

enum { MOST_FORMATS = 32 };

static size_t list_formats(strata_model_format_info formats[MOST_FORMATS])
{
    size_t count;
    assert_ok(strata_model_format_list(formats, MOST_FORMATS, &count));
    ck_assert_uint_le(count, MOST_FORMATS);
    return count;
}

START_TEST(a_formats_place_in_the_list_is_its_enumerator)
{
    strata_model_format_info formats[MOST_FORMATS];
    ck_assert_uint_ge(list_formats(formats), STRATA_MODEL_FORMAT_GLTF);
    ck_assert_str_eq(formats[STRATA_MODEL_FORMAT_GLB - 1].suffixes[0], ".glb");
    ck_assert_str_eq(formats[STRATA_MODEL_FORMAT_GLTF - 1].suffixes[0], ".gltf");
    ck_assert_int_eq(strata_model_format_list(NULL, 1, &(size_t){0}), STRATA_ERROR_INVALID_ARGUMENT);
}
END_TEST

START_TEST(a_file_is_known_by_its_content_before_its_suffix)
{
    static const char *const names[] = {"a.glb", "a.gltf", "a.bin", "a", NULL};
    static SavedModel saved;
    const strata_read_desc model = model_of(ONE_TRIANGLE);
    strata_document *original = strata_document_read(&model);
    const strata_export_desc desc = saving_to(&saved, (strata_model_format)_i);
    assert_ok(strata_document_export(engine, original, &desc));
    strata_document_destroy(original);
    ck_assert_int_eq(saved.bytes[0], _i == STRATA_MODEL_FORMAT_GLTF ? '{' : 'g');
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        strata_document *document =
            strata_document_read(&(strata_read_desc){.path = names[i], .bytes = saved.bytes, .size = saved.size});
        size_t count;
        assert_ok(strata_document_list_meshes(document, NULL, 0, &count));
        ck_assert_uint_eq(count, 1);
        strata_document_destroy(document);
    }
}
END_TEST

START_TEST(a_file_of_no_known_format_is_told_those_that_are_read)
{
    strata_model_format_info formats[MOST_FORMATS];
    strata_document *document = strata_document_read(&(strata_read_desc){.path = "a.glb", .bytes = "hello", .size = 5});
    ck_assert_int_eq(strata_document_status(document), STRATA_ERROR_FORMAT);
    for (size_t i = list_formats(formats); i-- > 0;)
        ck_assert_int_eq(strstr(strata_document_status_message(document), formats[i].name) != NULL,
                         formats[i].can_read);
    strata_document_destroy(document);
}
END_TEST

START_TEST(gltf_in_utf16_is_told_to_be_utf8)
{
    static const char texts[][7] = {"\xFF\xFE{\0}", "\xFE\xFF\0{\0}", "{\0 \0}", "\0{\0 \0}"};
    strata_document *document = strata_document_read(&(strata_read_desc){.bytes = texts[_i], .size = 6});
    ck_assert_ptr_nonnull(strstr(strata_document_status_message(document), "must be UTF-8"));
    strata_document_destroy(document);
}
END_TEST

START_TEST(a_save_in_no_written_format_is_told_those_that_are)
{
    static SavedModel saved;
    const strata_export_desc descs[] = {
        {.path = "a.txt"}, {.path = "a.vrm"}, saving_to(&saved, (strata_model_format)99)};
    assert_refused(strata_scene_export(engine, scene, &descs[_i]), STRATA_ERROR_INVALID_ARGUMENT,
                   "GLB (.glb), glTF (.gltf)");
}
END_TEST

/* glTF's orthographic matrix has 1 / xmag and 1 / ymag on its diagonal. */
START_TEST(a_negative_magnification_mirrors_its_axis)
{
    const int xmag = _i & 1 ? -4 : 4, ymag = _i & 2 ? -2 : 2;
    char members[256];
    snprintf(members, sizeof members,
             "'nodes':[{'camera':0}],'cameras':[{'type':'orthographic','orthographic':{'xmag':%d,'ymag':%d,'znear':0,'"
             "zfar':9}}]",
             xmag, ymag);
    strata_read_desc model = model_of(members);
    model.strict = true;
    Blob *blob = (Blob *)strata_document_read(&model);
    const Document *document = blob_data(blob);
    ck_assert_int_eq(document->result, RESULT_OK);
    ck_assert_ptr_null(camera_value_fault(&document->cameras[0].camera));
    const CameraView view = camera_value_view(&document->cameras[0].camera, &AFFINE_IDENTITY, 2);
    ck_assert_float_eq(view.projection.m[0], 1.0F / (float)xmag);
    ck_assert_float_eq(view.projection.m[5], 1.0F / (float)ymag);
    ck_assert_int_eq(view.mirrored, xmag * ymag < 0);
    document_close(blob);
}
END_TEST

void formats_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_test(tests, a_formats_place_in_the_list_is_its_enumerator);
    tcase_add_loop_test(tests, a_file_is_known_by_its_content_before_its_suffix, 0, STRATA_MODEL_FORMAT_GLTF + 1);
    tcase_add_test(tests, a_file_of_no_known_format_is_told_those_that_are_read);
    tcase_add_loop_test(tests, gltf_in_utf16_is_told_to_be_utf8, 0, 4);
    tcase_add_loop_test(tests, a_save_in_no_written_format_is_told_those_that_are, 0, 3);
    tcase_add_loop_test(tests, a_negative_magnification_mirrors_its_axis, 0, 4);
}
