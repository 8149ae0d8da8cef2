#include "domain_layer/asset/import/asset_service.h"

#include "domain_layer/asset/import/saved_resources.h"
#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/image/image_entity.h"
#include "domain_layer/resource/material/material_entity.h"
#include "domain_layer/resource/mesh/mesh_entity.h"
#include "domain_layer/resource/mesh/variant_names_value.h"
#include "domain_layer/scene/animation/clip_set_value.h"

#include <string.h>

typedef struct {
    Store *store;
    const Allocator *allocator;
    const Document *document;
    const char *const *shader_names;
    Asset *asset;
    /* For the resource that is being made, which takes references of its own. */
    Blob *extras, *weights;
    ARRAY(MeshPart) parts;
    ARRAY(MeshMapping) mappings;
    ARRAY(Uniform) uniforms;
} Making;

static size_t saved_block_count(const Document *document)
{
    return document->saved ? (size_t)document->saved->model_count + document->clip_count : 0;
}

static void release_asset(Blob *blob)
{
    const Asset *asset = blob_data(blob);
    for (size_t i = 0; i < saved_block_count(asset_value_document(asset)); i++)
        blob_release(asset->model_variant_names[i]);
    blob_release(asset->document);
    blob_release(asset->clips);
    blob_release(asset->variant_names);
}

static Blob *create_record(const Allocator *allocator, Blob *document_blob)
{
    const Document *document = blob_data(document_blob);
    const SavedScene *saved = document->saved;
    const size_t count = (size_t)document->image_count + document->geometry_count + document->material_count +
                         document->mesh_count + (saved ? saved->font_count + 1 : 0);
    Blob *blob = blob_create_record(
        allocator, sizeof(Asset) + count * sizeof(Id) + saved_block_count(document) * sizeof(Blob *), release_asset);
    if (!blob)
        return NULL;
    Asset *asset = blob_edit(blob);
    asset->document = blob_retain(document_blob);
    asset->resource_count = count;
    asset->images = asset->resources;
    asset->geometries = asset->images + document->image_count;
    asset->materials = asset->geometries + document->geometry_count;
    asset->meshes = asset->materials + document->material_count;
    if (saved) {
        asset->fonts = asset->meshes + document->mesh_count;
        asset->environment = asset->fonts + saved->font_count;
        asset->model_variant_names = (void *)(asset->resources + count);
        asset->root_clips = asset->model_variant_names + saved->model_count;
    }
    return blob;
}

static void release_origin(Blob *blob)
{
    blob_release(((const DocumentOrigin *)blob_data(blob))->document);
}

/* Links a resource to its document, where a save finds metadata and credits even once the asset has gone. */
static Result remember_origin(const Making *making, Id resource, size_t index)
{
    Blob *origin = blob_create_record(making->allocator, sizeof(DocumentOrigin), release_origin);
    TRY(result_of_allocation(origin));
    *(DocumentOrigin *)blob_edit(origin) = (DocumentOrigin){blob_retain(making->asset->document), (uint32_t)index};
    const Result result = resource_entity_set_origin(making->store, resource, origin);
    blob_release(origin);
    return result;
}

/* Makes `*holder` hold a copy of the bytes, or nothing if they are NULL. */
static Result stage(const Making *making, Blob **holder, const void *bytes, size_t size)
{
    blob_release(*holder);
    *holder = bytes ? blob_copy(making->allocator, bytes, size) : NULL;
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
    TRY(image_entity_create(making->store, name, making->extras, &image->image, &making->asset->images[index]));
    return image->label.xmp ? remember_origin(making, making->asset->images[index], index) : RESULT_OK;
}

/* Turns a reference to the document's image into one to the engine's. */
static Result use_image(Making *making, ImageReference *reference)
{
    if (!*reference)
        return RESULT_OK;
    TRY(make_image(making, (size_t)*reference - 1));
    *reference = making->asset->images[*reference - 1].bits;
    return RESULT_OK;
}

/* A uniform whose image is missing stays unset. */
static Result stage_glsl(Making *making, const DocumentMaterial *source, GlslMaterial *glsl)
{
    making->uniforms.count = 0;
    for (uint32_t i = 0; i < source->glsl->uniform_count; i++) {
        Uniform uniform = source->glsl->uniforms[i];
        if (uniform.kind == UNIFORM_KIND_TEXTURE &&
            (!uniform.image || making->document->images[uniform.image - 1].state != IMAGE_USABLE))
            continue;
        TRY(use_image(making, &uniform.image));
        TRY(ARRAY_PUSH(making->allocator, &making->uniforms, uniform));
    }
    *glsl = *source->glsl;
    glsl->shader = making->shader_names[source->shader];
    glsl->uniforms = making->uniforms.items;
    glsl->uniform_count = (uint32_t)making->uniforms.count;
    return RESULT_OK;
}

static Result make_material(Making *making, uint32_t index)
{
    const DocumentMaterial *source = &making->document->materials[index];
    Material material = source->material;
    GlslMaterial glsl;
    if (source->glsl && making->shader_names) {
        TRY(stage_glsl(making, source, &glsl));
        if (glsl.kind != SHADER_HOOKS)
            material = material_value_default();
        material.alpha_mode = source->material.alpha_mode;
        material.double_sided = source->material.double_sided;
        material_value_set_shader(&material, &glsl);
    }
    bool has_more = source->label.xmp || (source->glsl && !making->shader_names);
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        TRY(use_image(making, &material.textures[slot].image));
        has_more |= source->lacked_images[slot] != 0;
    }
    TRY(stage_extras(making, &source->label));
    Id *id = &making->asset->materials[index];
    TRY(material_entity_create(making->store, source->label.name, making->extras, &material, id));
    return has_more ? remember_origin(making, *id, index) : RESULT_OK;
}

