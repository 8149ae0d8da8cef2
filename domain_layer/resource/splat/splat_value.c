#include "domain_layer/resource/splat/splat_value.h"

#include "domain_layer/structure/math/floats.h"
#include "domain_layer/structure/math/scalar.h"

/* Each number is stored as `value * STEPS + ZERO`, so that round values are exact. */
enum {
    SCALE_STEPS = 256, /* in an octave */
    SCALE_ZERO = 8192,
    SCALE_MASK = 0x3FFF,
    TURN_STEPS = 2894, /* 2047 for the largest that the second largest component can be, sqrt(1/2) */
    TURN_ZERO = 2048,
    COLOR_STEPS = 512,
    COLOR_ZERO = 1024,
    MASK = 0xFFF,
    HALF_MASK = 0x3F,
    HARMONIC_STEPS = 4096
};

bool splat_value_is_finite(const Splat *splat, uint32_t degree)
{
    return vec3_is_finite(splat->centre) && vec3_is_finite(splat->scale) && quat_is_finite(splat->rotation) &&
           color_is_finite(splat->color) && floats_are_finite(splat->harmonics, splat_harmonic_count(degree));
}

static uint32_t quantize(double value, double steps, double zero, double most)
{
    return (uint32_t)scalar_clamp(value * steps + zero + 0.5, 0, most);
}

/* "Smallest three": q and -q are one rotation, so the largest component is made positive, and follows from the rest. */
PackedSplat splat_value_pack(const Splat *splat)
{
    const Quat unit = quat_normalize(splat->rotation);
    const float turn[] = {unit.x, unit.y, unit.z, unit.w}, scale[] = {splat->scale.x, splat->scale.y, splat->scale.z};
    const float color[] = {splat->color.r, splat->color.g, splat->color.b};
    uint32_t largest = 0;
    for (uint32_t i = 1; i < 4; i++)
        largest = fabsf(turn[i]) > fabsf(turn[largest]) ? i : largest;
    PackedSplat packed = {{0, 0, 0, largest << 30 | quantize(splat->color.a, MASK, 0, MASK) << 18}};
    for (uint32_t i = 0; i < 3; i++) {
        const float component = turn[(largest + 1 + i) % 4] * (turn[largest] < 0 ? -1.0F : 1.0F);
        const uint32_t channel = quantize(color[i], COLOR_STEPS, COLOR_ZERO, MASK);
        packed.words[i] = quantize(log2f(fabsf(scale[i])), SCALE_STEPS, SCALE_ZERO, SCALE_MASK) |
                          quantize(component, TURN_STEPS, TURN_ZERO, MASK) << 14 | (channel & HALF_MASK) << 26;
        packed.words[3] |= channel >> 6 << 6 * i;
    }
    return packed;
}

void splat_value_unpack(PackedSplat packed, Splat *splat)
{
    const uint32_t last = packed.words[3], largest = last >> 30;
    float scale[3], turn[4], color[3], rest = 1;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t word = packed.words[i];
        const float component = ((float)(word >> 14 & MASK) - (float)TURN_ZERO) / (float)TURN_STEPS;
        scale[i] = exp2f(((float)(word & SCALE_MASK) - (float)SCALE_ZERO) / (float)SCALE_STEPS);
        color[i] = ((float)(word >> 26 | (last >> 6 * i & HALF_MASK) << 6) - (float)COLOR_ZERO) / (float)COLOR_STEPS;
        turn[(largest + 1 + i) % 4] = component;
        rest -= component * component;
    }
    turn[largest] = sqrtf(rest);
    splat->scale = (Vec3){scale[0], scale[1], scale[2]};
    splat->rotation = (Quat){turn[0], turn[1], turn[2], turn[3]};
    splat->color = (Color){color[0], color[1], color[2], (float)(last >> 18 & MASK) / (float)MASK};
}

int16_t splat_value_pack_harmonic(float coefficient)
{
    return (int16_t)((int32_t)quantize(coefficient, HARMONIC_STEPS, -INT16_MIN, UINT16_MAX) + INT16_MIN);
}

float splat_value_unpack_harmonic(int16_t packed)
{
    return (float)packed / (float)HARMONIC_STEPS;
}
