#include "domain_layer/gl/vbo_manager/vbo_entity.h"

#include "domain_layer/gl/named_object/buffer_entity.h"
#include "domain_layer/gl/named_object/named_object_entity.h"
#include "domain_layer/gl/named_object/vertex_array_entity.h"
#include "domain_layer/gl/vbo_manager/indices_value.h"
#include "domain_layer/repo/vbo_manager_repo.h"
#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/geometry/lod_value.h"
#include "domain_layer/structure/container/hash.h"
#include "domain_layer/structure/math/scalar.h"

#include <stdio.h>

enum { LABEL_BYTES = 256 };

/* Equal for two geometries whose attributes lie in the same places. */
static uint64_t layout_of(const Geometry *geometry)
{
    uint64_t layout = (uintptr_t)geometry->indices.blob;
    if (geometry->lods)
        layout ^= hash_bytes(geometry_lods(geometry), sizeof(Lods));
    for (uint32_t i = 0; i < geometry->attribute_count; i++) {
        const Attribute *it = &geometry->attributes[i];
        const uint64_t facts[] = {layout,     (uintptr_t)it->blob, it->blob->size,       it->offset,
                                  it->stride, it->format.type,     it->format.components};
        layout = hash_bytes(facts, sizeof facts);
    }
    return layout;
}

/* The bytes of an attribute, and of those that are interleaved with it. */
static BlobSpan span_of(const Geometry *geometry, const Attribute *attribute)
{
    size_t first = attribute->offset, end = first;
    for (uint32_t i = 0; i < geometry->attribute_count; i++) {
        const Attribute *other = &geometry->attributes[i];
        if (other->blob != attribute->blob || other->stride != attribute->stride ||
            other->offset >= attribute->offset + attribute->stride ||
            attribute->offset >= other->offset + other->stride)
            continue;
        const size_t other_end = other->offset + vertex_format_size(other->format);
        first = MIN(other->offset, first);
        end = MAX(other_end, end);
    }
    first -= first % GPU_VERTEX_ALIGNMENT;
    const size_t size =
        geometry->vertex_count ? end - first + (size_t)(geometry->vertex_count - 1) * attribute->stride : 0;
    return (BlobSpan){attribute->blob, first, .size = size};
}

/* How GL is to get an attribute: as it lies, or repacked into a buffer of its own where it is not aligned. */
static SpanUsePo use_of(const Geometry *geometry, const Attribute *attribute)
{
    if (attribute->offset % GPU_VERTEX_ALIGNMENT == 0 && attribute->stride % GPU_VERTEX_ALIGNMENT == 0 &&
        attribute->stride <= GPU_STRIDE_LIMIT)
        return (SpanUsePo){.span = span_of(geometry, attribute), .stride = attribute->stride};
    const uint32_t value_size = vertex_format_size(attribute->format), stride = gl_aligned_stride(value_size);
    const size_t size = (size_t)geometry->vertex_count * stride;
    return (SpanUsePo){.span = {attribute->blob, attribute->offset, size, attribute->stride, .value_size = value_size},
                       .stride = stride};
}

static const uint8_t *bytes_of(BlobSpan span)
{
    return (const uint8_t *)blob_data(span.blob) + span.offset;
}

static void write_repacked(Store *store, BlobSpan span, GpuBuffer buffer, size_t first, size_t count)
{
    const StridedValues values = {bytes_of(span) + first * span.source_stride, count, span.value_size,
                                  span.source_stride};
    buffer_entity_write_repacked(store, buffer, first * gl_aligned_stride(span.value_size), values);
}

static void label(const Store *store, Id geometry, const char *part, char text[LABEL_BYTES])
{
    const char *name = blob_text(resource_entity_find(store, geometry)->name);
    if (*name)
        (void)snprintf(text, LABEL_BYTES, "%.160s%s%s", name, *part ? " " : "", part);
    else
        (void)snprintf(text, LABEL_BYTES, "geometry %u%s%s", id_slot(geometry), *part ? " " : "", part);
}

static Result upload_span(Store *store, Id geometry, const char *part, BlobSpan span, GpuBuffer *buffer)
{
    char name[LABEL_BYTES];
    label(store, geometry, part, name);
    const void *data = span.value_size ? NULL : bytes_of(span);
    const GpuBufferDesc desc = {name, data, .size = span.size};
    TRY(span.of_indices ? buffer_entity_create_indices(store, &desc, buffer)
                        : buffer_entity_create(store, &desc, buffer));
    if (span.value_size)
        write_repacked(store, span, *buffer, 0, span.size / gl_aligned_stride(span.value_size));
    if (vbo_manager_repo_users(store, *buffer) &&
        mutable_hash_map_set(&vbo_manager_repo_get(store)->buffers, store_allocator(store), &span, sizeof span,
                             buffer->object) == RESULT_OK)
        return RESULT_OK;
    named_object_entity_destroy(store, &buffer->object);
    return RESULT_OUT_OF_MEMORY;
}

