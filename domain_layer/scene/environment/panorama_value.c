#include "domain_layer/scene/environment/panorama_value.h"

#include "domain_layer/structure/math/scalar.h"

#include <string.h>

/* A cap on radiance: far above the sun's, and low enough that no sum overflows. */
static const float BRIGHTEST = 1e12F;

/* For exponents that a normal float has. */
static float power_of_two(int exponent)
{
    const uint32_t bits = (uint32_t)(exponent + 127) << 23;
    float power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static inline void add_pixel(const Panorama *panorama, size_t index, float weight, float sum[3])
{
    if (panorama->rgb) {
        for (size_t channel = 0; channel < 3; channel++)
            sum[channel] += weight * MIN(panorama->rgb[3 * index + channel], BRIGHTEST);
        return;
    }
    /* Radiance's RGBE: the exponent is biased by 128, and the mantissas are 256ths. */
    const uint8_t *pixel = panorama->rgbe + 4 * index;
    const float scale = pixel[3] < 64 ? 0 : weight * MIN(power_of_two(pixel[3] - 136), BRIGHTEST / 256);
    for (size_t channel = 0; channel < 3; channel++)
        sum[channel] += scale * (float)pixel[channel];
}

/* Adds a source row to `row` by overlap. Lengths are in units that make both source and target pixels whole numbers. */
static void add_row(const Panorama *panorama, size_t source_y, float weight, uint32_t width, float *row)
{
    const float unit = weight / (float)panorama->width;
    size_t source = source_y * panorama->width;
    uint32_t source_left = width;
    for (size_t x = 0; x < width; x++) {
        float sum[3] = {0};
        for (uint32_t left = panorama->width; left > 0;) {
            const uint32_t shared = MIN(left, source_left);
            add_pixel(panorama, source, unit * (float)shared, sum);
            left -= shared;
            source_left -= shared;
            if (source_left == 0) {
                source++;
                source_left = width;
            }
        }
        for (size_t channel = 0; channel < 3; channel++)
            row[3 * x + channel] += sum[channel];
    }
}

void panorama_value_resample_row(const Panorama *panorama, uint32_t width, uint32_t height, uint32_t y, float *row)
{
    memset(row, 0, 3 * sizeof *row * width);
    const uint64_t top = (uint64_t)y * panorama->height, bottom = top + panorama->height;
    for (uint64_t at = top; at < bottom;) {
        const uint64_t source_y = at / height, source_bottom = (source_y + 1) * height;
        const uint64_t next = MIN(source_bottom, bottom);
        add_row(panorama, (size_t)source_y, (float)(next - at) / (float)panorama->height, width, row);
        at = next;
    }
}

/* The least power of two above the pixel's brightest channel; or BLACK. */
enum { BLACK = -64 };

static int exponent_of(const Panorama *panorama, size_t index)
{
    if (!panorama->rgb)
        return MAX(panorama->rgbe[4 * index + 3] - 128, BLACK);
    const float *rgb = panorama->rgb + 3 * index, peak = MAX(rgb[0], MAX(rgb[1], rgb[2]));
    uint32_t bits;
    memcpy(&bits, &peak, sizeof bits);
    return MAX((int)(bits >> 23 & 0xFF) - 126, BLACK);
}

int panorama_value_stops(const Panorama *panorama)
{
    enum { HIGHEST_EXPONENT = 15, LOWEST_PRECISE_EXPONENT = -12, BRIGHTEST_EXPONENT = 40 };
    int peak = BLACK;
    int64_t sum = 0, lit = 0;
    for (size_t i = 0, count = (size_t)panorama->width * panorama->height; i < count; i++) {
        const int exponent = MIN(exponent_of(panorama, i), BRIGHTEST_EXPONENT);
        peak = MAX(exponent, peak);
        sum += exponent > BLACK ? exponent : 0;
        lit += exponent > BLACK;
    }
    /* The geometric mean must stay precise, so one absurd pixel is clipped and does not black out the sky. */
    const int for_the_peak = MAX(peak - HIGHEST_EXPONENT, 0);
    return lit ? MIN(for_the_peak, MAX((int)(sum / lit) - LOWEST_PRECISE_EXPONENT, MIN(peak - HIGHEST_EXPONENT, 0)))
               : 0;
}

static uint32_t pack_pixel(const float rgb[3], float unit)
{
    enum { MANTISSA_BITS = 9, EXPONENT_BIAS = 15, LARGEST = 65408 };
    float channels[3], peak = 1.0F / (1 << (EXPONENT_BIAS + 1));
    for (size_t i = 0; i < 3; i++) {
        channels[i] = MIN(rgb[i] * unit, (float)LARGEST);
        peak = MAX(channels[i], peak);
    }
    /* Rounding the peak first carries into its exponent where the mantissa would overflow. */
    uint32_t bits;
    memcpy(&bits, &peak, sizeof bits);
    const int exponent = (int)((bits + (1U << (23 - MANTISSA_BITS))) >> 23) - 126;
    const float scale = power_of_two(MANTISSA_BITS - exponent);
    uint32_t texel = (uint32_t)(exponent + EXPONENT_BIAS) << 3 * MANTISSA_BITS;
    for (unsigned i = 0; i < 3; i++)
        texel |= (uint32_t)(2 * channels[i] * scale + 1) / 2 << i * MANTISSA_BITS;
    return texel;
}

void panorama_value_pack(const float *rgb, size_t count, int stops, uint32_t *texels)
{
    for (size_t i = 0; i < count; i++)
        texels[i] = pack_pixel(rgb + 3 * i, power_of_two(-stops));
}
