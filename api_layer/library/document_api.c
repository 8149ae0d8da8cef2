#include "api_layer/library/api_document.h"

#include "domain_layer/asset/import/saved_scene_value.h"
#include "domain_layer/structure/diagnostics/diagnostics.h"

#include <stddef.h>

static const Document *document_from_api(const strata_document *document)
{
    return blob_data(document_blob_from_api(document));
}

static const char *text_to_api(const char *text)
{
    return text ? text : "";
}

static int32_t index_to_api(uint32_t index)
{
    return index == DOCUMENT_NONE ? -1 : (int32_t)index;
}

strata_status strata_model_format_list(strata_model_format_info *formats, size_t capacity, size_t *count)
{
    if (!count || (capacity && !formats))
        return STRATA_ERROR_INVALID_ARGUMENT;
    const ModelFormat *format;
    for (*count = 0; (format = asset_app_service_get_format(*count)); ++*count)
        if (*count < capacity)
            formats[*count] =
                (strata_model_format_info){format->name, format->suffixes, format->can_read, format->can_write};
    return STRATA_OK;
}

strata_document *strata_document_read(const strata_read_desc *desc)
{
    if (!is_read_desc(desc))
        return (strata_document *)document_create_failed(&(Allocator){0}, RESULT_INVALID_ARGUMENT,
                                                         "strata_document_read: " READ_DESC_RULE);
    const ReadOrder order = read_order_from_api(desc);
    return (strata_document *)asset_app_service_read(&order);
}

void strata_document_destroy(strata_document *document)
{
    document_close(document_blob_from_api(document));
}

strata_status strata_document_status(const strata_document *document)
{
    return document ? (strata_status)document_from_api(document)->result : STRATA_ERROR_OUT_OF_MEMORY;
}

const char *strata_document_status_message(const strata_document *document)
{
    return document ? text_to_api(document_from_api(document)->failure) : result_describe(RESULT_OUT_OF_MEMORY);
}

const char *strata_document_get_needed_root(const strata_document *document)
{
    return document ? text_to_api(document_from_api(document)->needed_root) : "";
}

strata_status strata_document_get_info(const strata_document *document, strata_document_info *info)
{
    if (!info)
        return STRATA_ERROR_INVALID_ARGUMENT;
    if (strata_document_status(document) != STRATA_OK)
        return strata_document_status(document);
    const Document *read = document_from_api(document);
    *info = (strata_document_info){.name = text_to_api(read->label.name),
                                   .generator = text_to_api(read->generator),
                                   .copyright = text_to_api(read->copyright),
                                   .credits = text_to_api(read->credit_extras),
                                   .extras = text_to_api(read->label.extras),
                                   .xmp = text_to_api(read->label.xmp),
                                   .default_scene = read->default_scene,
                                   .skin_count = read->skin_count,
                                   .format = text_to_api(read->format),
                                   .up = (strata_up_axis)read->up,
                                   .unit_metres = read->unit_metres};
    return STRATA_OK;
}

/* One call that lists. Its loop is: for (size_t i = 0; i < list.filled; i++). */
typedef struct {
    strata_status status;
    const Document *document;
    size_t filled;
} Listing;

static Listing begin_any(const strata_document *document, const void *items, size_t capacity, const size_t *count)
{
    if (!count || (capacity && !items))
        return (Listing){.status = STRATA_ERROR_INVALID_ARGUMENT};
    return document ? (Listing){.document = document_from_api(document)}
                    : (Listing){.status = STRATA_ERROR_OUT_OF_MEMORY};
}

/* `total` is the offset of the list's count in a Document. */
static Listing begin(const strata_document *document, size_t total, const void *items, size_t capacity, size_t *count)
{
    Listing list = begin_any(document, items, capacity, count);
    if (list.status == STRATA_OK)
        list.status = strata_document_status(document);
    if (list.status == STRATA_OK) {
        *count = *(const uint32_t *)(const void *)((const char *)list.document + total);
        list.filled = *count < capacity ? *count : capacity;
    }
    return list;
}

static strata_status list_texts(const DocumentTexts *texts, const char **items, size_t capacity, size_t *count)
{
    *count = texts->count;
    for (size_t i = 0; i < texts->count && i < capacity; i++)
        items[i] = texts->items[i];
    return STRATA_OK;
}

strata_status strata_document_list_warnings(const strata_document *document, const char **warnings, size_t capacity,
                                            size_t *count)
{
    const Listing list = begin_any(document, warnings, capacity, count);
    return list.document ? list_texts(&list.document->warnings, warnings, capacity, count) : list.status;
}

strata_status strata_document_list_files(const strata_document *document, const char **paths, size_t capacity,
                                         size_t *count)
{
    const Listing list = begin_any(document, paths, capacity, count);
    return list.document ? list_texts(&list.document->files, paths, capacity, count) : list.status;
}

strata_status strata_document_list_scenes(const strata_document *document, strata_document_scene *scenes,
                                          size_t capacity, size_t *count)
{
    const Listing list = begin(document, offsetof(Document, scene_count), scenes, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const DocumentScene *scene = &list.document->scenes[i];
        scenes[i] = (strata_document_scene){text_to_api(scene->label.name), scene->root_count};
    }
    return list.status;
}

strata_status strata_document_list_nodes(const strata_document *document, strata_document_node *nodes, size_t capacity,
                                         size_t *count)
{
    const Listing list = begin(document, offsetof(Document, node_count), nodes, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const DocumentNode *node = &list.document->nodes[i];
        const DocumentNodeDetails details = document_node_details(node);
        nodes[i] = (strata_document_node){.name = text_to_api(node->name),
                                          .extras = text_to_api(details.extras),
                                          .xmp = text_to_api(details.xmp),
                                          .parent = index_to_api(node->parent),
                                          .mesh = index_to_api(node->mesh),
                                          .camera = index_to_api(details.camera),
                                          .light = index_to_api(details.light),
                                          .skin = index_to_api(details.skin),
                                          .instance_count =
                                              details.instances ? details.instances->size / sizeof(Transform) : 0};
    }
    return list.status;
}

