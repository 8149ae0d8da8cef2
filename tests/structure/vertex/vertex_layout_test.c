#include "domain_layer/structure/vertex/vertex_layout.h"

#include <check.h>

static float decode(ComponentType type, bool normalized, const void *number)
{
    float value[4];
    vertex_format_decode((VertexFormat){type, 1, normalized}, number, value);
    return value[0];
}

/* glTF 2.0, section 3.11: unsigned is c / max, and signed is max(c / max, -1). */
START_TEST(normalised_integers_decode_as_gltf_says)
{
    ck_assert_float_eq(decode(COMPONENT_UINT8, true, &(uint8_t){51}), 0.2F);
    ck_assert_float_eq(decode(COMPONENT_INT8, true, &(int8_t){-127}), -1);
    ck_assert_float_eq(decode(COMPONENT_INT8, true, &(int8_t){-128}), -1);
    ck_assert_float_eq(decode(COMPONENT_UINT16, true, &(uint16_t){65535}), 1);
    ck_assert_float_eq(decode(COMPONENT_INT16, true, &(int16_t){-32768}), -1);
    ck_assert_float_eq(decode(COMPONENT_INT32, true, &(int32_t){1 << 30}), 0.5F);
    ck_assert_float_eq(decode(COMPONENT_UINT32, true, &(uint32_t){1U << 31}), 0.5F);
    ck_assert_float_eq(decode(COMPONENT_INT16, false, &(int16_t){-300}), -300);
}
END_TEST

START_TEST(half_floats_decode_as_ieee_754_says)
{
    ck_assert_float_eq(decode(COMPONENT_FLOAT16, false, &(uint16_t){0x3C00}), 1);
    ck_assert_float_eq(decode(COMPONENT_FLOAT16, false, &(uint16_t){0xC100}), -2.5F);
    ck_assert_float_eq(decode(COMPONENT_FLOAT16, false, &(uint16_t){0x7BFF}), 65504);
    ck_assert_float_eq(decode(COMPONENT_FLOAT16, false, &(uint16_t){0x0001}), 0x1p-24F);
    ck_assert_float_infinite(decode(COMPONENT_FLOAT16, false, &(uint16_t){0x7C00}));
    ck_assert_float_nan(decode(COMPONENT_FLOAT16, false, &(uint16_t){0x7E00}));
}
END_TEST

START_TEST(missing_components_are_those_of_gl)
{
    float value[4];
    vertex_format_decode((VertexFormat){COMPONENT_UINT8, 2, false}, (uint8_t[]){7, 8}, value);
    ck_assert(value[0] == 7 && value[1] == 8 && value[2] == 0 && value[3] == 1);
}
END_TEST

START_TEST(only_the_exact_spelling_of_a_name_has_a_meaning)
{
    static const AttributeName CASES[] = {
        {"a_position", SEMANTIC_POSITION, 0}, {"a_uv12", SEMANTIC_UV, 12},         {"a_color", SEMANTIC_COLOR, 0},
        {"a_color1", SEMANTIC_COLOR, 1},      {"a_weights0", SEMANTIC_WEIGHTS, 0}, {"a_uv", SEMANTIC_CUSTOM, 0},
        {"a_uv01", SEMANTIC_CUSTOM, 0},       {"a_position2", SEMANTIC_CUSTOM, 0}, {"a_uv1_old", SEMANTIC_CUSTOM, 0},
    };
    AttributeName name;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        ck_assert(attribute_name_parse(CASES[i].text, &name));
        ck_assert_str_eq(name.text, CASES[i].text);
        ck_assert_msg(name.semantic == CASES[i].semantic && name.set == CASES[i].set, "%s", name.text);
    }
    ck_assert(!attribute_name_parse("", &name));
}
END_TEST

START_TEST(each_topology_counts_its_whole_primitives)
{
    static const uint32_t OF_SEVEN[TOPOLOGY_COUNT] = {2, 5, 5, 3, 6, 7, 7};
    for (Topology topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        ck_assert_uint_eq(topology_primitive_count(topology, 7), OF_SEVEN[topology]);
        ck_assert_uint_eq(topology_primitive_count(topology, 1), topology == TOPOLOGY_POINTS);
        ck_assert_uint_eq(topology_primitive_count(topology, 0), 0);
    }
}
END_TEST

void vertex_layout_tests(TCase *tests)
{
    tcase_add_test(tests, normalised_integers_decode_as_gltf_says);
    tcase_add_test(tests, half_floats_decode_as_ieee_754_says);
    tcase_add_test(tests, missing_components_are_those_of_gl);
    tcase_add_test(tests, only_the_exact_spelling_of_a_name_has_a_meaning);
    tcase_add_test(tests, each_topology_counts_its_whole_primitives);
}
