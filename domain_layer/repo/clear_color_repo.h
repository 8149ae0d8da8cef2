/* The way to the clear colour's record. */
#pragma once

#include "infrastructure_layer/data/clear_color_po.h"
#include "infrastructure_layer/data/store.h"

static inline ClearColorPo *clear_color_repo_get(const Store *store)
{
    return store->clear_color;
}
