/* Render targets: what draws land in. These calls may change which target is bound, so bind before drawing again. */
#ifndef STRATA_TARGET_ENTITY_H
#define STRATA_TARGET_ENTITY_H

#include "domain_layer/gl/named_object/gl_value.h"

Result target_entity_create(Store *store, const GlTargetDesc *desc, GlTarget *target);

/* Draws into another texture, level or layer of the same format from now on, and takes that level's size. */
void target_entity_attach(Store *store, GlTarget target, const GlAttachment *attachment);

/* Copies between targets, resolving samples. Ignores, and may change, the scissor rectangle. */
void target_entity_blit(Store *store, const GlBlit *blit);

/* Waits for the GPU and copies out a rectangle of a target that has one sample, top row first. Colour comes in the
 * target's own format; a target without colour gives its depth. `row_pixels` is the distance between rows in
 * `pixels`, and 0 is the rectangle's width. */
void target_entity_read(Store *store, GlTarget target, GlRect rect, uint32_t row_pixels, void *pixels);

/* As it was made, with the samples that it was given and every present attachment's format filled in. */
const GlTargetDesc *target_entity_desc(const Store *store, GlTarget target);

#endif
