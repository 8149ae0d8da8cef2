#include "domain_layer/scene/text/font_entity.h"

#include "domain_layer/repo/text_repo.h"
#include "domain_layer/resource/resource/resource_entity.h"

static Result open_face(Store *store, const FontRequest *request, Block **face)
{
    FontPo *fonts = text_repo_fonts(store);
    if (!fonts->library)
        TRY(font_library_open(store_allocator(store), store_diagnostics(store), &fonts->library));
    return font_library_open_face(fonts->library, request, face);
}

Result font_entity_create(Store *store, const FontRequest *request, Id *font)
{
    Block *face;
    TRY(open_face(store, request, &face));
    const char *name = request->path ? request->path : request->family;
    const Result result =
        resource_entity_create(store, &(ResourceDesc){.kind = ID_FONT, .name = name, .value = face}, font);
    block_release(face);
    return result;
}

Result font_entity_face(Store *store, Id font, Block **face)
{
    if (!id_is_none(font)) {
        const Resource *resource;
        TRY(resource_entity_resolve(store, font, ID_FONT, &resource));
        *face = resource->value;
        return RESULT_OK;
    }
    FontPo *fonts = text_repo_fonts(store);
    if (!fonts->default_face)
        TRY(open_face(store, &(FontRequest){0}, &fonts->default_face));
    *face = fonts->default_face;
    return RESULT_OK;
}

FontMetrics font_entity_metrics(const Block *face)
{
    return font_face_metrics(block_data(face));
}

Result font_entity_decode(Store *store, const char *text, size_t length, Characters *characters)
{
    return font_library_decode(text_repo_fonts(store)->library, text, length, characters);
}

bool font_entity_runs_right_to_left(TextDirection direction, const uint32_t *paragraph, size_t count)
{
    return direction == DIRECTION_AUTO ? font_library_starts_right_to_left(paragraph, count)
                                       : direction == DIRECTION_RIGHT_TO_LEFT;
}

Result font_entity_shape(Store *store, const Block *face, const uint32_t *characters, size_t count, bool right_to_left,
                         Glyphs *glyphs)
{
    return font_library_shape(text_repo_fonts(store)->library, block_data(face), characters, count, right_to_left,
                              glyphs);
}

void font_entity_shutdown(Store *store)
{
    FontPo *fonts = text_repo_fonts(store);
    block_release(fonts->default_face);
    font_library_close(fonts->library);
    *fonts = (FontPo){0};
}
