#include "domain_layer/resource/geometry/geometry_bounds_value.h"

#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/math/simd.h"

enum { ELEMENTS_AT_ONCE = 256 };

/* Each loop knows its type of index, and so becomes vector instructions. */
static void list_vertices(const Geometry *geometry, uint32_t first, uint32_t count, uint32_t *vertices)
{
    const Indices *indices = &geometry->indices;
    const uint8_t *bytes = (const uint8_t *)blob_data(indices->blob) + indices->offset +
                           ((size_t)geometry->undrawn_before + first) * indices->type;
    if (indices->type == INDEX_UINT32) {
        memcpy(vertices, bytes, count * sizeof *vertices);
    } else if (indices->type == INDEX_UINT16) {
        for (uint32_t i = 0; i < count; i++) {
            uint16_t vertex;
            memcpy(&vertex, bytes + i * sizeof vertex, sizeof vertex);
            vertices[i] = vertex;
        }
    } else {
        for (uint32_t i = 0; i < count; i++)
            vertices[i] = bytes[i];
    }
}

static bool are_below(const uint32_t *vertices, uint32_t count, uint32_t limit)
{
    uint32_t others = 0;
    for (uint32_t i = 0; i < count; i++)
        others += vertices[i] >= limit;
    return !others;
}

uint32_t geometry_find_stray_index(const Geometry *geometry)
{
    const uint32_t end = geometry_element_count(geometry), limit = geometry->vertex_count;
    for (uint32_t first = 0, count; geometry->indices.count && first < end; first += count) {
        uint32_t vertices[ELEMENTS_AT_ONCE];
        count = MIN(end - first, ELEMENTS_AT_ONCE);
        list_vertices(geometry, first, count, vertices);
        if (are_below(vertices, count, limit))
            continue;
        for (uint32_t i = 0; i < count; i++)
            if (vertices[i] >= limit)
                return first + i;
    }
    return end;
}

static Box box_between(FloatLanes low, FloatLanes high)
{
    const Box box = {{LANE(low, 0), LANE(low, 1), LANE(low, 2)}, {LANE(high, 0), LANE(high, 1), LANE(high, 2)}};
    return LANE(low, 0) <= LANE(high, 0) ? box : BOX_EMPTY;
}

/* How many of `count` positions can be read as four floats at once: those whose fourth still lies in the array. */
static uint32_t count_loaded(VertexFormat format, size_t stride, uint32_t count)
{
    return format.type == COMPONENT_FLOAT32 && format.components >= 3 && stride && count ? count - 1 : 0;
}

static inline FloatLanes position_at(VertexFormat format, const uint8_t *values, size_t stride, uint32_t loaded_count,
                                     uint32_t i)
{
    FloatLanes position;
    if (LIKELY(i < loaded_count)) {
        memcpy(&position, values + i * stride, sizeof position);
        return position;
    }
    const Vec3 decoded = vertex_format_decode_vec3(format, values + i * stride);
    return (FloatLanes){decoded.x, decoded.y, decoded.z, 0};
}

/* The quick way through ELEMENTS_AT_ONCE positions that can be loaded: four at a time, so that few steps wait for one
 * another, and with one check at the end. False, changing nothing, if any may not be finite. */
static bool bound_loaded(const uint8_t *values, size_t stride, const uint32_t *vertices, FloatLanes *low,
                         FloatLanes *high)
{
    FloatLanes least = *low, most = *high, sum = {0};
    for (size_t first = 0; first < ELEMENTS_AT_ONCE; first += 4) {
        FloatLanes p[4];
        for (size_t i = 0; i < 4; i++)
            memcpy(&p[i], values + vertices[first + i] * stride, sizeof p[i]);
        least = float_lanes_min(least, float_lanes_min(float_lanes_min(p[0], p[1]), float_lanes_min(p[2], p[3])));
        most = float_lanes_max(most, float_lanes_max(float_lanes_max(p[0], p[1]), float_lanes_max(p[2], p[3])));
        LANES_SET(sum, EACH(sum) + ((EACH(p[0]) + EACH(p[1])) + (EACH(p[2]) + EACH(p[3]))));
    }
    if (!float_lanes_begin_finite(sum))
        return false;
    *low = least;
    *high = most;
    return true;
}

static bool bound_indexed(const Geometry *geometry, const Attribute *positions, uint32_t first, Box *bounds,
                          uint32_t *culprit)
{
    FloatLanes low = {INFINITY, INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    const uint32_t end = geometry_drawn_element_count(geometry);
    const uint32_t loaded_count = count_loaded(positions->format, positions->stride, geometry->vertex_count);
    for (uint32_t count; first < end; first += count) {
        uint32_t vertices[ELEMENTS_AT_ONCE];
        count = MIN(end - first, ELEMENTS_AT_ONCE);
        list_vertices(geometry, first, count, vertices);
        const uint8_t *values = attribute_element(positions, 0);
        if (count == ELEMENTS_AT_ONCE && are_below(vertices, count, loaded_count) &&
            bound_loaded(values, positions->stride, vertices, &low, &high))
            continue;
        for (uint32_t i = 0; i < count; i++) {
            const FloatLanes position =
                position_at(positions->format, values, positions->stride, loaded_count, vertices[i]);
            if (float_lanes_begin_finite(position)) {
                low = float_lanes_min(low, position);
                high = float_lanes_max(high, position);
            } else if (geometry->topology != TOPOLOGY_POINTS) {
                *culprit = vertices[i];
                return false;
            }
        }
    }
    *bounds = box_between(low, high);
    return true;
}

bool geometry_bound_drawn(const Geometry *geometry, const Attribute *positions, uint32_t first_element, Box *bounds,
                          uint32_t *culprit)
{
    if (geometry->indices.type != INDEX_NONE)
        return bound_indexed(geometry, positions, first_element, bounds, culprit);
    const uint32_t first = geometry_element_vertex(geometry, first_element);
    const uint32_t count = geometry_drawn_element_count(geometry) - first_element;
    *bounds = BOX_EMPTY;
    if (count == 0)
        return true;
    *culprit = first + geometry_bound_values(positions->format, attribute_element(positions, first), positions->stride,
                                             count, bounds);
    return *culprit == first + count || geometry->topology == TOPOLOGY_POINTS;
}

uint32_t geometry_bound_values(VertexFormat format, const uint8_t *values, size_t stride, uint32_t count, Box *bounds)
{
    FloatLanes low = {INFINITY, INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    const uint32_t loaded_count = count_loaded(format, stride, count);
    uint32_t first_fault = count;
    for (uint32_t i = 0; i < count; i++) {
        const FloatLanes position = position_at(format, values, stride, loaded_count, i);
        if (LIKELY(float_lanes_begin_finite(position))) {
            low = float_lanes_min(low, position);
            high = float_lanes_max(high, position);
        } else {
            first_fault = MIN(first_fault, i);
        }
    }
    *bounds = box_between(low, high);
    return first_fault;
}

Box geometry_tight_bounds(const Geometry *geometry)
{
    Box bounds = BOX_EMPTY;
    uint32_t culprit;
    geometry_bound_drawn(geometry, geometry_attribute(geometry, SEMANTIC_POSITION, 0), 0, &bounds, &culprit);
    return bounds;
}

void geometry_keep_bounds(Geometry *geometry, const Box *bounds)
{
    geometry->has_loose_bounds |= box_is_empty(bounds);
    geometry->bounds = box_is_empty(bounds) ? (Box){{0, 0, 0}, {0, 0, 0}} : *bounds;
}
