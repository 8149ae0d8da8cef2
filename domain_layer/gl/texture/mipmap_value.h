/* Mipmaps: the ever smaller copies of an image that distant surfaces read, made without GL by a box filter in linear
 * light. */
#pragma once

#include "domain_layer/resource/image/image_value.h"

enum { MIPMAP_LIGHT_STEPS = 1 << 13 };

/* Between an image's colour bytes and light, in which they are averaged. */
typedef struct {
    uint16_t to_light[256];
    uint8_t to_byte[MIPMAP_LIGHT_STEPS];
} MipmapCurve;

void mipmap_value_make_curve(bool srgb, MipmapCurve *curve);

/* Half the size, and at least 1 x 1. */
ImageRegion mipmap_value_next_size(ImageRegion size);

/* Fills `next`, of the next size, with the mean of the four pixels around each of its own, each colour weighted by its
 * alpha. It may be `pixels`. */
void mipmap_value_halve_by_alpha(const MipmapCurve *curve, const uint8_t *pixels, ImageRegion size, uint8_t *next);

/* The same by the plain mean, and for just what lies over a changed region of `pixels`, in a `next` that is otherwise
 * right. Gives the region of `next` that it wrote. */
ImageRegion mipmap_value_halve_region(const MipmapCurve *curve, const uint8_t *pixels, ImageRegion size,
                                      ImageRegion changed, uint8_t *next);

/* The room for all levels but the first. */
size_t mipmap_value_chain_bytes(ImageRegion size);
