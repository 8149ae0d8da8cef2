/* The calls of picking.h that cast no ray of the user's. */
#include <strata/picking.h>

#include "api_layer/library/api_pick.h"
#include "api_layer/library/api_picture_size.h"
#include "application_layer/scene/proximity_app_service.h"

static bool is_point(strata_vec2 point)
{
    return isfinite(point.x) && isfinite(point.y);
}

/* The rule that the region breaks, or NULL. */
static const char *region_fault(const strata_pick_region *region)
{
    if (!region)
        return "the region must not be NULL";
    const Box box = box_from_api(&region->box);
    if (!dvec3_is_finite(box.min) || !dvec3_is_finite(box.max) || !is_point(region->from) || !is_point(region->to))
        return "the region's box and corners must be finite";
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)
        return "the box's min is above its max on some axis: swap them";
    if (region->camera.id && !(dvec3_is_zero(box.min) && dvec3_is_zero(box.max)))
        return "a region is a box or a camera's rectangle: leave the other zero";
    if (!region->camera.id && (region->from.x != 0 || region->from.y != 0 || region->to.x != 0 || region->to.y != 0))
        return "from and to are on a camera's picture: give the camera too";
    return is_size(region->size) ? NULL : SIZE_RULE;
}

static PicturePoint picture_point(strata_node camera, strata_vec2 point, strata_vec2 size)
{
    return (PicturePoint){API_ID(camera), point.x, point.y, size.x, size.y};
}

static RegionRequest region_from_api(const strata_pick_region *region)
{
    return (RegionRequest){box_from_api(&region->box), picture_point(region->camera, region->from, region->size),
                           region->to.x, region->to.y, region->enclosed};
}

strata_status strata_pick_nodes(strata_engine *engine, const strata_pick_desc *desc, const strata_pick_region *region,
                                strata_node *nodes, size_t capacity, size_t *count)
{
    API_REQUIRE(engine, !pick_desc_fault(desc), pick_desc_fault(desc));
    API_REQUIRE(engine, !region_fault(region), region_fault(region));
    API_REQUIRE_LIST(engine, nodes, capacity, count);
    const PickRequest request = pick_request_from_api(desc);
    const RegionRequest where = region_from_api(region);
    return API_RUN(
        engine, proximity_app_service_find_nodes(engine->store, &request, &where, API_ID_LIST(nodes, capacity, count)));
}

static void take_hit(void *hits, size_t number, const Hit *hit)
{
    ((strata_hit *)hits)[number] = hit_to_api(hit);
}

strata_status strata_pick_primitives(strata_engine *engine, const strata_pick_desc *desc,
                                     const strata_pick_region *region, strata_hit *items, size_t capacity,
                                     size_t *count)
{
    API_REQUIRE(engine, !pick_desc_fault(desc), pick_desc_fault(desc));
    API_REQUIRE(engine, !region_fault(region), region_fault(region));
    API_REQUIRE_LIST(engine, items, capacity, count);
    const PickRequest request = pick_request_from_api(desc);
    const RegionRequest where = region_from_api(region);
    return API_RUN(engine, proximity_app_service_find_primitives(engine->store, &request, &where,
                                                                 (HitSink){take_hit, items, capacity}, count));
}

strata_status strata_pick_closest_point(strata_engine *engine, const strata_pick_desc *desc, strata_dvec3 place,
                                        strata_hit *hit)
{
    API_REQUIRE(engine, !pick_desc_fault(desc), pick_desc_fault(desc));
    API_REQUIRE(engine, hit && dvec3_is_finite(dvec3_from_api(place)), "the place must be finite, and hit not NULL");
    const PickRequest request = pick_request_from_api(desc);
    Hit closest;
    API_TRY(engine, proximity_app_service_find_closest(engine->store, &request, dvec3_from_api(place), &closest));
    *hit = hit_to_api(&closest);
    return STRATA_OK;
}

strata_status strata_pick_snapped(strata_engine *engine, const strata_pick_desc *desc, strata_node camera,
                                  strata_vec2 point, strata_vec2 size, float radius, strata_hit *hit)
{
    API_REQUIRE(engine, !pick_desc_fault(desc), pick_desc_fault(desc));
    API_REQUIRE(engine, hit && is_point(point), "the point must be finite, and hit not NULL");
    API_REQUIRE(engine, is_size(size), SIZE_RULE);
    API_REQUIRE(engine, api_is_amount(radius), "the radius must be finite, and not negative");
    const PickRequest request = pick_request_from_api(desc);
    Hit vertex;
    API_TRY(engine, proximity_app_service_find_vertex(engine->store, &request, picture_point(camera, point, size),
                                                      radius, &vertex));
    if (vertex.distance == INFINITY)
        return strata_pick_seen(engine, desc, camera, point, size, hit);
    *hit = hit_to_api(&vertex);
    return STRATA_OK;
}
