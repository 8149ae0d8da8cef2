/* The way to the mesh context's record. */
#pragma once

#include "infrastructure_layer/data/mesh_po.h"
#include "infrastructure_layer/data/store.h"

static inline Id *mesh_repo_recent(const Store *store, uint64_t hash)
{
    return &store->mesh->recent[hash % RECENT_MESH_COUNT];
}
