/* What one view keeps in GL between frames: its uniform block, light grid, shadow atlas and backdrop. Each is compared
 * with what GL already has, so a still view uploads nothing. */
#pragma once

#include "domain_layer/gl/shading/shading_value.h"
#include "domain_layer/repo/shading_repo.h"

/* Makes the slot on first use, and begins a new round, in which materials are looked at again. */
Result shaded_view_entity_begin(Store *store, uint32_t slot, ShadedView **view);

static inline ShadedView *shaded_view_entity_get(const Store *store, uint32_t slot)
{
    return shading_repo_view(store, slot);
}

/* Room for the work on one view, kept so that the next frame allocates nothing. */
static inline LightingScratch *shaded_view_entity_scratch(const Store *store)
{
    return &shading_repo_get(store)->scratch;
}

Result shaded_view_entity_set_block(Store *store, ShadedView *view, const ViewBlock *block);

/* The atlas counts as drawn for as long as its views and `casters` stay the same. */
Result shaded_view_entity_set_shadows(Store *store, ShadedView *view, const ShadowPlan *plan, ShadowCasters casters);

Result shaded_view_entity_prepare_backdrop(Store *store, ShadedView *view);
void shaded_view_entity_bind(Store *store, const ShadedView *view, ShadingOutput output);