strata_status strata_document_list_meshes(const strata_document *document, strata_document_mesh *meshes,
                                          size_t capacity, size_t *count)
{
    const Listing list = begin(document, offsetof(Document, mesh_count), meshes, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const DocumentMesh *mesh = &list.document->meshes[i];
        const MeshSize size = document_mesh_size(list.document, mesh);
        meshes[i] = (strata_document_mesh){text_to_api(mesh->label.name), mesh->part_count, size.vertices,
                                           size.triangles, mesh->weight_count};
    }
    return list.status;
}

strata_status strata_document_list_materials(const strata_document *document, strata_document_material *materials,
                                             size_t capacity, size_t *count)
{
    const Listing list = begin(document, offsetof(Document, material_count), materials, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const Material *material = &list.document->materials[i].material;
        const float *color = material->base_color;
        materials[i] = (strata_document_material){.name = text_to_api(list.document->materials[i].label.name),
                                                  .base_color = {color[0], color[1], color[2], color[3]},
                                                  .metallic = material->metallic,
                                                  .roughness = material->roughness,
                                                  .alpha_mode = (strata_alpha_mode)material->alpha_mode,
                                                  .double_sided = material->double_sided,
                                                  .unlit = material->unlit};
        for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
            materials[i].texture_count += material->textures[slot].image != 0;
    }
    return list.status;
}

strata_status strata_document_list_images(const strata_document *document, strata_document_image *images,
                                          size_t capacity, size_t *count)
{
    static const char *const MEDIA_TYPES[] = {
        [IMAGE_FORMAT_UNKNOWN] = "",        [IMAGE_FORMAT_PNG] = "image/png",   [IMAGE_FORMAT_JPEG] = "image/jpeg",
        [IMAGE_FORMAT_WEBP] = "image/webp", [IMAGE_FORMAT_KTX2] = "image/ktx2", [IMAGE_FORMAT_TGA] = "image/x-tga",
        [IMAGE_FORMAT_BMP] = "image/bmp",   [IMAGE_FORMAT_EXR] = "image/x-exr"};
    const Listing list = begin(document, offsetof(Document, image_count), images, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const DocumentImage *image = &list.document->images[i];
        images[i] = (strata_document_image){.name = text_to_api(image->label.name),
                                            .uri = text_to_api(image->source),
                                            .media_type = MEDIA_TYPES[image->image.format],
                                            .width = image->image.width,
                                            .height = image->image.height,
                                            .encoded_bytes = image->image.encoded ? image->image.encoded->size : 0,
                                            .state = (strata_image_state)image->state,
                                            .lacked = image->lacked};
    }
    return list.status;
}

strata_status strata_document_list_animations(const strata_document *document, strata_document_animation *animations,
                                              size_t capacity, size_t *count)
{
    const Listing list = begin(document, offsetof(Document, clip_count), animations, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const Clip *clip = &list.document->clips[i];
        animations[i] = (strata_document_animation){text_to_api(clip->name), clip->duration, clip->channel_count};
    }
    return list.status;
}

strata_status strata_document_list_cameras(const strata_document *document, strata_document_component *cameras,
                                           size_t capacity, size_t *count)
{
    const Listing list = begin(document, offsetof(Document, camera_count), cameras, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const DocumentCamera *camera = &list.document->cameras[i];
        const char *type = camera->camera.kind == CAMERA_ORTHOGRAPHIC ? "orthographic" : "perspective";
        cameras[i] = (strata_document_component){text_to_api(camera->label.name), type};
    }
    return list.status;
}

strata_status strata_document_list_lights(const strata_document *document, strata_document_component *lights,
                                          size_t capacity, size_t *count)
{
    const Listing list = begin(document, offsetof(Document, light_count), lights, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const DocumentLight *light = &list.document->lights[i];
        const char *type = light->light.kind == LIGHT_SPOT    ? "spot"
                           : light->light.kind == LIGHT_POINT ? "point"
                                                              : "directional";
        lights[i] = (strata_document_component){text_to_api(light->label.name), type};
    }
    return list.status;
}

strata_status strata_document_list_shaders(const strata_document *document, const char **names, size_t capacity,
                                           size_t *count)
{
    const Listing list = begin_any(document, names, capacity, count);
    const strata_status status = list.document ? strata_document_status(document) : list.status;
    if (!list.document || status != STRATA_OK)
        return status;
    const SavedScene *saved = list.document->saved;
    *count = saved ? saved->shader_count : 0;
    for (size_t i = 0; i < *count && i < capacity; i++)
        names[i] = text_to_api(saved->shaders[i].name);
    return STRATA_OK;
}

strata_status strata_document_list_variants(const strata_document *document, const char **names, size_t capacity,
                                            size_t *count)
{
    const Listing list = begin(document, offsetof(Document, variant_count), names, capacity, count);
    for (size_t i = 0; i < list.filled; i++)
        names[i] = document_variant_name(list.document, i);
    return list.status;
}

strata_status strata_document_list_extensions(const strata_document *document, strata_document_extension *extensions,
                                              size_t capacity, size_t *count)
{
    const Listing list = begin(document, offsetof(Document, extension_count), extensions, capacity, count);
    for (size_t i = 0; i < list.filled; i++) {
        const DocumentExtension *extension = &list.document->extensions[i];
        extensions[i] = (strata_document_extension){extension->name, extension->required, extension->supported};
    }
    return list.status;
}
