/* The way to the record of the GL context's own state. */
#pragma once

#include "infrastructure_layer/data/context_po.h"
#include "infrastructure_layer/data/store.h"

static inline ContextPo *context_repo_get(const Store *store)
{
    return store->context;
}