static Result use_span(Store *store, UploadedGeometryPo *uploaded, const char *part, SpanUsePo *use)
{
    TRY(ARRAY_RESERVE(store_allocator(store), &uploaded->spans, uploaded->spans.count + 1));
    if (!mutable_hash_map_get(&vbo_manager_repo_get(store)->buffers, &use->span, sizeof use->span, &use->buffer.object))
        TRY(upload_span(store, uploaded->id, part, use->span, &use->buffer));
    for (size_t i = 0; i < uploaded->spans.count; i++)
        if (uploaded->spans.items[i].buffer.object == use->buffer.object)
            return RESULT_OK;
    uploaded->spans.items[uploaded->spans.count++] = *use;
    ++*vbo_manager_repo_users(store, use->buffer);
    return RESULT_OK;
}

static void free_lists(Store *store, UploadedGeometryPo *uploaded)
{
    ARRAY_FREE(store_allocator(store), &uploaded->spans);
    ARRAY_FREE(store_allocator(store), &uploaded->links);
}

static void drop(Store *store, UploadedGeometryPo *uploaded)
{
    VboManagerPo *manager = vbo_manager_repo_get(store);
    named_object_entity_destroy(store, &uploaded->standard.object);
    named_object_entity_destroy(store, &uploaded->wide_indices.object);
    named_object_entity_destroy(store, &uploaded->edge_indices.object);
    for (size_t i = 0; i < uploaded->links.count; i++)
        named_object_entity_destroy(store, &uploaded->links.items[i].array.object);
    for (size_t i = 0; i < uploaded->spans.count; i++) {
        SpanUsePo *use = &uploaded->spans.items[i];
        if (--*vbo_manager_repo_users(store, use->buffer) > 0)
            continue;
        mutable_hash_map_remove(&manager->buffers, store_allocator(store), &use->span, sizeof use->span);
        named_object_entity_destroy(store, &use->buffer.object);
    }
    free_lists(store, uploaded);
    mutable_sparse_map_remove(&manager->geometries, id_slot(uploaded->id));
}

static void upload_changes(Store *store, const UploadedGeometryPo *uploaded, const SpanUsePo *use)
{
    const Attribute stored = {.blob = (Blob *)use->span.blob};
    for (VertexRange changed = {0};
         geometry_entity_next_change(store, uploaded->id, &stored, uploaded->revision, &changed);) {
        /* A span may begin a little before its first vertex, and ends with its last one's last value. */
        const size_t start = (size_t)changed.first * use->stride;
        const size_t most = (size_t)changed.count * use->stride + GPU_VERTEX_ALIGNMENT - 1;
        if (use->span.value_size)
            write_repacked(store, use->span, use->buffer, changed.first, changed.count);
        else if (use->stride && changed.count)
            buffer_entity_write(store, use->buffer, start, bytes_of(use->span) + start,
                                MIN(most, use->span.size - start));
    }
}

static bool has_stale_indices(const UploadedGeometryPo *uploaded, const Geometry *geometry)
{
    return (uploaded->wide_indices.object || uploaded->edge_indices.object) &&
           !vertex_ranges_equal(uploaded->derived_range, geometry_draw_range(geometry));
}

static void follow(Store *store, UploadedGeometryPo *uploaded)
{
    const Resource *resource = resource_entity_find(store, uploaded->id);
    if (resource && resource->revision == uploaded->revision)
        return;
    const Geometry *geometry = resource ? blob_data(resource->value) : NULL;
    if (!geometry || layout_of(geometry) != uploaded->layout || has_stale_indices(uploaded, geometry)) {
        drop(store, uploaded);
        return;
    }
    for (size_t i = 0; i < uploaded->spans.count; i++)
        upload_changes(store, uploaded, &uploaded->spans.items[i]);
    uploaded->revision = resource->revision;
}

void vbo_entity_follow_geometries(Store *store)
{
    VboManagerPo *manager = vbo_manager_repo_get(store);
    for (uint32_t slot = 0; resource_entity_next_changed(store, manager->epoch, &slot);)
        if (vbo_manager_repo_geometry(store, slot))
            follow(store, vbo_manager_repo_geometry(store, slot));
    manager->epoch = resource_entity_epoch(store);
}

static bool is_link_for(const Store *store, const ProgramLinkPo *link, ArrayKey key)
{
    return link->edges == key.edges && id_equal(link->program, named_object_entity_id(store, key.program.object));
}

static bool is_stale(const Store *store, const ProgramLinkPo *link)
{
    return !id_is_none(link->program) && !named_object_entity_find(store, link->program);
}

