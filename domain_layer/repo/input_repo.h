/* The way to the input context's record. */
#pragma once

#include "infrastructure_layer/data/input_po.h"
#include "infrastructure_layer/data/store.h"

static inline InputPo *input_repo_get(const Store *store)
{
    return store->input;
}
