/* What the entry points that take a strata_pick_desc share. */
#pragma once

#include <strata/picking.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "domain_layer/scene/picking/picking_value.h"

/* The rule that the description breaks, or NULL. */
static inline const char *pick_desc_fault(const strata_pick_desc *desc)
{
    if (!desc || (desc->scene.id != 0) + (desc->node.id != 0) + (desc->geometry.id != 0) != 1)
        return "the description must set exactly one of scene, node and geometry";
    if (!(desc->max_distance >= 0))
        return "max_distance must be a number, and not negative";
    return api_is_amount(desc->tolerance) ? NULL : "tolerance must be finite, and not negative";
}

static inline PickRequest pick_request_from_api(const strata_pick_desc *desc)
{
    const PickRules rules = {.max_distance = desc->max_distance > 0 ? desc->max_distance : INFINITY,
                             .tolerance = desc->tolerance,
                             .front_faces_only = desc->front_faces_only,
                             .layers = desc->layers};
    return (PickRequest){API_ID(desc->scene), API_ID(desc->node), API_ID(desc->geometry), API_ID(desc->ignored), rules};
}

static inline strata_hit hit_to_api(const Hit *hit)
{
    return (strata_hit){
        .found = hit->distance < INFINITY,
        .front_face = hit->front_face,
        .on_cap = hit->on_cap,
        .node = {hit->node.bits},
        .geometry = {hit->geometry.bits},
        .part = hit->part,
        .instance = hit->instance,
        .primitive = hit->primitive,
        .distance = hit->distance,
        .point = dvec3_to_api(hit->point),
        .normal = vec3_to_api(vec3_from_dvec3(hit->normal)),
        .barycentrics = {(float)hit->weights[0], (float)hit->weights[1], (float)hit->weights[2]},
        .uv = {(float)hit->uv[0], (float)hit->uv[1]},
    };
}
