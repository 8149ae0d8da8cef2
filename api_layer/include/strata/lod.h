/**
 * @file lod.h
 * Levels of detail (LODs): fewer triangles for a geometry that is small on screen.
 *
 * A level is another list of triangles over the same vertices, so it follows skins, morphs and edits. Each view, and
 * each shadow map, chooses one for each instance, and each level in use is one draw. Picking and measuring use full
 * detail.
 */
#ifndef STRATA_LOD_H
#define STRATA_LOD_H

#include <strata/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most levels that a geometry has, besides its own triangles. */
enum { STRATA_MAX_LODS = 8 };

/** One level. A geometry's size on screen is that of its box's diagonal, at the nearest point of the sphere on it. */
typedef struct strata_lod {
    float below_pixels;      /**< It is drawn where that size is less, unless a later level is. Above 0. */
    const uint32_t *indices; /**< Three of the geometry's vertices for each triangle. */
    size_t index_count;      /**< A multiple of 3. With 0, what is this small is not drawn. */
} strata_lod;

/**
 * Gives a geometry levels that meshoptimizer makes, each with about half the triangles of the last. Each is drawn where
 * its surface strays by less than `error_pixels`, for which 0 is 1. A geometry that cannot be simplified gets none.
 * Fails with STRATA_ERROR_INVALID_STATE for lines, points or a partial draw range, and STRATA_ERROR_UNSUPPORTED without
 * meshoptimizer.
 */
STRATA_API strata_status strata_geometry_generate_lods(strata_engine *engine, strata_geometry geometry,
                                                       float error_pixels);

/** The same for every geometry of triangles that a node or its descendants draw, such as an imported model's. */
STRATA_API strata_status strata_node_generate_lods(strata_engine *engine, strata_node node, float error_pixels);

/** Gives a geometry a copy of your own levels, finest first, in place of any that it had. A `count` of 0 leaves none.
 */
STRATA_API strata_status strata_geometry_set_lods(strata_engine *engine, strata_geometry geometry,
                                                  const strata_lod *lods, size_t count);

/** Lists a geometry's levels. Their indices last until the geometry changes or goes. */
STRATA_API strata_status strata_geometry_list_lods(strata_engine *engine, strata_geometry geometry, strata_lod *lods,
                                                   size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
