#include "application_layer/resource/geometry_app_service.h"

#include "domain_layer/resource/geometry/geometry_bounds_value.h"
#include "domain_layer/resource/geometry/vertex_update_service.h"

Result geometry_app_service_create(Store *store, const char *name, Blob *record, Id *id)
{
    return geometry_entity_create(store, name, NULL, record, id);
}

Result geometry_app_service_create_shape(Store *store, const char *name, const Shape *shape, Id *id)
{
    if (shape_vertex_count(shape) > (double)SHAPE_VERTEX_LIMIT)
        return FAIL(store, RESULT_LIMIT, "the shape would have %.0f vertices, and the limit is %d: ask for fewer",
                    shape_vertex_count(shape), SHAPE_VERTEX_LIMIT);
    Blob *record = shape_build(shape, store_allocator(store));
    TRY(result_of_allocation(record));
    const Result result = geometry_entity_create(store, name, NULL, record, id);
    blob_release(record);
    return result;
}

Result geometry_app_service_release(Store *store, Id id)
{
    return resource_entity_release(store, id, ID_GEOMETRY);
}

Result geometry_app_service_update_vertices(Store *store, Id id, size_t first, size_t count, const uint8_t *vertices)
{
    const Geometry *geometry;
    VertexRange range;
    TRY(geometry_entity_resolve(store, id, &geometry));
    TRY(geometry_entity_resolve_range(store, geometry, first, count, &range));
    return vertex_update_service_write_structs(store, id, range, vertices);
}

Result geometry_app_service_set_vertices(Store *store, Id id, uint32_t count, const uint8_t *vertices)
{
    const Geometry *geometry;
    TRY(geometry_entity_resolve(store, id, &geometry));
    return vertex_update_service_replace_structs(store, id, count, vertices);
}

Result geometry_app_service_set_draw_range(Store *store, Id id, size_t first, size_t count)
{
    const Geometry *geometry;
    TRY(geometry_entity_resolve(store, id, &geometry));
    return geometry_entity_set_draw_range(store, id, first, count);
}

static Result resolve_values(Store *store, Id id, const char *name, size_t first, size_t count,
                             const Attribute **attribute, VertexRange *range)
{
    const Geometry *geometry;
    TRY(geometry_entity_resolve(store, id, &geometry));
    TRY(geometry_entity_resolve_attribute(store, geometry, name, attribute));
    return geometry_entity_resolve_range(store, geometry, first, count, range);
}

Result geometry_app_service_update_attribute(Store *store, Id id, const char *name, size_t first, size_t count,
                                             const uint8_t *values)
{
    const Attribute *attribute;
    VertexRange range;
    TRY(resolve_values(store, id, name, first, count, &attribute, &range));
    return vertex_update_service_write_attribute(store, id, attribute, range, values);
}

Result geometry_app_service_compute_normals(Store *store, Id id)
{
    const Geometry *geometry;
    TRY(geometry_entity_resolve(store, id, &geometry));
    return vertex_update_service_compute_normals(store, id);
}

Result geometry_app_service_set_point_size(Store *store, Id id, float pixels)
{
    const Geometry *before;
    Geometry *geometry;
    TRY(geometry_entity_resolve(store, id, &before));
    TRY(geometry_entity_edit(store, id, &geometry));
    geometry->point_size = pixels;
    return RESULT_OK;
}

Result geometry_app_service_get(Store *store, Id id, const Geometry **geometry, const char **name)
{
    TRY(geometry_entity_resolve(store, id, geometry));
    *name = blob_text(resource_entity_find(store, id)->name);
    return RESULT_OK;
}

Result geometry_app_service_get_target(Store *store, Id id, size_t number, const MorphTarget **target)
{
    const Geometry *geometry;
    TRY(geometry_entity_resolve(store, id, &geometry));
    if (number >= geometry->target_count)
        return FAIL(store, RESULT_INVALID_ARGUMENT, "there is no morph target number %zu: the geometry has %u", number,
                    geometry->target_count);
    *target = &geometry->targets[number];
    return RESULT_OK;
}

Result geometry_app_service_get_bounds(Store *store, Id id, Box *bounds)
{
    const Geometry *geometry;
    TRY(geometry_entity_resolve(store, id, &geometry));
    *bounds = geometry_tight_bounds(geometry);
    return RESULT_OK;
}

Result geometry_app_service_get_primitive(Store *store, Id id, size_t number, const Geometry **geometry,
                                          Primitive *primitive)
{
    TRY(geometry_entity_resolve(store, id, geometry));
    if (number >= geometry_primitive_count(*geometry))
        return FAIL(store, RESULT_INVALID_ARGUMENT, "there is no primitive number %zu: the geometry has %u", number,
                    geometry_primitive_count(*geometry));
    *primitive = geometry_primitive(*geometry, (uint32_t)number);
    return RESULT_OK;
}

Result geometry_app_service_read_attribute(Store *store, Id id, const char *name, size_t first, size_t count,
                                           uint32_t components, float *values)
{
    const Attribute *attribute;
    VertexRange range;
    TRY(resolve_values(store, id, name, first, count, &attribute, &range));
    for (uint32_t i = 0; i < range.count; i++) {
        float value[4];
        attribute_read(attribute, range.first + i, value);
        memcpy(values + (size_t)i * components, value, components * sizeof *value);
    }
    return RESULT_OK;
}
