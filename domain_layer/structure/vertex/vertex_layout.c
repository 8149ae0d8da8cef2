#include "domain_layer/structure/vertex/vertex_layout.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *stem;
    bool numbers_first_set;
    bool has_sets;
} SEMANTICS[SEMANTIC_COUNT] = {
    [SEMANTIC_CUSTOM] = {"", false, false},         [SEMANTIC_POSITION] = {"a_position", false, false},
    [SEMANTIC_NORMAL] = {"a_normal", false, false}, [SEMANTIC_TANGENT] = {"a_tangent", false, false},
    [SEMANTIC_COLOR] = {"a_color", false, true},    [SEMANTIC_UV] = {"a_uv", true, true},
    [SEMANTIC_JOINTS] = {"a_joints", true, true},   [SEMANTIC_WEIGHTS] = {"a_weights", true, true},
};

static const struct {
    uint32_t size;
    float largest; /* what 1 is stored as, when normalised */
} COMPONENTS[COMPONENT_TYPE_COUNT] = {
    [COMPONENT_FLOAT32] = {4, 1},
    [COMPONENT_FLOAT16] = {2, 1},
    [COMPONENT_INT8] = {1, INT8_MAX},
    [COMPONENT_UINT8] = {1, UINT8_MAX},
    [COMPONENT_INT16] = {2, INT16_MAX},
    [COMPONENT_UINT16] = {2, UINT16_MAX},
    [COMPONENT_INT32] = {4, (float)INT32_MAX},
    [COMPONENT_UINT32] = {4, (float)UINT32_MAX},
};

AttributeName attribute_name_of(VertexSemantic semantic, uint32_t set)
{
    AttributeName name = {.semantic = semantic, .set = set};
    if (set > 0 || SEMANTICS[semantic].numbers_first_set)
        (void)snprintf(name.text, sizeof name.text, "%s%u", SEMANTICS[semantic].stem, set);
    else
        (void)snprintf(name.text, sizeof name.text, "%s", SEMANTICS[semantic].stem);
    return name;
}

bool attribute_name_parse(const char *text, AttributeName *name)
{
    const size_t length = strlen(text);
    if (length == 0 || length >= ATTRIBUTE_NAME_SIZE)
        return false;
    for (VertexSemantic semantic = SEMANTIC_POSITION; semantic < SEMANTIC_COUNT; semantic++) {
        const size_t stem = strlen(SEMANTICS[semantic].stem);
        if (strncmp(text, SEMANTICS[semantic].stem, stem) != 0)
            continue;
        /* Spelling the name again tells a_uv1 from a_uv01 and a_uv1_old. */
        *name =
            attribute_name_of(semantic, SEMANTICS[semantic].has_sets ? (uint32_t)strtoul(text + stem, NULL, 10) : 0);
        if (strcmp(text, name->text) == 0)
            return true;
    }
    *name = (AttributeName){.semantic = SEMANTIC_CUSTOM};
    memcpy(name->text, text, length + 1);
    return true;
}

uint32_t topology_primitive_count(Topology topology, uint32_t element_count)
{
    const uint32_t corners = topology_corner_count(topology);
    if (element_count < corners)
        return 0;
    switch (topology) {
    case TOPOLOGY_TRIANGLE_STRIP:
    case TOPOLOGY_TRIANGLE_FAN:
    case TOPOLOGY_LINE_STRIP:
        return element_count - corners + 1;
    case TOPOLOGY_LINE_LOOP:
        return element_count;
    default:
        return element_count / corners;
    }
}

uint32_t component_type_size(ComponentType type)
{
    return COMPONENTS[type].size;
}

/* IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
static float half_to_float(uint16_t bits)
{
    const int exponent = (bits >> 10) & 31;
    const float fraction = (float)(bits & 1023);
    float size = ldexpf(fraction + 1024, exponent - 25);
    if (exponent == 0)
        size = ldexpf(fraction, -24);
    else if (exponent == 31)
        size = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 ? -size : size;
}

static float read_component(ComponentType type, const uint8_t *bytes)
{
    union {
        float f32;
        int16_t i16;
        uint16_t u16;
        int32_t i32;
        uint32_t u32;
    } value;
    switch (type) {
    case COMPONENT_INT8:
        return (float)(int8_t)bytes[0];
    case COMPONENT_UINT8:
        return bytes[0];
    case COMPONENT_FLOAT16:
    case COMPONENT_INT16:
    case COMPONENT_UINT16:
        memcpy(&value, bytes, 2);
        return type == COMPONENT_FLOAT16 ? half_to_float(value.u16)
               : type == COMPONENT_INT16 ? (float)value.i16
                                         : (float)value.u16;
    default:
        memcpy(&value, bytes, 4);
        return type == COMPONENT_FLOAT32 ? value.f32 : type == COMPONENT_INT32 ? (float)value.i32 : (float)value.u32;
    }
}

void vertex_format_decode(VertexFormat format, const uint8_t *element, float value[4])
{
    const bool scaled = format.normalized && format.type > COMPONENT_FLOAT16;
    value[0] = value[1] = value[2] = 0;
    value[3] = 1;
    for (uint32_t i = 0; i < format.components; i++) {
        value[i] = read_component(format.type, element + i * COMPONENTS[format.type].size);
        if (scaled)
            value[i] = value[i] < -COMPONENTS[format.type].largest ? -1 : value[i] / COMPONENTS[format.type].largest;
    }
}
