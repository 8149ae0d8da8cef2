/* The fixed-function state, and the commands that draw with it. GL hears only of changes; every change and draw is
 * counted and traced. */
#ifndef STRATA_PIPELINE_ENTITY_H
#define STRATA_PIPELINE_ENTITY_H

#include "domain_layer/gl/named_object/gl_value.h"

void pipeline_entity_set(Store *store, const GlPipeline *pipeline);
void pipeline_entity_set_viewport(Store *store, GlRect viewport);

/* NULL draws everywhere. */
void pipeline_entity_set_scissor(Store *store, const GlRect *scissor);

/* Clears the bound target. Set the pipeline again afterwards: clearing opens its write masks. */
void pipeline_entity_clear(Store *store, const GlClear *clear);

/* Binds the vertex array and draws with the bound program, `instances` times. */
void pipeline_entity_draw(Store *store, const GlPrimitives *primitives, uint32_t instances);

/* Draws vertices that have no attributes, for a shader that makes them from gl_VertexID. */
void pipeline_entity_draw_generated(Store *store, Topology topology, uint32_t vertices, uint32_t instances);

/* Brackets commands under a name, for apitrace and RenderDoc. */
void pipeline_entity_push_group(Store *store, const char *name);
void pipeline_entity_pop_group(Store *store);

/* Returns when the GPU has done all that it was given. */
void pipeline_entity_finish(Store *store);

#endif
