/**
 * @file splat.h
 * Gaussian splats: a scan as a cloud of soft, coloured ellipsoids. Making and reading one needs no canvas.
 *
 * A cloud is a geometry, so give it to a node as a part of its mesh; loading a file of splats does that. It ignores its
 * part's material. Its colours are shown as they are, with no light, exposure or tone map, and it casts no shadow. Once
 * made it cannot be changed.
 *
 * Where one splat alone is at least a quarter opaque, it is a surface: rays hit it, with its number as the hit's
 * `primitive`, and it is in the depth and id passes.
 */
#ifndef STRATA_SPLAT_H
#define STRATA_SPLAT_H

#include <strata/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One 3D Gaussian. All but its position is kept to about one part in a thousand. */
typedef struct strata_splat {
    strata_vec3 position; /**< Of its centre. */
    strata_vec3 scale;    /**< Its standard deviation along each of its own axes, in metres. */
    strata_quat rotation; /**< Turns those axes. */
    strata_color color;   /**< sRGB, from -2 to 6 before its harmonics are added. Alpha is the opacity at its centre. */
} strata_splat;

/** A cloud to make. All of it is copied. */
typedef struct strata_splats_desc {
    const char *name;           /**< Or NULL. */
    const strata_splat *splats; /**< In any order. */
    size_t count;               /**< From 1 to 2^28. */
    uint32_t degree;            /**< Of the spherical harmonics by which colours follow the view, from 0 to 3. */
    /** For each splat in turn, 0, 9, 24 or 45 numbers from -8 to 8, by the degree: the red, green and blue of each
     * coefficient from degree 1 up, in the order of KHR_gaussian_splatting. */
    const float *harmonics;
} strata_splats_desc;

/** What a geometry has of splats. All zero if it is no cloud. */
typedef struct strata_splats_info {
    size_t count;    /**< Of its splats. */
    uint32_t degree; /**< Of their harmonics. */
    bool linear;     /**< Their colours are linear and not sRGB, as a glTF file may have them. */
} strata_splats_info;

/** Makes a cloud. Release it with strata_geometry_release().
 * @return An invalid id if a number is not finite or out of its range, or memory runs out.
 */
STRATA_API strata_geometry strata_geometry_create_splats(strata_engine *engine, const strata_splats_desc *desc);

/** Tells whether a geometry is a cloud, and of what. */
STRATA_API strata_status strata_geometry_get_splats_info(strata_engine *engine, strata_geometry geometry,
                                                         strata_splats_info *info);

/** Reads `count` splats from number `first` on and, unless `harmonics` is NULL, theirs as strata_splats_desc has them.
 * @return An error if the geometry is no cloud, or the range runs past its end.
 */
STRATA_API strata_status strata_geometry_read_splats(strata_engine *engine, strata_geometry geometry, size_t first,
                                                     size_t count, strata_splat *splats, float *harmonics);

#ifdef __cplusplus
}
#endif

#endif
