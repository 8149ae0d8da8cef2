/* The way to the capture context's record. */
#pragma once

#include "infrastructure_layer/data/capture_po.h"
#include "infrastructure_layer/data/store.h"

static inline CapturePo *capture_repo_get(const Store *store)
{
    return store->capture;
}
