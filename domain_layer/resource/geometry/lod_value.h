/* Discrete levels of detail (LOD): coarser lists of triangles over a geometry's own vertices. They are the content of
 * one Blob that never changes, and are saved as they lie. */
#pragma once

#include "domain_layer/resource/geometry/geometry_value.h"

enum { LOD_LIMIT = 8 };

typedef struct {
    uint32_t count;
    uint32_t made_for; /* a checksum of the geometry's own indices, which a tool that reorders vertices changes */
    uint32_t checksum; /* of the levels' indices, by which GL's copy is known to be stale */
    struct {
        float below_pixels;
        uint32_t end; /* of its indices, which begin where those of the last end */
    } lods[LOD_LIMIT];
    uint32_t indices[];
} Lods;

/* One level on its way in or out. */
typedef struct {
    float below_pixels;
    const uint32_t *indices;
    size_t index_count;
} Lod;

/* NULL if it has none. */
static inline const Lods *geometry_lods(const Geometry *geometry)
{
    return geometry->lods ? blob_data(geometry->lods) : NULL;
}

/* How many indices lie before those of a level, or with `count` how many there are. */
static inline uint32_t lods_start(const Lods *lods, uint32_t number)
{
    return number ? lods->lods[number - 1].end : 0;
}

static inline uint32_t geometry_lod_index_count(const Geometry *geometry)
{
    return geometry->lods ? lods_start(geometry_lods(geometry), geometry_lods(geometry)->count) : 0;
}

/* Levels stand for all of a geometry, so they have no use while a draw range leaves some of it out. */
static inline bool geometry_is_drawn_whole(const Geometry *geometry)
{
    return !geometry->undrawn_before && !geometry->undrawn_after;
}

static inline Lod lods_at(const Lods *lods, uint32_t number)
{
    const uint32_t start = lods_start(lods, number);
    return (Lod){lods->lods[number].below_pixels, lods->indices + start, lods->lods[number].end - start};
}

/* NULL if these suit the geometry; else the rule that they break. There are at most LOD_LIMIT. */
const char *lod_value_fault(const Geometry *geometry, const Lod *lods, size_t count);

/* Of levels that suit the geometry. NULL when memory runs out. */
Blob *lod_value_pack(const Allocator *allocator, const Geometry *geometry, const Lod *lods, size_t count);

/* Whether a file's bytes are whole levels, and this geometry's. */
bool lod_value_are_for(const Blob *blob, const Geometry *geometry);
