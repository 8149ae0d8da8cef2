/* A material as plain data: glTF's metallic-roughness model with every ratified extension, or a user's GLSL.
 * Documents and the store share this record. Start from material_record_default(): zero is not a useful material. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum TextureSlot {
    TEXTURE_SLOT_BASE_COLOR,
    TEXTURE_SLOT_METALLIC_ROUGHNESS,
    TEXTURE_SLOT_NORMAL,
    TEXTURE_SLOT_OCCLUSION,
    TEXTURE_SLOT_EMISSIVE,
    TEXTURE_SLOT_SPECULAR,
    TEXTURE_SLOT_SPECULAR_COLOR,
    TEXTURE_SLOT_CLEARCOAT,
    TEXTURE_SLOT_CLEARCOAT_ROUGHNESS,
    TEXTURE_SLOT_CLEARCOAT_NORMAL,
    TEXTURE_SLOT_SHEEN_COLOR,
    TEXTURE_SLOT_SHEEN_ROUGHNESS,
    TEXTURE_SLOT_TRANSMISSION,
    TEXTURE_SLOT_THICKNESS,
    TEXTURE_SLOT_IRIDESCENCE,
    TEXTURE_SLOT_IRIDESCENCE_THICKNESS,
    TEXTURE_SLOT_ANISOTROPY,
    TEXTURE_SLOT_COUNT
} TextureSlot;

typedef enum TextureWrap { TEXTURE_WRAP_REPEAT, TEXTURE_WRAP_CLAMP, TEXTURE_WRAP_MIRROR } TextureWrap;
typedef enum TextureFilter { TEXTURE_FILTER_LINEAR, TEXTURE_FILTER_NEAREST } TextureFilter;
typedef enum TextureMipmaps { TEXTURE_MIPMAPS_LINEAR, TEXTURE_MIPMAPS_NEAREST, TEXTURE_MIPMAPS_NONE } TextureMipmaps;

/* Zero repeats and filters trilinearly. */
typedef struct SamplerRecord {
    TextureWrap wrap_u, wrap_v;
    TextureFilter magnify, minify;
    TextureMipmaps mipmaps;
} SamplerRecord;

/* Zero is no image. Otherwise the image's index plus one in a document, and the bits of its id in the store. */
typedef uint64_t ImageReference;

typedef struct TextureRecord {
    ImageReference image;
    SamplerRecord sampler;
    uint32_t uv_set;
    /* As KHR_texture_transform: scale, then rotate (radians), then offset. */
    float offset[2], rotation, scale[2];
} TextureRecord;

typedef enum AlphaMode { ALPHA_MODE_OPAQUE, ALPHA_MODE_MASK, ALPHA_MODE_BLEND } AlphaMode;

typedef enum UniformKind { UNIFORM_KIND_FLOATS, UNIFORM_KIND_INTS, UNIFORM_KIND_TEXTURE } UniformKind;

/* A value for a uniform of a user's shader. The uniform's declared type says how the numbers are grouped. */
typedef struct UniformRecord {
    const char *name;
    UniformKind kind;
    uint32_t count; /* of floats or ints */
    const float *floats;
    const int32_t *ints;
    ImageReference image;
    SamplerRecord sampler;
} UniformRecord;

enum { GLSL_COLOR_COUNT = 8 };

typedef struct GlslRecord {
    const char *shader;
    float colors[GLSL_COLOR_COUNT][4]; /* u_color0, u_color1... */
    const UniformRecord *uniforms;
    uint32_t uniform_count;
} GlslRecord;

/* Factors have the names, units and meanings of the glTF specification. Colours are linear. */
typedef struct MaterialRecord {
    float base_color[4];
    float metallic, roughness;
    float emissive[3], emissive_strength;
    float normal_scale, occlusion_strength, alpha_cutoff;
    float ior;
    float specular, specular_color[3];
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float sheen_color[3], sheen_roughness;
    float transmission, thickness, attenuation_color[3];
    float attenuation_distance; /* INFINITY: nothing is absorbed */
    float dispersion;
    float iridescence, iridescence_ior, iridescence_thickness_min, iridescence_thickness_max;
    float anisotropy, anisotropy_rotation;
    TextureRecord textures[TEXTURE_SLOT_COUNT];
    AlphaMode alpha_mode;
    bool double_sided, unlit;
    const GlslRecord *glsl; /* Not NULL for a user's GLSL, to which only alpha_mode and double_sided apply. */
} MaterialRecord;

/* glTF's default material: white, fully metallic and fully rough. */
static inline MaterialRecord material_record_default(void)
{
    MaterialRecord material = {
        .base_color = {1, 1, 1, 1},
        .metallic = 1,
        .roughness = 1,
        .emissive_strength = 1,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5F,
        .ior = 1.5F,
        .specular = 1,
        .specular_color = {1, 1, 1},
        .clearcoat_normal_scale = 1,
        .attenuation_color = {1, 1, 1},
        .attenuation_distance = INFINITY,
        .iridescence_ior = 1.3F,
        .iridescence_thickness_min = 100,
        .iridescence_thickness_max = 400,
    };
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        material.textures[slot] = (TextureRecord){.scale = {1, 1}};
    return material;
}

/* Colours are stored in sRGB; every other slot holds plain numbers. */
static inline bool texture_slot_is_srgb(TextureSlot slot)
{
    return slot == TEXTURE_SLOT_BASE_COLOR || slot == TEXTURE_SLOT_EMISSIVE || slot == TEXTURE_SLOT_SPECULAR_COLOR ||
           slot == TEXTURE_SLOT_SHEEN_COLOR;
}
