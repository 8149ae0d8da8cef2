#include "domain_layer/resource/geometry/vertex_update_service.h"

#include "domain_layer/resource/geometry/geometry_bounds_value.h"
#include "domain_layer/resource/geometry/normals_value.h"
#include "domain_layer/resource/geometry/vertex_pages_entity.h"
#include "domain_layer/resource/geometry/vertex_stream_value.h"

/* A write of one in this many vertices costs about as much as computing the exact bounds again. */
enum { REMEASURED_SHARE = 4 };

static const VertexFormat NORMAL_FORMAT = {COMPONENT_FLOAT32, 3, false};

static const Attribute *first_struct_field(const Geometry *geometry)
{
    for (uint32_t i = 0; i < geometry->attribute_count; i++)
        if (geometry->attributes[i].in_vertex_struct)
            return &geometry->attributes[i];
    return NULL;
}

/* Points need no check, since one that is not finite is only left out. */
static Result check_positions(Store *store, const Geometry *geometry, const uint8_t *values, size_t stride,
                              VertexRange range)
{
    if (geometry->topology == TOPOLOGY_POINTS)
        return RESULT_OK;
    const VertexFormat format = geometry_attribute(geometry, SEMANTIC_POSITION, 0)->format;
    const uint32_t culprit = geometry_bound_values(format, values, stride, range.count, &(Box){0});
    if (culprit < range.count)
        return FAIL(store, RESULT_INVALID_ARGUMENT,
                    "the new position of vertex %u is NaN or infinite: give it a finite one", range.first + culprit);
    return RESULT_OK;
}

/* The vertices that the draw range may use. */
static VertexRange vertices_in_use(const Geometry *geometry)
{
    return geometry->indices.type == INDEX_NONE ? geometry_draw_range(geometry)
                                                : (VertexRange){0, geometry->vertex_count};
}

static void take_in_positions(Geometry *geometry, VertexRange range, Box written)
{
    const VertexRange used = vertices_in_use(geometry);
    if (!vertex_ranges_equal(range, used)) {
        if (range.first >= used.first + used.count || used.first >= range.first + range.count)
            return;
        if (range.count >= used.count / REMEASURED_SHARE)
            written = geometry_tight_bounds(geometry);
        else
            box_add_box(&written, &geometry->bounds);
    }
    geometry_keep_bounds(geometry, &written);
    geometry->has_loose_bounds = true;
}

/* New values for a range of one attribute, or of the whole struct that it is a field of. */
typedef struct {
    const Attribute *attribute; /* of the record as it was before the write */
    bool whole_structs;
    VertexRange range;
    const uint8_t *values;
    bool has_positions;
    bool mostly_unchanged; /* so comparing each page saves more than it costs */
    bool becomes_draw_range;
} Write;

static bool values_differ(const Attribute *attribute, VertexRange range, const uint8_t *values, size_t size)
{
    for (uint32_t i = 0; i < range.count; i++)
        if (memcmp(attribute_element(attribute, range.first + i), values + i * size, size) != 0)
            return true;
    return false;
}

static Result prepare_pages(Store *store, Id id, const Attribute *attribute, const Write *write, size_t size)
{
    if (!write->mostly_unchanged)
        return vertex_pages_entity_prepare_write(store, id, attribute, write->range);
    for (size_t done = 0; done < write->range.count; done += PAGE_VERTICES) {
        const VertexRange part = {(uint32_t)(write->range.first + done),
                                  (uint32_t)MIN(write->range.count - done, PAGE_VERTICES)};
        if (values_differ(attribute, part, write->values + done * size, size))
            TRY(vertex_pages_entity_prepare_write(store, id, attribute, part));
    }
    return RESULT_OK;
}

static Result write_in_place(Store *store, Id id, ptrdiff_t attribute_number, const Write *write)
{
    Geometry *geometry;
    TRY(geometry_entity_edit(store, id, &geometry));
    const Attribute *attribute = &geometry->attributes[attribute_number];
    const size_t size = write->whole_structs ? attribute->stride : vertex_format_size(attribute->format);
    const size_t offset = write->whole_structs ? 0 : attribute->offset;
    TRY(prepare_pages(store, id, attribute, write, size));
    const Attribute *positions = geometry_attribute(geometry, SEMANTIC_POSITION, 0);
    const VertexStream stream = {.to = attribute->blob->bytes + offset + (size_t)write->range.first * attribute->stride,
                                 .from = write->values,
                                 .to_stride = attribute->stride,
                                 .size = size,
                                 .count = write->range.count,
                                 .position = write->has_positions ? &positions->format : NULL,
                                 .position_offset = write->whole_structs ? positions->offset : 0};
    const Box written = vertex_stream_value_copy(&stream, store_workers(store), store_allocator(store));
    if (write->becomes_draw_range)
        geometry_set_draw_range(geometry, write->range);
    if (write->has_positions)
        take_in_positions(geometry, write->range, written);
    return RESULT_OK;
}

