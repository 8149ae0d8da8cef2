/* The way to the director's record. */
#pragma once

#include "infrastructure_layer/data/director_po.h"
#include "infrastructure_layer/data/store.h"

static inline DirectorPo *director_repo_get(const Store *store)
{
    return store->director;
}
