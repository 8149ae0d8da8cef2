/* The way to the texture context's record. */
#pragma once

#include "infrastructure_layer/data/store.h"
#include "infrastructure_layer/data/texture_po.h"

static inline TexturePo *texture_repo_get(const Store *store)
{
    return store->texture;
}

static inline UploadedImagePo *texture_repo_image(const Store *store, uint32_t slot)
{
    return mutable_sparse_map_get(&store->texture->images, sizeof(UploadedImagePo), slot);
}

static inline UploadedImagePo *texture_repo_put_image(Store *store, uint32_t slot)
{
    return mutable_sparse_map_put(&store->texture->images, store_allocator(store), sizeof(UploadedImagePo), slot);
}