static Result apply(Store *store, Id id, const Write *write)
{
    if (write->range.count == 0)
        return RESULT_OK;
    TRY(geometry_entity_check_editable(store, id));
    const ptrdiff_t attribute_number = write->attribute - geometry_entity_at(store, id_slot(id))->attributes;
    Blob *replaced; /* The values may lie in the geometry's own bytes. */
    Result result = vertex_pages_entity_adopt(store, id, &replaced);
    if (result == RESULT_OK)
        result = write_in_place(store, id, attribute_number, write);
    blob_release(replaced);
    return result;
}

Result vertex_update_service_write_structs(Store *store, Id id, VertexRange range, const uint8_t *vertices)
{
    const Geometry *before = geometry_entity_at(store, id_slot(id));
    const Attribute *positions = geometry_attribute(before, SEMANTIC_POSITION, 0);
    if (!first_struct_field(before))
        return FAIL(store, RESULT_INVALID_STATE,
                    "the geometry was not made from a vertex struct: use strata_geometry_update_attribute");
    if (positions->in_vertex_struct && range.count > 0)
        TRY(check_positions(store, before, vertices + positions->offset, positions->stride, range));
    return apply(
        store, id,
        &(Write){first_struct_field(before), true, range, vertices, .has_positions = positions->in_vertex_struct});
}

/* It grows by half at least, so that a geometry which lengthens in each frame is seldom copied. */
static Result replace_in_room(Store *store, Id id, uint32_t count, const uint8_t *vertices)
{
    const uint32_t room = geometry_entity_at(store, id_slot(id))->vertex_count;
    if (count > room)
        TRY(vertex_pages_entity_grow(store, id, MAX(count, MIN(room + room / 2, INT32_MAX))));
    return apply(store, id,
                 &(Write){geometry_entity_at(store, id_slot(id))->attributes,
                          true,
                          {0, count},
                          vertices,
                          .has_positions = true,
                          .becomes_draw_range = true});
}

Result vertex_update_service_replace_structs(Store *store, Id id, uint32_t count, const uint8_t *vertices)
{
    const Geometry *before = geometry_entity_at(store, id_slot(id));
    const Attribute *positions = geometry_attribute(before, SEMANTIC_POSITION, 0);
    if (!geometry_is_struct_array(before))
        return FAIL(store, RESULT_INVALID_STATE,
                    "only a geometry that is one array of vertex structs, with no indices or morph targets, can grow: "
                    "make it as large as it may get, and use strata_geometry_set_draw_range");
    if (before->lods)
        return FAIL(store, RESULT_INVALID_STATE,
                    "its levels of detail are made of the old vertices: remove them with strata_geometry_set_lods");
    if (count == 0)
        return geometry_entity_set_draw_range(store, id, 0, 0);
    TRY(check_positions(store, before, vertices + positions->offset, positions->stride, (VertexRange){0, count}));
    return replace_in_room(store, id, count, vertices);
}

Result vertex_update_service_write_attribute(Store *store, Id id, const Attribute *attribute, VertexRange range,
                                             const uint8_t *values)
{
    const bool has_positions = attribute->name.semantic == SEMANTIC_POSITION;
    if (has_positions)
        TRY(check_positions(store, geometry_entity_at(store, id_slot(id)), values,
                            vertex_format_size(attribute->format), range));
    return apply(store, id, &(Write){attribute, false, range, values, .has_positions = has_positions});
}

/* For a geometry with no normals, or with normals of another format: its layout changes. */
static Result attach_normals(Store *store, Id id, Blob *normals)
{
    Blob *record = geometry_value_copy(store_allocator(store), geometry_entity_at(store, id_slot(id)), 1);
    TRY(result_of_allocation(record));
    Geometry *geometry = blob_edit(record);
    const Attribute *old = geometry_attribute(geometry, SEMANTIC_NORMAL, 0);
    Attribute *slot = &geometry->attributes[old ? (uint32_t)(old - geometry->attributes) : geometry->attribute_count++];
    blob_release(slot->blob);
    *slot = (Attribute){attribute_name_of(SEMANTIC_NORMAL, 0), NORMAL_FORMAT, .stride = sizeof(Vec3),
                        .blob = blob_retain(normals)};
    const Result result = vertex_pages_entity_replace(store, id, record, slot);
    blob_release(record);
    return result;
}

Result vertex_update_service_compute_normals(Store *store, Id id)
{
    const Geometry *geometry = geometry_entity_at(store, id_slot(id));
    if (topology_corner_count(geometry->topology) != 3)
        return FAIL(store, RESULT_INVALID_STATE,
                    "only triangles have normals to compute: give lines and points theirs");
    Blob *normals = blob_create(store_allocator(store), geometry->vertex_count * sizeof(Vec3));
    TRY(result_of_allocation(normals));
    normals_compute(geometry, blob_edit(normals));

    const Attribute *old = geometry_attribute(geometry, SEMANTIC_NORMAL, 0);
    const bool fits =
        old && old->format.type == NORMAL_FORMAT.type && old->format.components == NORMAL_FORMAT.components;
    const Write write = {old, false, {0, geometry->vertex_count}, blob_data(normals), .mostly_unchanged = true};
    const Result result = fits ? apply(store, id, &write) : attach_normals(store, id, normals);
    blob_release(normals);
    return result;
}
