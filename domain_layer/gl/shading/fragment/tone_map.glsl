// From radiance to a pixel: exposure, a tone map, then the sRGB curve.

layout(location = 0) out vec4 o_color;

#if defined(TONE_MAP_NEUTRAL)
// Khronos PBR Neutral. It takes away the 4% that a dielectric reflects, so that a base colour comes out as itself,
// and compresses only the highlights, which fade toward white.
vec3 tone_map(vec3 color)
{
    const float F0 = 0.04, KNEE = 0.8 - F0, DESATURATION = 0.15;
    float darkest = min(min(color.r, color.g), min(color.b, 2.0 * F0));
    color -= darkest - darkest * darkest / (4.0 * F0);
    float peak = max(max3(color), KNEE);
    float squeezed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(squeezed), color * (squeezed / peak), 1.0 / (DESATURATION * (peak - squeezed) + 1.0));
}
#elif defined(TONE_MAP_ACES)
// Hill's rational fit to the ACES reference and sRGB output transforms, brightened so that mid-grey stays near itself.
vec3 tone_map(vec3 color)
{
    const mat3 INTO = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 BACK = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = INTO * color / 0.6;
    return BACK * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}
#else
vec3 tone_map(vec3 color)
{
    return color;
}
#endif

// The offset is a hair short of 0.055, or rounding would leave white just below 1, and half-covered white at 253.
vec3 srgb_from_linear(vec3 color)
{
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.0549, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

// The colour is premultiplied last, so blending happens between finished pixels.
void write_color(vec3 radiance, float alpha)
{
    vec3 color = clamp(radiance * view.exposure, 0.0, 6e4);
#ifndef OUTPUT_LINEAR
    color = srgb_from_linear(clamp(tone_map(color), 0.0, 1.0));
#endif
    o_color = vec4(color * alpha, alpha);
}
