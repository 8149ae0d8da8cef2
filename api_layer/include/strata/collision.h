/**
 * @file collision.h
 * Spheres and capsules against what is drawn: sweeps, overlaps, and a character's walk. None of this needs GL.
 *
 * They take the strata_pick_desc of picking.h, and share its BVHs. They meet surfaces as those are posed, and not
 * what is enclosed: a shape that is wholly inside a mesh touches nothing. Unlike a ray, they do not pass through the
 * holes of an alpha mask. Lines and points are as thick as the `tolerance`, and with none are absent.
 */
#ifndef STRATA_COLLISION_H
#define STRATA_COLLISION_H

#include <strata/picking.h>

#ifdef __cplusplus
extern "C" {
#endif

/** All that is within a radius of a line, in the world. */
typedef struct strata_capsule {
    strata_dvec3 from; /**< The centre of one round end. */
    strata_dvec3 to;   /**< That of the other. */
    double radius;     /**< Above 0. */
} strata_capsule;

/** Where a shape touches a primitive. With none, the distance is infinite and all else is zero. */
typedef struct strata_contact {
    bool found;               /**< Whether there is a contact. */
    strata_node node;         /**< Zero for a geometry alone. */
    strata_geometry geometry; /**< That of the part. */
    uint32_t part;            /**< Of the node's mesh. */
    uint32_t instance;        /**< Which GPU instance, or 0. */
    uint32_t primitive;       /**< As strata_geometry_get_primitive() numbers them. */
    double distance;          /**< How far a sweep went before it touched. 0 for an overlap. */
    double depth;             /**< How far the shape must go along `normal` to be clear of the primitive. */
    strata_dvec3 point;       /**< On the primitive. */
    strata_vec3 normal;       /**< Unit, from there toward the shape. At an edge it is no face's own. */
} strata_contact;

/** The first contact of a capsule that moves by `motion`, however far. What it only grazes does not count, nor what it
 * overlaps at the start and is leaving. */
STRATA_API strata_status strata_capsule_sweep(strata_engine *engine, const strata_pick_desc *desc,
                                              const strata_capsule *capsule, strata_dvec3 motion,
                                              strata_contact *contact);

/** Lists a capsule's deepest contact with each part of each instance that it overlaps. The deepest of all is first. */
STRATA_API strata_status strata_capsule_overlap(strata_engine *engine, const strata_pick_desc *desc,
                                                const strata_capsule *capsule, strata_contact *contacts,
                                                size_t capacity, size_t *count);

/** As strata_capsule_sweep(), for a sphere. */
STRATA_API strata_status strata_sphere_sweep(strata_engine *engine, const strata_pick_desc *desc, strata_dvec3 center,
                                             double radius, strata_dvec3 motion, strata_contact *contact);

/** As strata_capsule_overlap(), for a sphere. */
STRATA_API strata_status strata_sphere_overlap(strata_engine *engine, const strata_pick_desc *desc, strata_dvec3 center,
                                               double radius, strata_contact *contacts, size_t capacity, size_t *count);

/** One move of a character, whose body is an upright capsule. +Y is up. */
typedef struct strata_walk_desc {
    strata_dvec3 position;    /**< Of the body's lowest point, in the world. */
    strata_dvec3 motion;      /**< Where it wants to go from there, with its fall or jump. */
    double radius;            /**< 0: 0.3. */
    double height;            /**< At least twice the radius. 0: six times the radius. */
    double step_height;       /**< It steps up and down so far. 0: it takes no steps. */
    double max_slope_degrees; /**< It stands on and climbs up to this, and slides off the rest. Below 90. 0: 45. */
} strata_walk_desc;

/** Where a character got to. */
typedef struct strata_walk {
    strata_dvec3 position;   /**< Of the body's lowest point: a thousandth of the radius clear of the ground. */
    strata_contact ground;   /**< What it stands on. Not found while it jumps, falls or slides. */
    strata_contact obstacle; /**< The last wall or ceiling that was in its way, if any. */
} strata_walk;

/** Works out a character's move, and moves no node. The body is pushed out of what it overlaps, slides along walls,
 * and keeps to the ground unless `motion` rises. Give the character's own node as `ignored`. */
STRATA_API strata_status strata_capsule_walk(strata_engine *engine, const strata_pick_desc *desc,
                                             const strata_walk_desc *walk, strata_walk *result);

#ifdef __cplusplus
}
#endif

#endif