/* The entity writes bounds into its Geometry, and other engines may be reading the document's, so it is copied. */
static Result make_geometry(Making *making, uint32_t index, const char *name)
{
    if (!id_is_none(making->asset->geometries[index]))
        return RESULT_OK;
    const SavedScene *saved = making->document->saved;
    name = saved && saved->geometry_names[index] ? saved->geometry_names[index] : name;
    Blob *record = geometry_value_copy(making->allocator, blob_data(making->document->geometries[index]), 0);
    TRY(result_of_allocation(record));
    const Result result = geometry_entity_create(making->store, name, NULL, record, &making->asset->geometries[index]);
    blob_release(record);
    TRY(result);
    return remember_origin(making, making->asset->geometries[index], index);
}

static Id material_at(const Making *making, uint32_t index)
{
    return index == DOCUMENT_NONE ? (Id){0} : making->asset->materials[index];
}

static Result stage_choices(Making *making, const DocumentPart *part, uint32_t index)
{
    for (const DocumentVariantChoice *choice = part->choices; choice && choice < part->choices + part->choice_count;
         choice++)
        TRY(ARRAY_PUSH(making->allocator, &making->mappings,
                       (MeshMapping){choice->variant + 1, index, material_at(making, choice->material)}));
    return RESULT_OK;
}

static Result stage_saved_mappings(Making *making, const SavedMesh *mesh)
{
    for (uint32_t i = 0; i < mesh->mapping_count; i++) {
        const SavedMapping *it = &mesh->mappings[i];
        TRY(ARRAY_PUSH(making->allocator, &making->mappings,
                       (MeshMapping){it->variant, it->part, material_at(making, it->material)}));
    }
    return RESULT_OK;
}

static Result stage_part(Making *making, const DocumentMesh *mesh, uint32_t index)
{
    const DocumentPart *part = &mesh->parts[index];
    uint32_t material = part->material;
    TRY(make_geometry(making, part->geometry, mesh->label.name));
    if (!mesh->saved)
        TRY(stage_choices(making, part, index));
    else if (mesh->saved->defaults)
        material = mesh->saved->defaults[index];
    return ARRAY_PUSH(making->allocator, &making->parts,
                      (MeshPart){making->asset->geometries[part->geometry], material_at(making, material)});
}

/* In a saved scene, only some meshes belong to a model with variants. */
static Blob *variant_names_of(const Making *making, const DocumentMesh *mesh)
{
    if (mesh->saved)
        return making->asset->model_variant_names[mesh->saved->model];
    return making->document->saved && !making->mappings.count ? NULL : making->asset->variant_names;
}

static Result make_mesh(Making *making, uint32_t index)
{
    const DocumentMesh *mesh = &making->document->meshes[index];
    if (!mesh->part_count)
        return RESULT_OK;
    making->parts.count = making->mappings.count = 0;
    for (uint32_t i = 0; i < mesh->part_count; i++)
        TRY(stage_part(making, mesh, i));
    if (mesh->saved)
        TRY(stage_saved_mappings(making, mesh->saved));
    TRY(stage_extras(making, &mesh->label));
    TRY(stage(making, &making->weights, mesh->weights, mesh->weight_count * sizeof(float)));
    const MeshDesc desc = {.name = mesh->label.name,
                           .extras = making->extras,
                           .parts = making->parts.items,
                           .part_count = mesh->part_count,
                           .weights = making->weights,
                           .variant_names = variant_names_of(making, mesh),
                           .mappings = making->mappings.items,
                           .mapping_count = making->mappings.count};
    return mesh_entity_create(making->store, &desc, &making->asset->meshes[index]);
}

static Result make_variant_names(const Making *making, uint32_t model_index, Blob **names)
{
    const DocumentModel model = document_model(making->document, model_index);
    if (model.variant_count)
        TRY(result_of_allocation(*names = variant_names_create(making->allocator)));
    for (uint32_t i = 0; i < model.variant_count; i++)
        TRY(variant_names_add(*names, variant_value_name(&model.variants[i])));
    return RESULT_OK;
}

static Result make_all(Making *making, Blob *record, Id *id)
{
    const Document *document = making->document;
    Asset *asset = making->asset;
    for (uint32_t i = 0; i < document->material_count; i++)
        TRY(make_material(making, i));
    TRY(make_variant_names(making, DOCUMENT_NONE, &asset->variant_names));
    for (uint32_t i = 0; document->saved && i < document->saved->model_count; i++)
        TRY(make_variant_names(making, i, &asset->model_variant_names[i]));
    if (document->saved)
        TRY(saved_resources_make(making->store, asset));
    for (uint32_t i = 0; i < document->mesh_count; i++)
        TRY(make_mesh(making, i));
    const ClipSource clips = {document->clips, document->clip_count, .materials = asset->materials};
    if (document->clip_count)
        TRY(clip_set_value_create(making->allocator, &clips, 1, &asset->clips));
    if (asset->clips)
        ((ClipSet *)blob_edit(asset->clips))->is_borrowed = document->saved;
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
    blob_release(making->extras);
    blob_release(making->weights);
    ARRAY_FREE(making->allocator, &making->parts);
    ARRAY_FREE(making->allocator, &making->mappings);
    ARRAY_FREE(making->allocator, &making->uniforms);
}

Result asset_service_create(Store *store, Blob *document, const char *const *shader_names, Id *asset)
{
    Blob *record = create_record(store_allocator(store), document);
    TRY(result_of_allocation(record));
    Making making = {.store = store,
                     .allocator = store_allocator(store),
                     .document = blob_data(document),
                     .shader_names = shader_names,
                     .asset = blob_edit(record)};
    const Result result = make_all(&making, record, asset);
    finish(&making);
    blob_release(record);
    return result;
}
