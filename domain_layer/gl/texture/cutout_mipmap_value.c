#include "domain_layer/gl/texture/cutout_mipmap_value.h"

#include "domain_layer/structure/math/scalar.h"

#include <string.h>

enum { ALPHAS = 256, LEVEL_LIMIT = 32 };

typedef struct {
    uint8_t *pixels;
    ImageRegion size;
} Level;

/* The cumulative histogram: the share of texels whose alpha is below each value. */
typedef struct {
    double below[ALPHAS + 1];
} Distribution;

static bool is_last(ImageRegion size)
{
    return size.width == 1 && size.height == 1;
}

static uint8_t *texel_at(Level level, uint32_t x, uint32_t y)
{
    return level.pixels + ((size_t)y * level.size.width + x) * IMAGE_PIXEL_BYTES;
}

static void fill_holes(Level level, Level smaller)
{
    for (uint32_t y = 0; y < level.size.height; y++)
        for (uint32_t x = 0; x < level.size.width; x++)
            if (texel_at(level, x, y)[3] == 0)
                memcpy(texel_at(level, x, y),
                       texel_at(smaller, MIN(x / 2, smaller.size.width - 1), MIN(y / 2, smaller.size.height - 1)), 3);
}

static Distribution distribution_of(const uint8_t *pixels, ImageRegion size)
{
    size_t counts[ALPHAS] = {0}, sum = 0;
    const size_t total = (size_t)size.width * size.height;
    for (size_t i = 0; i < total; i++)
        counts[pixels[i * IMAGE_PIXEL_BYTES + 3]]++;
    Distribution distribution = {{0}};
    for (size_t alpha = 0; alpha < ALPHAS; alpha++) {
        sum += counts[alpha];
        distribution.below[alpha + 1] = (double)sum / (double)total;
    }
    return distribution;
}

static uint8_t alpha_at_rank(const Distribution *distribution, double rank)
{
    size_t alpha = 0;
    for (size_t step = ALPHAS / 2; step; step /= 2)
        alpha += distribution->below[alpha + step] <= rank ? step : 0;
    return (uint8_t)alpha;
}

/* From 0 to 1, and evenly spread over any patch of blocks: the R2 sequence. A block is 2 x 2 texels, since a lone texel
 * would be filtered away. */
static double dither(uint32_t x, uint32_t y)
{
    return (uint32_t)(0x80000000U + x / 2 * 0xC13FA9A9U + y / 2 * 0x91E10DA5U) * 0x1p-32;
}

/* Histogram matching: each texel takes the alpha that has its rank in the image. A fine, even mesh blurs to one alpha,
 * so equal ones are ranked by a dither. */
static void match_alpha(Level level, const Distribution *wanted)
{
    const Distribution own = distribution_of(level.pixels, level.size);
    for (uint32_t y = 0; y < level.size.height; y++) {
        for (uint32_t x = 0; x < level.size.width; x++) {
            uint8_t *alpha = texel_at(level, x, y) + 3;
            const double *ranks = &own.below[*alpha];
            if (*alpha != 0 && *alpha != UINT8_MAX)
                *alpha = alpha_at_rank(wanted, ranks[0] + dither(x, y) * (ranks[1] - ranks[0]));
        }
    }
}

void cutout_mipmap_value_build(const MipmapCurve *curve, const uint8_t *pixels, ImageRegion size, uint8_t *levels)
{
    const Distribution wanted = distribution_of(pixels, size);
    Level chain[LEVEL_LIMIT];
    size_t count = 0;
    for (; !is_last(size); count++) {
        mipmap_value_halve_by_alpha(curve, pixels, size, levels);
        size = mipmap_value_next_size(size);
        chain[count] = (Level){levels, size};
        pixels = levels;
        levels += image_value_bytes(size);
    }
    for (size_t i = count; i-- > 0;) {
        if (i + 1 < count)
            fill_holes(chain[i], chain[i + 1]);
        match_alpha(chain[i], &wanted);
    }
}
