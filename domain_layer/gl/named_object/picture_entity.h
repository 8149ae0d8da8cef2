/* A picture is a render target that owns textures of what it holds: the canvas, and each of the user's targets. With
 * several samples it draws into one framebuffer and resolves into a second, on demand and only if it has changed. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"

Result picture_entity_create(Store *store, const GlPictureDesc *desc, GlTarget *picture);

/* Keeps every handle and loses the contents. A failure leaves the old size. */
Result picture_entity_resize(Store *store, GlTarget picture, uint32_t width, uint32_t height);

/* The single-sampled target that holds the picture's colour as it is now. May change which target is bound. */
GlTarget picture_entity_resolve(Store *store, GlTarget picture);

/* The single-sampled target as it stands, for a caller that resolves into it. A picture with `sampled_samples` cannot
 * be resized. */
GlTarget picture_entity_twin(const Store *store, GlTarget picture);

/* The picture's own. There is no depth texture unless it was asked for. */
GlTexture picture_entity_color(const Store *store, GlTarget picture);
GlTexture picture_entity_depth(const Store *store, GlTarget picture);

/* The picture that a texture shows, or none. */
GlTarget picture_entity_behind(const Store *store, GlTexture texture);

/* Brings a texture up to date with the picture that it shows, if any. May change which target is bound. */
void picture_entity_refresh(Store *store, GlTexture texture);
