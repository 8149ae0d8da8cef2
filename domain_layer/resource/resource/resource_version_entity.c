#include "domain_layer/resource/resource/resource_version_entity.h"

ImmutableSparseMap resource_version_entity_take(const Store *store)
{
    return immutable_sparse_map_share(&resource_repo_get(store)->rows);
}

void resource_version_entity_release(Store *store, ImmutableSparseMap *version)
{
    immutable_sparse_map_release(version, RESOURCE_ROW, store_allocator(store));
}

static void note_edit(uint32_t slot, const void *before, const void *after, void *context)
{
    const Resource *was = before, *is = after;
    (void)slot;
    if (was && is && id_equal(was->id, is->id))
        *(bool *)context = true;
}

typedef enum { STEP_RESERVE, STEP_WRITE } Step;

/* It calls itself only as deep as kinds nest: a mesh, its materials, their images. */
static Result restore_with_uses(Store *store, const ImmutableSparseMap *version, uint32_t slot, Step step)
{
    ImmutableSparseMap *rows = &resource_repo_get(store)->rows;
    const Resource *old = resource_repo_row(version, slot);
    if (old->revision != resource_repo_row(rows, slot)->revision)
        TRY(step == STEP_RESERVE ? immutable_sparse_map_reserve(rows, RESOURCE_ROW, store_allocator(store), slot)
                                 : immutable_sparse_map_set(rows, RESOURCE_ROW, store_allocator(store), slot, old));
    for (size_t i = 0; old->uses && i < old->uses->size / sizeof(ResourceUse); i++)
        TRY(restore_with_uses(store, version, id_slot(((const ResourceUse *)block_data(old->uses))[i].id), step));
    return RESULT_OK;
}

Result resource_version_entity_restore(Store *store, const ImmutableSparseMap *version,
                                       const ImmutableSparseMap *wanted)
{
    bool edited = false;
    immutable_sparse_map_compare(version, &resource_repo_get(store)->rows, RESOURCE_ROW, note_edit, &edited);
    if (!edited)
        return RESULT_OK;
    for (Step step = STEP_RESERVE; step <= STEP_WRITE; step++)
        for (uint32_t slot = 0; immutable_sparse_map_seek(wanted, &slot); slot++)
            TRY(restore_with_uses(store, version, slot, step));
    resource_repo_get(store)->epoch++;
    return RESULT_OK;
}
