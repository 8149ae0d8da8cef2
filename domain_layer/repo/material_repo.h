/* The way to the material context's record. */
#pragma once

#include "infrastructure_layer/data/material_po.h"
#include "infrastructure_layer/data/store.h"

static inline MaterialPo *material_repo_get(const Store *store)
{
    return store->material;
}

/* NULL if the material has none. */
static inline MaterialOverridePo *material_repo_override(const Store *store, Id id)
{
    MaterialOverridePo *over = mutable_sparse_map_get(&store->material->overrides, sizeof *over, id_slot(id));
    return over && id_equal(over->id, id) ? over : NULL;
}

/* NULL when memory runs out. */
static inline MaterialOverridePo *material_repo_put_override(Store *store, Id id)
{
    MaterialOverridePo *over =
        mutable_sparse_map_put(&store->material->overrides, store_allocator(store), sizeof *over, id_slot(id));
    if (over && !id_equal(over->id, id))
        *over = (MaterialOverridePo){.id = id};
    return over;
}
