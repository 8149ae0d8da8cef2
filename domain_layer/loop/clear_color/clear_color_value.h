/* A colour as GL takes it. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"

/* Targets hold premultiplied colour. */
static inline GlClear clear_color_value_to_gl(Color color)
{
    return (GlClear){
        .color = true, .depth = true, .rgba = {color.r * color.a, color.g * color.a, color.b * color.a, color.a}};
}

static inline float linear_from_srgb(float value)
{
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

/* For a target that holds light rather than pixels. */
static inline GlClear clear_color_value_to_linear_gl(Color color)
{
    return clear_color_value_to_gl(
        (Color){linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b), color.a});
}
