/* Textures of every shape, and the samplers that read them. Editing one disturbs no binding. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"

/* Fails, saying so, above the device's size or when GL has no memory left. */
Result gl_texture_entity_create(Store *store, const GlTextureDesc *desc, GlTexture *texture);

/* For a texture of one level. Loses what it held; after a failure it must be resized again before it is used. */
Result gl_texture_entity_resize(Store *store, GlTexture texture, uint32_t width, uint32_t height);

void gl_texture_entity_write(Store *store, GlTexture texture, const GlTextureRegion *region, const void *pixels);

/* Fills the texture's other levels from level 0. */
void gl_texture_entity_build_mipmaps(Store *store, GlTexture texture);

/* As it was made, with its levels counted and no pixels. */
const GlTextureDesc *gl_texture_entity_desc(const Store *store, GlTexture texture);

/* The size of a pixel in the caller's memory. */
uint32_t gl_texture_entity_pixel_bytes(GlFormat format);

Result gl_texture_entity_create_sampler(Store *store, const GlSampling *sampling, GlSampler *sampler);
