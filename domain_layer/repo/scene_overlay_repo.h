/* The way to the record of what is queued to lie over the picture. */
#pragma once

#include "infrastructure_layer/data/overlay_po.h"
#include "infrastructure_layer/data/store.h"

static inline OverlayPo *scene_overlay_repo_get(const Store *store)
{
    return store->overlay;
}
