/**
 * @file picking.h
 * Finding things in a scene, a subtree or a geometry: along a ray, within a region, or nearest to a place.
 * strata_pick_seen() picks by pointer. None of this needs GL.
 *
 * A ray hits what is drawn, as it is posed: visible nodes, each GPU instance, after morphs and skins. It passes
 * through the holes of an alpha mask, and where a blended surface is wholly clear; so it may have to decode an image,
 * and fails if that is damaged. It hits both faces of a triangle and its edges. None slips between two triangles that
 * share an edge, and one that passes through that edge hits once. A miss is no failure.
 *
 * The BVHs that make this fast are built on first use and refitted after changes. A geometry of 2^29 primitives or
 * more, or a node with that many instances times parts, fails with STRATA_ERROR_LIMIT.
 */
#ifndef STRATA_PICKING_H
#define STRATA_PICKING_H

#include <strata/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What rays are cast against. Set exactly one of `scene`, `node` and `geometry`. */
typedef struct strata_pick_desc {
    strata_scene scene;       /**< A whole scene. */
    strata_node node;         /**< A node and all below it. The ray is still in the world's space. */
    strata_geometry geometry; /**< A geometry alone, at rest, in its own space. */
    double max_distance;      /**< Hits beyond it do not count. 0: no limit. */
    double tolerance;         /**< Lines and points are hit within this distance of the ray. 0: they are never hit. */
    strata_node ignored;      /**< A node that, with all below it, is not hit: the shooter, or what is being dragged. */
    bool front_faces_only;    /**< Pass through triangles from behind. */
    uint32_t layers; /**< Only nodes in these count, as bits. 0: all. A pick through a camera also keeps to its. */
} strata_pick_desc;

/** Where a ray met a primitive. After a miss the distance is infinite and all else is zero. */
typedef struct strata_hit {
    bool found;               /**< Whether there was a hit. */
    bool front_face;          /**< Whether the ray came from the side that `normal` points to. */
    bool on_cap;              /**< On a section's cap, which has no `primitive`, `barycentrics` or `uv`. */
    strata_node node;         /**< Zero for a geometry alone. */
    strata_geometry geometry; /**< That of the part. */
    uint32_t part;            /**< Of the node's mesh. */
    uint32_t instance;        /**< Which GPU instance, or 0. */
    uint32_t primitive;       /**< As strata_geometry_get_primitive() numbers them. */
    double distance;          /**< From the ray's origin, whatever the length of its direction. */
    strata_dvec3 point;       /**< On the primitive. For a line, its point nearest to the ray. */
    strata_vec3 normal;       /**< Unit, out of the posed triangle's front. For lines and points, against the ray. */
    strata_vec3 barycentrics; /**< The weight of each of the primitive's corners. They sum to 1. */
    strata_vec2 uv;           /**< `a_uv0` at the point, or zero if there is none. */
} strata_hit;

/** A box, or the frustum behind a rectangle of a camera's picture. Set `box` or `camera`. Its boundary is inside. */
typedef struct strata_pick_region {
    strata_bounds box;  /**< In the world. */
    strata_node camera; /**< The frustum ends at its near and far planes. */
    strata_vec2 from;   /**< A corner of the rectangle, as strata_camera_get_ray() takes a point. */
    strata_vec2 to;     /**< The opposite corner. */
    strata_vec2 size;   /**< Of the picture. All zero: the canvas's. */
    bool enclosed;      /**< Only what is wholly inside counts. Otherwise all that touches it does. */
} strata_pick_region;

/** The nearest hit. */
STRATA_API strata_status strata_pick_nearest(strata_engine *engine, const strata_pick_desc *desc, const strata_ray *ray,
                                             strata_hit *hit);

/**
 * The nearest hit that a camera shows at a `point` of its picture. It casts the ray of strata_camera_get_ray(), which
 * explains `point` and `size`, and passes through what the near and far planes cut away and through the back of a face
 * whose material is not double-sided. Billboards are turned as that camera sees them.
 */
STRATA_API strata_status strata_pick_seen(strata_engine *engine, const strata_pick_desc *desc, strata_node camera,
                                          strata_vec2 point, strata_vec2 size, strata_hit *hit);

/** The first hit that is found, which may not be the nearest. It is the quickest test of a line of sight. */
STRATA_API strata_status strata_pick_any(strata_engine *engine, const strata_pick_desc *desc, const strata_ray *ray,
                                         strata_hit *hit);

/** Lists every hit, nearest first. */
STRATA_API strata_status strata_pick_all(strata_engine *engine, const strata_pick_desc *desc, const strata_ray *ray,
                                         strata_hit *items, size_t capacity, size_t *count);

/**
 * The nearest hit of each of `count` rays, found by all the engine's threads. `distances` and `hits` each have room for
 * `count`, or are NULL; distances alone are quicker. The distance of a miss is infinite.
 */
STRATA_API strata_status strata_pick_many(strata_engine *engine, const strata_pick_desc *desc, const strata_ray *rays,
                                          size_t count, double *distances, strata_hit *hits);

/**
 * Lists the nodes whose own meshes are in a region, by their triangles, lines and points and not by their bounds. What
 * lies behind other things counts too. Of `desc`, only what chooses nodes counts, here and in the next.
 * @return An error for a geometry alone.
 */
STRATA_API strata_status strata_pick_nodes(strata_engine *engine, const strata_pick_desc *desc,
                                           const strata_pick_region *region, strata_node *nodes, size_t capacity,
                                           size_t *count);

/** Lists the triangles, lines and points in a region, in no order. Each hit is at a point that is inside. */
STRATA_API strata_status strata_pick_primitives(strata_engine *engine, const strata_pick_desc *desc,
                                                const strata_pick_region *region, strata_hit *items, size_t capacity,
                                                size_t *count);

/**
 * The point of any triangle, line or point that is nearest to a place, and no farther than `max_distance`. The hit's
 * distance, and the side that `front_face` tells, are from that place. Alpha and `tolerance` do not count.
 */
STRATA_API strata_status strata_pick_closest_point(strata_engine *engine, const strata_pick_desc *desc,
                                                   strata_dvec3 place, strata_hit *hit);

/**
 * As strata_pick_seen(), but it snaps, for measuring: to the vertex, or the point of a cloud, that is seen nearest to
 * `point`, if one is within `radius` of it on the picture and no surface hides it. One of `barycentrics` is then 1.
 */
STRATA_API strata_status strata_pick_snapped(strata_engine *engine, const strata_pick_desc *desc, strata_node camera,
                                             strata_vec2 point, strata_vec2 size, float radius, strata_hit *hit);

/** Builds now every BVH that a ray could need, so that the first pick is as quick as the rest. */
STRATA_API strata_status strata_pick_prepare(strata_engine *engine, const strata_pick_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
