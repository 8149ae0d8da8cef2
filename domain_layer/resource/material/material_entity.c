#include "domain_layer/resource/material/material_entity.h"

#include "domain_layer/repo/material_repo.h"

#include <string.h>

/* Sets an override's revisions apart from any resource's. */
#define OVERRIDE_REVISION (UINT64_C(1) << 63)

typedef struct {
    Block *value;
    ARRAY(Id) images;
} Packed;

static Result use_image(Store *store, Packed *packed, ImageReference reference)
{
    const Resource *image;
    if (!reference)
        return RESULT_OK;
    TRY(resource_entity_resolve(store, material_value_image(reference), ID_IMAGE, &image));
    return ARRAY_PUSH(store_allocator(store), &packed->images, image->id);
}

static Result pack(Store *store, const MaterialRecord *material, const UniformRecord *uniform, Packed *packed)
{
    packed->value = material_value_pack(store_allocator(store), material, uniform);
    TRY(result_of_allocation(packed->value));
    const MaterialRecord *record = block_data(packed->value);
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        TRY(use_image(store, packed, record->textures[slot].image));
    for (uint32_t i = 0; record->glsl && i < record->glsl->uniform_count; i++)
        TRY(use_image(store, packed, record->glsl->uniforms[i].image));
    return RESULT_OK;
}

static void release_packed(Store *store, Packed *packed)
{
    block_release(packed->value);
    ARRAY_FREE(store_allocator(store), &packed->images);
}

Result material_entity_create(Store *store, const char *name, Block *extras, const MaterialRecord *material, Id *id)
{
    Packed packed = {0};
    Result result = pack(store, material, NULL, &packed);
    if (result == RESULT_OK)
        result = resource_entity_create(
            store, &(ResourceDesc){ID_MATERIAL, name, extras, packed.value, packed.images.items, packed.images.count},
            id);
    release_packed(store, &packed);
    return result;
}

static Result replace(Store *store, Id id, const MaterialRecord *material, const UniformRecord *uniform)
{
    Packed packed = {0};
    Result result = pack(store, material, uniform, &packed);
    if (result == RESULT_OK)
        result = resource_entity_replace(store, id, packed.value, packed.images.items, packed.images.count);
    release_packed(store, &packed);
    return result;
}

Result material_entity_set(Store *store, Id id, const char *name, const MaterialRecord *material)
{
    if (!name || strcmp(name, block_text(resource_entity_find(store, id)->name)) == 0)
        return replace(store, id, material, NULL);
    Block *text = block_copy_text(store_allocator(store), name, strlen(name));
    TRY(result_of_allocation(text));
    Resource *row;
    Result result = replace(store, id, material, NULL);
    /* Replacing has unshared the row, so this edit cannot fail. */
    if (result == RESULT_OK && (result = resource_entity_edit(store, id, &row)) == RESULT_OK)
        block_assign(&row->name, text);
    block_release(text);
    return result;
}

/* The numbers of a uniform that has the same shape as `uniform`, or NULL. */
static void *numbers_to_overwrite(const GlslRecord *glsl, const UniformRecord *uniform)
{
    for (const UniformRecord *old = glsl->uniforms; old < glsl->uniforms + glsl->uniform_count; old++)
        if (old->kind == uniform->kind && old->count == uniform->count && strcmp(old->name, uniform->name) == 0)
            return old->floats ? (void *)old->floats : (void *)old->ints;
    return NULL;
}

Result material_entity_set_uniform(Store *store, Id id, const UniformRecord *uniform)
{
    Resource *row;
    TRY(resource_entity_edit(store, id, &row));
    const MaterialRecord *material = block_data(row->value);
    /* A uniform that is set every frame is written in place, unless a snapshot has the old value. */
    void *numbers = block_is_shared(row->value) ? NULL : numbers_to_overwrite(material->glsl, uniform);
    if (!numbers)
        return replace(store, id, material, uniform);
    memcpy(numbers, uniform->floats ? (const void *)uniform->floats : uniform->ints, uniform->count * sizeof(float));
    return RESULT_OK;
}

const MaterialRecord *material_entity_authored(Store *store, Id id)
{
    if (!id_is_none(id))
        return block_data(resource_entity_at(store, id_slot(id))->value);
    MaterialPo *materials = material_repo_get(store);
    if (!materials->has_default)
        materials->default_material = material_record_default();
    materials->has_default = true;
    return &materials->default_material;
}

/* NULL if the material has no override. */
static const MaterialOverridePo *fresh_override(Store *store, Id id)
{
    MaterialOverridePo *over = material_repo_override(store, id);
    if (!over)
        return NULL;
    const Resource *resource = resource_entity_at(store, id_slot(id));
    if (over->authored_revision == resource->revision)
        return over;
    over->current = *(const MaterialRecord *)block_data(resource->value);
    for (size_t word = 0; word < MATERIAL_WORDS; word++)
        if (over->overridden[word])
            memcpy((char *)&over->current + word * sizeof(float), &over->values[word], sizeof(float));
    material_value_clamp(&over->current);
    over->authored_revision = resource->revision;
    over->revision = OVERRIDE_REVISION | material_entity_epoch(store);
    return over;
}

const MaterialRecord *material_entity_current(Store *store, Id id)
{
    const MaterialOverridePo *over = fresh_override(store, id);
    return over ? &over->current : material_entity_authored(store, id);
}

uint64_t material_entity_revision(Store *store, Id id)
{
    const MaterialOverridePo *over = fresh_override(store, id);
    if (over)
        return over->revision;
    return id_is_none(id) ? 0 : resource_entity_at(store, id_slot(id))->revision;
}

uint64_t material_entity_epoch(const Store *store)
{
    return resource_entity_epoch(store) + material_repo_get(store)->override_changes;
}

static void note_change(Store *store, MaterialOverridePo *over)
{
    over->authored_revision = 0;
    material_repo_get(store)->override_changes++;
}

Result material_entity_override(Store *store, Id id, uint32_t offset, const float *values, uint32_t count)
{
    MaterialOverridePo *over = material_repo_put_override(store, id);
    TRY(result_of_allocation(over));
    for (size_t i = 0, word = offset / sizeof(float); i < count; i++, word++) {
        if (over->overridden[word] && over->values[word] == values[i])
            continue;
        over->overridden_count += !over->overridden[word];
        over->overridden[word] = true;
        over->values[word] = values[i];
        note_change(store, over);
    }
    return RESULT_OK;
}

void material_entity_drop_override(Store *store, Id id, uint32_t offset, uint32_t count)
{
    MaterialOverridePo *over = material_repo_override(store, id);
    if (!over)
        return;
    for (size_t i = 0, word = offset / sizeof(float); i < count; i++, word++) {
        over->overridden_count -= over->overridden[word];
        over->overridden[word] = false;
    }
    note_change(store, over);
    if (!over->overridden_count)
        mutable_sparse_map_remove(&material_repo_get(store)->overrides, id_slot(id));
}

void material_entity_shutdown(Store *store)
{
    mutable_sparse_map_free(&material_repo_get(store)->overrides, store_allocator(store));
}
