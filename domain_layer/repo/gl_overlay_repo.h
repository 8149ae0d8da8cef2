/* The way to the record of the overlay's GL objects. */
#pragma once

#include "infrastructure_layer/data/overlay_gl_po.h"
#include "infrastructure_layer/data/store.h"

static inline OverlayGlPo *gl_overlay_repo_get(const Store *store)
{
    return store->overlay_gl;
}
