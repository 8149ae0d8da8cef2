#include "domain_layer/asset/import/asset_service.h"

#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/image/image_entity.h"
#include "domain_layer/resource/material/material_entity.h"
#include "domain_layer/resource/mesh/mesh_entity.h"
#include "domain_layer/scene/animation/clip_set_value.h"

#include <string.h>

typedef struct {
    Store *store;
    const Allocator *allocator;
    const Document *document;
    AssetRecord *asset;
    /* For the resource that is being made, which takes references of its own. */
    Block *extras, *weights;
    ARRAY(MeshPart) parts;
    ARRAY(MeshMapping) mappings;
} Making;

static void release_asset(Block *block)
{
    const AssetRecord *asset = block_data(block);
    block_release(asset->document);
    block_release(asset->clips);
    block_release(asset->variant_names);
}

static Block *create_record(const Allocator *allocator, Block *document_block)
{
    const Document *document = block_data(document_block);
    const size_t count =
        (size_t)document->image_count + document->geometry_count + document->material_count + document->mesh_count;
    Block *block = block_create_record(allocator, sizeof(AssetRecord) + count * sizeof(Id), release_asset);
    if (!block)
        return NULL;
    AssetRecord *asset = block_edit(block);
    asset->document = block_retain(document_block);
    asset->resource_count = count;
    asset->images = asset->resources;
    asset->geometries = asset->images + document->image_count;
    asset->materials = asset->geometries + document->geometry_count;
    asset->meshes = asset->materials + document->material_count;
    return block;
}

/* Makes `*holder` hold a copy of the bytes, or nothing if they are NULL. */
static Result stage(const Making *making, Block **holder, const void *bytes, size_t size)
{
    block_release(*holder);
    *holder = bytes ? block_copy(making->allocator, bytes, size) : NULL;
    return bytes ? result_of_allocation(*holder) : RESULT_OK;
}

static Result stage_extras(Making *making, const DocumentLabel *label)
{
    return stage(making, &making->extras, label->extras, label->extras ? strlen(label->extras) + 1 : 0);
}

static Result make_image(Making *making, size_t index)
{
    const DocumentImage *image = &making->document->images[index];
    if (!id_is_none(making->asset->images[index]))
        return RESULT_OK;
    TRY(stage_extras(making, &image->label));
    const char *name = image->label.name ? image->label.name : image->source;
    return image_entity_create(making->store, name, making->extras, &image->image, &making->asset->images[index]);
}

static Result make_material(Making *making, uint32_t index)
{
    const DocumentMaterial *source = &making->document->materials[index];
    MaterialRecord material = source->material;
    for (TextureRecord *texture = material.textures; texture < material.textures + TEXTURE_SLOT_COUNT; texture++)
        if (texture->image) {
            TRY(make_image(making, texture->image - 1));
            texture->image = making->asset->images[texture->image - 1].bits;
        }
    TRY(stage_extras(making, &source->label));
    return material_entity_create(making->store, source->label.name, making->extras, &material,
                                  &making->asset->materials[index]);
}

/* The entity writes bounds into its record, and other engines may be reading the document's: so it gets its own. */
static Result make_geometry(Making *making, uint32_t index, const char *name)
{
    if (!id_is_none(making->asset->geometries[index]))
        return RESULT_OK;
    Block *record = geometry_record_copy(making->allocator, block_data(making->document->geometries[index]), 0);
    TRY(result_of_allocation(record));
    const Result result = geometry_entity_create(making->store, name, NULL, record, &making->asset->geometries[index]);
    block_release(record);
    return result;
}

static Result stage_part(Making *making, const DocumentMesh *mesh, uint32_t index)
{
    const DocumentPart *part = &mesh->parts[index];
    const Id *materials = making->asset->materials;
    TRY(make_geometry(making, part->geometry, mesh->label.name));
    for (const DocumentVariantChoice *choice = part->choices; choice < part->choices + part->choice_count; choice++)
        TRY(ARRAY_PUSH(making->allocator, &making->mappings,
                       (MeshMapping){choice->variant + 1, index, materials[choice->material]}));
    const Id material = part->material == DOCUMENT_NONE ? (Id){0} : materials[part->material];
    return ARRAY_PUSH(making->allocator, &making->parts,
                      (MeshPart){making->asset->geometries[part->geometry], material});
}

static Result make_mesh(Making *making, uint32_t index)
{
    const DocumentMesh *mesh = &making->document->meshes[index];
    if (!mesh->part_count)
        return RESULT_OK;
    making->parts.count = making->mappings.count = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++)
        TRY(stage_part(making, mesh, i));
    TRY(stage_extras(making, &mesh->label));
    TRY(stage(making, &making->weights, mesh->weights, mesh->weight_count * sizeof(float)));
    const MeshDesc desc = {.name = mesh->label.name,
                           .extras = making->extras,
                           .parts = making->parts.items,
                           .part_count = mesh->part_count,
                           .weights = making->weights,
                           .variant_names = making->asset->variant_names,
                           .mappings = making->mappings.items,
                           .mapping_count = making->mappings.count};
    return mesh_entity_create(making->store, &desc, &making->asset->meshes[index]);
}

static Result join_variant_names(Making *making)
{
    const Document *document = making->document;
    size_t size = 0;
    for (uint32_t i = 0; i < document->variant_count; i++)
        size += strlen(document_value_variant_name(document, i)) + 1;
    if (!size)
        return RESULT_OK;
    making->asset->variant_names = block_create(making->allocator, size);
    TRY(result_of_allocation(making->asset->variant_names));
    char *next = block_edit(making->asset->variant_names);
    for (uint32_t i = 0; i < document->variant_count; i++)
        next = stpcpy(next, document_value_variant_name(document, i)) + 1;
    return RESULT_OK;
}

static Result make_all(Making *making, Block *record, Id *id)
{
    const Document *document = making->document;
    AssetRecord *asset = making->asset;
    for (uint32_t i = 0; i < document->material_count; i++)
        TRY(make_material(making, i));
    TRY(join_variant_names(making));
    for (uint32_t i = 0; i < document->mesh_count; i++)
        TRY(make_mesh(making, i));
    if (document->clip_count)
        TRY(clip_set_value_create(making->allocator, document->clips, document->clip_count, &asset->clips));
    TRY(stage_extras(making, &document->label));
    const ResourceDesc desc = {ID_ASSET, document->label.name, making->extras,
                               record,   asset->resources,     asset->resource_count};
    return resource_entity_create(making->store, &desc, id);
}

/* From here on only the asset, if there is one, keeps what was made. */
static void finish(Making *making)
{
    for (size_t i = 0; i < making->asset->resource_count; i++) {
        const Id made = making->asset->resources[i];
        if (!id_is_none(made))
            resource_entity_release(making->store, made, id_kind(made));
    }
    block_release(making->extras);
    block_release(making->weights);
    ARRAY_FREE(making->allocator, &making->parts);
    ARRAY_FREE(making->allocator, &making->mappings);
}

Result asset_service_create(Store *store, Block *document, Id *asset)
{
    Block *record = create_record(store_allocator(store), document);
    TRY(result_of_allocation(record));
    Making making = {.store = store,
                     .allocator = store_allocator(store),
                     .document = block_data(document),
                     .asset = block_edit(record)};
    const Result result = make_all(&making, record, asset);
    finish(&making);
    block_release(record);
    return result;
}
