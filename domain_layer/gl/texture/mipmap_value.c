#include "domain_layer/gl/texture/mipmap_value.h"

#include "domain_layer/structure/math/scalar.h"
#include "domain_layer/structure/math/srgb.h"

void mipmap_value_make_curve(bool srgb, MipmapCurve *curve)
{
    for (int byte = 0; byte < 256; byte++) {
        const float value = (float)byte / 255;
        curve->to_light[byte] = (uint16_t)lrintf((srgb ? linear_from_srgb(value) : value) * (MIPMAP_LIGHT_STEPS - 1));
    }
    for (int light = 0, byte = 0; light < MIPMAP_LIGHT_STEPS; light++) {
        byte += byte < 255 && 2 * light > curve->to_light[byte] + curve->to_light[byte + 1];
        curve->to_byte[light] = (uint8_t)byte;
    }
}

ImageRegion mipmap_value_next_size(ImageRegion size)
{
    return (ImageRegion){.width = size.width > 1 ? size.width / 2 : 1, .height = size.height > 1 ? size.height / 2 : 1};
}

/* The first of the two rows or columns under one of the next size. An odd side leaves out its middle one. */
static size_t first_under(size_t place, uint32_t side)
{
    return 2 * place + (side % 2 && 4 * place + 2 > side && side > 1);
}

static void weigh_by_alpha(const MipmapCurve *curve, const uint8_t *const texels[4], uint8_t *mean)
{
    uint32_t sums[4] = {0};
    for (size_t k = 0; k < 4; k++) {
        for (size_t i = 0; i < 3; i++)
            sums[i] += (uint32_t)curve->to_light[texels[k][i]] * texels[k][3];
        sums[3] += texels[k][3];
    }
    for (size_t i = 0; i < 3; i++)
        mean[i] = curve->to_byte[(sums[i] + sums[3] / 2) / sums[3]];
    mean[3] = (uint8_t)((sums[3] + 2) / 4);
}

static inline void halve(const MipmapCurve *curve, const uint8_t *pixels, ImageRegion size, ImageRegion part,
                         bool by_alpha, uint8_t *halved)
{
    const ImageRegion half = mipmap_value_next_size(size);
    const size_t pitch = (size_t)size.width * IMAGE_PIXEL_BYTES;
    const size_t right = size.width > 1 ? IMAGE_PIXEL_BYTES : 0, down = size.height > 1 ? pitch : 0;
    const uint16_t *light = curve->to_light;
    for (size_t y = part.y; y < part.y + part.height; y++) {
        uint8_t *next = halved + (y * half.width + part.x) * IMAGE_PIXEL_BYTES;
        const uint8_t *row = pixels + first_under(y, size.height) * pitch;
        for (size_t x = part.x; x < part.x + part.width; x++, next += IMAGE_PIXEL_BYTES) {
            const uint8_t *a = row + first_under(x, size.width) * IMAGE_PIXEL_BYTES, *b = a + down;
            if (by_alpha && (a[3] != b[3] || a[3] != a[right + 3] || a[3] != b[right + 3])) {
                weigh_by_alpha(curve, (const uint8_t *[]){a, a + right, b, b + right}, next);
                continue;
            }
            for (size_t i = 0; i < 3; i++)
                next[i] =
                    curve->to_byte[(light[a[i]] + light[a[right + i]] + light[b[i]] + light[b[right + i]] + 2) / 4];
            next[3] = (uint8_t)((a[3] + a[right + 3] + b[3] + b[right + 3] + 2) / 4);
        }
    }
}

void mipmap_value_halve_by_alpha(const MipmapCurve *curve, const uint8_t *pixels, ImageRegion size, uint8_t *next)
{
    halve(curve, pixels, size, mipmap_value_next_size(size), true, next);
}

/* Past the middle of an odd side, a pixel lies under the one before that which it otherwise would. */
ImageRegion mipmap_value_halve_region(const MipmapCurve *curve, const uint8_t *pixels, ImageRegion size,
                                      ImageRegion changed, uint8_t *next)
{
    const ImageRegion half = mipmap_value_next_size(size);
    const uint32_t x = (changed.x - (changed.x ? size.width % 2 : 0)) / 2;
    const uint32_t y = (changed.y - (changed.y ? size.height % 2 : 0)) / 2;
    const ImageRegion part = {x, y, MIN((changed.x + changed.width + 1) / 2, half.width) - x,
                              MIN((changed.y + changed.height + 1) / 2, half.height) - y};
    halve(curve, pixels, size, part, false, next);
    return part;
}

size_t mipmap_value_chain_bytes(ImageRegion size)
{
    size_t bytes = 0;
    while (size.width > 1 || size.height > 1) {
        size = mipmap_value_next_size(size);
        bytes += image_value_bytes(size);
    }
    return bytes;
}
