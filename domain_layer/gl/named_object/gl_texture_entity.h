/* Textures of every shape, and the samplers that read them. Editing one disturbs no binding. */
#ifndef STRATA_GL_TEXTURE_ENTITY_H
#define STRATA_GL_TEXTURE_ENTITY_H

#include "domain_layer/gl/named_object/gl_value.h"

/* Fails, saying so, above the device's size or when GL has no memory left. */
Result gl_texture_entity_create(Store *store, const GlTextureDesc *desc, GlTexture *texture);

void gl_texture_entity_write(Store *store, GlTexture texture, const GlTextureRegion *region, const void *pixels);

/* Fills the texture's other levels from level 0. */
void gl_texture_entity_build_mipmaps(Store *store, GlTexture texture);

/* Lets shaders see only these levels, so that one level can be drawn from another. `first` becomes level 0. */
void gl_texture_entity_expose_levels(Store *store, GlTexture texture, uint32_t first, uint32_t last);

/* As it was made, with its levels counted and no pixels. */
const GlTextureDesc *gl_texture_entity_desc(const Store *store, GlTexture texture);

Result gl_texture_entity_create_sampler(Store *store, const GlSampling *sampling, GlSampler *sampler);

#endif
