#include "api_layer/cli/model/contents.h"

#include "api_layer/cli/system/memory.h"

#include <stdlib.h>

/* Asks for the count, then for the items. It is a macro because each list has its own type. */
#define FETCH(getter, items, count)                                                       \
    (getter(document, NULL, 0, &(count)), (items) = memory_array(count, sizeof *(items)), \
     getter(document, items, count, &(count)))

Contents contents_fetch(const strata_document *document)
{
    Contents contents = {0};
    strata_document_get_info(document, &contents.info);
    FETCH(strata_document_list_scenes, contents.scenes, contents.scene_count);
    FETCH(strata_document_list_animations, contents.animations, contents.animation_count);
    FETCH(strata_document_list_materials, contents.materials, contents.material_count);
    FETCH(strata_document_list_images, contents.images, contents.image_count);
    FETCH(strata_document_list_cameras, contents.cameras, contents.camera_count);
    FETCH(strata_document_list_lights, contents.lights, contents.light_count);
    FETCH(strata_document_list_extensions, contents.extensions, contents.extension_count);
    FETCH(strata_document_list_variants, contents.variants, contents.variant_count);
    FETCH(strata_document_list_warnings, contents.warnings, contents.warning_count);
    return contents;
}

void contents_free(Contents *contents)
{
    free(contents->scenes);
    free(contents->animations);
    free(contents->materials);
    free(contents->images);
    free(contents->cameras);
    free(contents->lights);
    free(contents->extensions);
    free(contents->variants);
    free(contents->warnings);
    *contents = (Contents){0};
}