GpuVertexArray vbo_entity_find_array(const Store *store, Id geometry, ArrayKey key)
{
    const UploadedGeometryPo *uploaded = vbo_manager_repo_geometry(store, id_slot(geometry));
    if (uploaded && !key.program.object && !key.edges)
        return uploaded->standard;
    for (size_t i = 0; uploaded && i < uploaded->links.count; i++)
        if (is_link_for(store, &uploaded->links.items[i], key))
            return uploaded->links.items[i].array;
    return (GpuVertexArray){0};
}

/* Where a new vertex array is to be kept. The link of a program that has gone is used again. */
static GpuVertexArray *place_for(Store *store, UploadedGeometryPo *uploaded, ArrayKey key)
{
    if (!key.program.object && !key.edges)
        return &uploaded->standard;
    size_t i = 0;
    while (i < uploaded->links.count && !is_link_for(store, &uploaded->links.items[i], key) &&
           !is_stale(store, &uploaded->links.items[i]))
        i++;
    if (i == uploaded->links.count &&
        ARRAY_PUSH(store_allocator(store), &uploaded->links, (ProgramLinkPo){0}) != RESULT_OK)
        return NULL;
    ProgramLinkPo *link = &uploaded->links.items[i];
    named_object_entity_destroy(store, &link->array.object);
    link->program = named_object_entity_id(store, key.program.object);
    link->edges = key.edges;
    return &link->array;
}

static Result derive_indices(Store *store, Id id, const Geometry *geometry, bool edges, GpuBuffer *buffer)
{
    char name[LABEL_BYTES];
    label(store, id, edges ? "edges" : "indices", name);
    const uint64_t count = indices_value_count(geometry, edges);
    if (count > INT32_MAX)
        return FAIL(store, RESULT_LIMIT, "'%s' would be more indices than GL can draw at once: split the geometry",
                    name);
    uint32_t *indices = allocator_allocate(store_allocator(store), (size_t)count + 1, sizeof *indices);
    TRY(result_of_allocation(indices));
    indices_value_write(geometry, edges, indices);
    const Result result = buffer_entity_create_indices(
        store, &(GpuBufferDesc){name, indices, .size = (size_t)count * sizeof *indices}, buffer);
    allocator_free(store_allocator(store), indices);
    return result;
}

static Result use_indices(Store *store, UploadedGeometryPo *uploaded, const Geometry *geometry, bool edges,
                          GpuBuffer *buffer)
{
    if (indices_value_are_derived(geometry, edges)) {
        GpuBuffer *derived = edges ? &uploaded->edge_indices : &uploaded->wide_indices;
        if (!derived->object)
            TRY(derive_indices(store, uploaded->id, geometry, edges, derived));
        uploaded->derived_range = geometry_draw_range(geometry);
        *buffer = *derived;
        return RESULT_OK;
    }
    const Indices *indices = &geometry->indices;
    SpanUsePo use = {.span = {indices->blob, indices->offset, (size_t)indices->count * indices->type, .of_indices = 1}};
    if (indices->type != INDEX_NONE)
        TRY(use_span(store, uploaded, "indices", &use));
    *buffer = use.buffer;
    return RESULT_OK;
}

Result vbo_entity_create_array(Store *store, Id geometry, ArrayKey key, const AttributeFeed *feeds, size_t count,
                               GpuVertexArray *array)
{
    const Geometry *record = geometry_entity_at(store, id_slot(geometry));
    UploadedGeometryPo *uploaded = vbo_manager_repo_put_geometry(store, id_slot(geometry));
    TRY(result_of_allocation(uploaded));
    uploaded->id = geometry;
    uploaded->revision = resource_entity_find(store, geometry)->revision;
    uploaded->layout = layout_of(record);

    GpuStream streams[GPU_ATTRIBUTE_LIMIT];
    for (size_t i = 0; i < count; i++) {
        const Attribute *source = feeds[i].source;
        SpanUsePo use = use_of(record, source);
        TRY(use_span(store, uploaded, source->name.text, &use));
        streams[i] = (GpuStream){use.buffer, source->offset - use.span.offset, use.stride, &feeds[i].input, 1, false};
    }
    char name[LABEL_BYTES];
    label(store, geometry, "", name);
    GpuVertexArrayDesc desc = {name, streams, .stream_count = count};
    TRY(use_indices(store, uploaded, record, key.edges, &desc.indices));
    GpuVertexArray *place = place_for(store, uploaded, key);
    TRY(result_of_allocation(place));
    TRY(vertex_array_entity_create(store, &desc, place));
    *array = *place;
    return RESULT_OK;
}

void vbo_entity_shutdown(Store *store)
{
    VboManagerPo *manager = vbo_manager_repo_get(store);
    for (uint32_t slot = 0; mutable_sparse_map_seek(&manager->geometries, &slot); slot++)
        free_lists(store, vbo_manager_repo_geometry(store, slot));
    mutable_sparse_map_free(&manager->geometries, store_allocator(store));
    mutable_sparse_map_free(&manager->users, store_allocator(store));
    mutable_hash_map_free(&manager->buffers, store_allocator(store));
}
