/* What is bound now. GL hears only of changes, and each change is counted and traced by name. */
#ifndef STRATA_BINDING_ENTITY_H
#define STRATA_BINDING_ENTITY_H

#include "domain_layer/gl/named_object/gl_value.h"

void binding_entity_bind_target(Store *store, GlTarget target);
void binding_entity_bind_program(Store *store, GlProgram program);

/* Without a sampler the texture's own sampling applies. `unit` is below GL_UNIT_LIMIT. */
void binding_entity_bind_texture(Store *store, uint32_t unit, GlTexture texture, GlSampler sampler);

/* A uniform block's bytes. `offset` is a multiple of the device's block_alignment; `point` is below GL_BLOCK_LIMIT. */
void binding_entity_bind_block(Store *store, uint32_t point, GlBuffer buffer, size_t offset, size_t size);

#endif
