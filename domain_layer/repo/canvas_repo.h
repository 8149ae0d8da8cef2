/* The way to the canvas context's record. */
#pragma once

#include "infrastructure_layer/data/canvas_po.h"
#include "infrastructure_layer/data/store.h"

static inline CanvasPo *canvas_repo_get(const Store *store)
{
    return store->canvas;
}
