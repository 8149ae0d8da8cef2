#include "domain_layer/gl/vbo_manager/indices_value.h"
#include "domain_layer/resource/geometry/lod_value.h"

enum { ENDS_PER_TRIANGLE = 6 };

bool indices_value_are_derived(const Geometry *geometry, bool edges)
{
    const IndexType type = geometry->indices.type;
    return edges || geometry->lods || (type == INDEX_UINT8 && geometry->vertex_count > UINT8_MAX) ||
           (type == INDEX_UINT16 && geometry->vertex_count > UINT16_MAX);
}

uint64_t indices_value_count(const Geometry *geometry, bool edges)
{
    return edges ? (uint64_t)geometry_primitive_count(geometry) * ENDS_PER_TRIANGLE
                 : (uint64_t)geometry_element_count(geometry) + geometry_lod_index_count(geometry);
}

static void write_edges(const Geometry *geometry, uint32_t *indices)
{
    const uint32_t count = geometry_primitive_count(geometry);
    for (uint32_t number = 0; number < count; number++) {
        const Primitive triangle = geometry_primitive(geometry, number);
        for (size_t end = 0; end < ENDS_PER_TRIANGLE; end++)
            *indices++ = triangle.corners[(end + 1) / 2 % 3];
    }
}

void indices_value_write(const Geometry *geometry, bool edges, uint32_t *indices)
{
    if (edges) {
        write_edges(geometry, indices);
        return;
    }
    const uint32_t count = geometry_element_count(geometry);
    for (uint32_t element = 0; element < count; element++)
        indices[element] = geometry_element_vertex(geometry, element);
    if (geometry->lods)
        memcpy(indices + count, geometry_lods(geometry)->indices, geometry_lod_index_count(geometry) * sizeof *indices);
}

GpuPrimitives indices_value_primitives(const Geometry *geometry, bool edges)
{
    return (GpuPrimitives){
        .topology = edges ? TOPOLOGY_LINES : geometry->topology,
        .index_type = indices_value_are_derived(geometry, edges) ? INDEX_UINT32 : geometry->indices.type,
        /* Derived indices are of the draw range alone. */
        .first = indices_value_are_derived(geometry, edges)
                     ? 0
                     : (size_t)geometry->undrawn_before * MAX(geometry->indices.type, 1),
        .count = edges ? (uint32_t)indices_value_count(geometry, true) : geometry_element_count(geometry)};
}
