#include "domain_layer/resource/geometry/lod_value.h"

static const uint32_t FNV_START = 2166136261U;

/* FNV-1a, a word at a time. Files hold it, so it may not follow a library's version. */
static uint32_t checksum_after(uint32_t before, uint32_t word)
{
    return (before ^ word) * 16777619U;
}

static uint32_t checksum_of_elements(const Geometry *geometry)
{
    uint32_t checksum = FNV_START;
    for (uint32_t element = 0, count = geometry_element_count(geometry); element < count; element++)
        checksum = checksum_after(checksum, geometry_element_vertex(geometry, element));
    return checksum;
}

const char *lod_value_fault(const Geometry *geometry, const Lod *lods, size_t count)
{
    size_t total = 0;
    for (const Lod *lod = lods; lod < lods + count; lod++) {
        if (!(lod->below_pixels > 0) || (lod > lods && lod->below_pixels > lod[-1].below_pixels))
            return "each level's below_pixels must be above 0, and no more than the last one's";
        if (lod->index_count % 3 || (lod->index_count && !lod->indices))
            return "each level needs three indices for each triangle";
        if (lod->index_count > (size_t)INT32_MAX / 4 - total)
            return "the levels may have 2^29 indices in all";
        total += lod->index_count;
        for (size_t i = 0; i < lod->index_count; i++)
            if (lod->indices[i] >= geometry->vertex_count)
                return "each index of a level must be below the geometry's vertex count";
    }
    return NULL;
}

Blob *lod_value_pack(const Allocator *allocator, const Geometry *geometry, const Lod *lods, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += lods[i].index_count;
    Blob *blob = blob_create(allocator, sizeof(Lods) + total * sizeof(uint32_t));
    if (!blob)
        return NULL;
    Lods *packed = blob_edit(blob);
    *packed = (Lods){(uint32_t)count, checksum_of_elements(geometry), .checksum = FNV_START};
    uint32_t end = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < lods[i].index_count; k++) {
            packed->indices[end++] = lods[i].indices[k];
            packed->checksum = checksum_after(packed->checksum, lods[i].indices[k]);
        }
        packed->lods[i].below_pixels = lods[i].below_pixels;
        packed->lods[i].end = end;
    }
    return blob;
}

bool lod_value_are_for(const Blob *blob, const Geometry *geometry)
{
    const Lods *packed = blob_data(blob);
    if (blob->size < sizeof *packed || packed->count - 1 >= LOD_LIMIT || topology_corner_count(geometry->topology) != 3)
        return false;
    Lod lods[LOD_LIMIT];
    for (uint32_t i = 0; i < packed->count; i++) {
        const uint32_t end = packed->lods[i].end;
        if (end < lods_start(packed, i) || end > (blob->size - sizeof *packed) / sizeof(uint32_t))
            return false;
        lods[i] = lods_at(packed, i);
    }
    return !lod_value_fault(geometry, lods, packed->count) && packed->made_for == checksum_of_elements(geometry);
}
