/* What the built-in programs read, laid out as their GLSL expects, and what tells one program from another. */
#ifndef STRATA_SHADING_RECORD_H
#define STRATA_SHADING_RECORD_H

#include "domain_layer/structure/math/matrix.h"
#include "infrastructure_layer/data/gl_record.h"
#include "infrastructure_layer/data/material_record.h"
#include "infrastructure_layer/data/vertex_stage_record.h"

/* The first units hold a material's textures, and the last five the view's. */
enum {
    MATERIAL_UNIT_COUNT = 11,
    UNIT_BACKDROP = MATERIAL_UNIT_COUNT,
    UNIT_LIGHT_GRID,
    UNIT_SHADOW_ATLAS,
    UNIT_ENVIRONMENT,
    UNIT_ALBEDO_TABLE,
    SHADING_UNIT_COUNT
};

enum { BLOCK_VIEW, BLOCK_MATERIAL, BLOCK_SHADOWS, SHADING_BLOCK_COUNT };

enum { SHADOW_VIEW_LIMIT = 64, UV_SET_COUNT = 2 };

/* `Light` in view_block.glsl. */
typedef struct ShadedLight {
    float position[3], reach_squared;
    float color[3], inverse_range;
    float direction[3], directional;
    float cone_scale, cone_offset, first_shadow, shadow_count;
} ShadedLight;

/* `View` in view_block.glsl. */
typedef struct ViewBlock {
    Mat4 clip_from_world, world_from_screen;
    float ambient[4][4];
    float forward[3], orthographic;
    float cells, slice_scale, slice_offset, first_cell;
    float atlas_texel[2], sharp_size[2];
    float turn[2], environment_intensity, exposure;
    float background_blur, padding[3];
    ShadedLight sun;
} ViewBlock;

/* `ShadowView` in shadows.glsl. */
typedef struct ShadowTile {
    Mat4 tile_from_world;
    float corner[2], size, texel_metres;
} ShadowTile;

/* `Material` in material_inputs.glsl. */
typedef struct MaterialBlock {
    float base_color[4];
    float emissive[3], alpha_cutoff;
    float specular_color[3], specular;
    float sheen_color[3], sheen_roughness;
    float absorption[3], thickness;
    float metallic, roughness, normal_scale, occlusion_strength;
    float ior, transmission, dispersion, clearcoat;
    float clearcoat_roughness, clearcoat_normal_scale, iridescence, iridescence_ior;
    float iridescence_thickness[2], anisotropy_direction[2];
    float anisotropy, padding[3];
    float uv_transforms[TEXTURE_SLOT_COUNT][2][4];
} MaterialBlock;

/* How a program reads one texture slot. */
typedef struct MapUse {
    uint8_t present : 1, transformed : 1, uv_set : 2, unit : 4;
} MapUse;

/* All that a program's source depends on. Compared as bytes, so it has no padding. */
typedef struct ProgramKey {
    uint32_t features;
    MapUse maps[TEXTURE_SLOT_COUNT];
    uint8_t output, tone_map, unused;
} ProgramKey;

typedef struct ShadingProgram {
    GlProgram program;
    VertexStageUniforms vertex;
    GlLocation flat_color; /* A vec4, in SHADING_OUTPUT_FLAT. */
    uint32_t number;       /* Small and dense, for sort keys. */
} ShadingProgram;

#endif
