/* The way to the shader context's record. */
#pragma once

#include "infrastructure_layer/data/shader_po.h"
#include "infrastructure_layer/data/store.h"

static inline ShaderPo *shader_repo_get(const Store *store)
{
    return store->shader;
}

static inline GlslBinding *shader_repo_binding(const Store *store, uint32_t slot)
{
    return mutable_sparse_map_get(&store->shader->materials, sizeof(GlslBinding), slot);
}

static inline GlslBinding *shader_repo_put_binding(Store *store, uint32_t slot)
{
    return mutable_sparse_map_put(&store->shader->materials, store_allocator(store), sizeof(GlslBinding), slot);
}
