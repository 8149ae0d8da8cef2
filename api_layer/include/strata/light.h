/**
 * @file light.h
 * Lights, in the units of glTF's KHR_lights_punctual. A light shines down its node's -Z. Scale changes neither
 * its range nor its strength, but a mirror turns that axis.
 *
 * For light from a panorama, and for exposure, see environment.h.
 */
#ifndef STRATA_LIGHT_H
#define STRATA_LIGHT_H

#include <strata/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The shape of a light. */
typedef enum strata_light_kind {
    STRATA_LIGHT_HEMISPHERIC, /**< Soft light from a sky at its node's +Y and a ground below. It casts no shadow. */
    STRATA_LIGHT_DIRECTIONAL, /**< Parallel rays, as from the sun. */
    STRATA_LIGHT_POINT,       /**< From a point, in all directions. */
    STRATA_LIGHT_SPOT         /**< From a point, in a cone. */
} strata_light_kind;

/** A light. Zeros are meaningful here, so start from strata_light_default(). */
typedef struct strata_light {
    strata_light_kind kind;    /**< Its shape. */
    strata_color color;        /**< Linear; a hemispheric light's sky. Alpha is ignored. */
    strata_color ground_color; /**< A hemispheric light's ground. */
    /** Lux for a directional light, candela for a point or spot. Hemispheric: at 1, white that faces the sky is white.
     */
    float intensity;
    float range;              /**< Where a point or spot light has faded to nothing, in metres. 0: nowhere. */
    float inner_cone_degrees; /**< A spot is at full strength up to this angle from its axis. */
    float outer_cone_degrees; /**< And dark beyond this one, which is at most 90. */
    bool no_shadows;          /**< It casts none, which is cheaper. */
    uint32_t layers;          /**< That it lights, as bits. 0: all. What it does not light still casts its shadows. */
} strata_light;

/** A new light. Zeroed, it is a white hemispheric one. */
typedef struct strata_light_desc {
    const char *name;          /**< NULL: none. */
    strata_node parent;        /**< In the same scene. Zero: none. */
    strata_light_kind kind;    /**< Its shape. */
    strata_dvec3 position;     /**< Within the parent. */
    strata_vec3 direction;     /**< That the light travels in, within the parent. All zero: straight down. */
    strata_color color;        /**< All zero: white. */
    strata_color ground_color; /**< A hemispheric light's ground. */
    float intensity;           /**< As in strata_light. 0: 1. */
    float range;               /**< 0: unlimited. */
    float inner_cone_degrees;  /**< Of a spot. */
    float outer_cone_degrees;  /**< Of a spot. 0: 45. */
    bool no_shadows;           /**< It casts none, which is cheaper. */
    uint32_t layers;           /**< As in strata_light. */
} strata_light_desc;

/** A white light of intensity 1 and unlimited range, with a cone of 45 degrees, that casts shadows. */
STRATA_API strata_light strata_light_default(strata_light_kind kind);

/** Adds a light. `desc` may be NULL. A scene may have 16,384: one more fails with STRATA_ERROR_LIMIT. */
STRATA_API strata_node strata_scene_add_light(strata_engine *engine, strata_scene scene, const strata_light_desc *desc);

/** Gives a node a light, in place of any that it had. */
STRATA_API strata_status strata_node_set_light(strata_engine *engine, strata_node node, const strata_light *light);

/** Gives a node's light. @return An error if it has none. */
STRATA_API strata_status strata_node_get_light(strata_engine *engine, strata_node node, strata_light *light);

#ifdef __cplusplus
}
#endif

#endif
