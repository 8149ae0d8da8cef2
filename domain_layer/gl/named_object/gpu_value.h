/* GL in the engine's own words: handles, descriptors and pipeline state. No GL type or constant appears here;
 * external/opengl translates. A zeroed descriptor field is the usual choice. */
#pragma once

#include "domain_layer/canvas/canvas/canvas_value.h"
#include "domain_layer/structure/store.h"
#include "domain_layer/structure/vertex/vertex_layout.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What every device promises. Of its 32 texture units, the last is kept for editing textures. */
enum { GPU_UNIT_LIMIT = 31, GPU_ATTRIBUTE_LIMIT = 16, GPU_BLOCK_LIMIT = 12 };

/* A small, dense number for a row of the registry of named objects. Zero is "none". */
typedef uint32_t GpuObject;

typedef struct GpuBuffer {
    GpuObject object;
} GpuBuffer;

typedef struct GpuVertexArray {
    GpuObject object;
} GpuVertexArray;

typedef struct GpuProgram {
    GpuObject object;
} GpuProgram;

typedef struct GpuTexture {
    GpuObject object;
} GpuTexture;

typedef struct GpuTarget {
    GpuObject object;
} GpuTarget;

typedef struct GpuSampler {
    GpuObject object;
} GpuSampler;

typedef enum GpuKind {
    GPU_KIND_BUFFER,
    GPU_KIND_VERTEX_ARRAY,
    GPU_KIND_PROGRAM,
    GPU_KIND_TEXTURE,
    GPU_KIND_TARGET,
    GPU_KIND_SAMPLER,
    GPU_KIND_COUNT
} GpuKind;

/* A rectangle of pixels, from GL's origin: the first row of a texture, the bottom left of a target. */
typedef struct GpuRect {
    int32_t x, y, width, height;
} GpuRect;

typedef enum GpuUsage { GPU_USAGE_STATIC, GPU_USAGE_DYNAMIC, GPU_USAGE_STREAM } GpuUsage;

typedef struct GpuBufferDesc {
    const char *name;
    const void *data; /* NULL leaves the contents undefined. */
    size_t size;      /* May be zero. */
    GpuUsage usage;
} GpuBufferDesc;

/* Pixels are passed and read back as bytes for the 8-bit formats, uint32_t for the integer formats, and float for all
 * the float formats, the 16-bit ones included. Depth is neither passed nor read back. */
typedef enum GpuFormat {
    GPU_FORMAT_NONE,
    GPU_FORMAT_R8,
    GPU_FORMAT_RG8,
    GPU_FORMAT_RGBA8,
    GPU_FORMAT_SRGBA8,
    GPU_FORMAT_R16F,
    GPU_FORMAT_RG16F,
    GPU_FORMAT_RGBA16F,
    GPU_FORMAT_R32F,
    GPU_FORMAT_RGBA32F,
    GPU_FORMAT_RGB9E5, /* One uint32_t a pixel; cannot be drawn to. */
    GPU_FORMAT_R32UI,
    GPU_FORMAT_RGBA32UI,
    GPU_FORMAT_DEPTH24,
    GPU_FORMAT_DEPTH32F,
    /* In blocks of 4 x 4 pixels. Each level is written once, whole, and nothing else is done to them. */
    GPU_FORMAT_ETC2,
    GPU_FORMAT_SRGB_ETC2,
    GPU_FORMAT_ASTC,
    GPU_FORMAT_SRGB_ASTC,
    GPU_FORMAT_COUNT
} GpuFormat;

typedef enum GpuFilter { GPU_FILTER_LINEAR, GPU_FILTER_NEAREST } GpuFilter;
typedef enum GpuMipFilter { GPU_MIP_NONE, GPU_MIP_NEAREST, GPU_MIP_LINEAR } GpuMipFilter;
typedef enum GpuWrap { GPU_WRAP_CLAMP, GPU_WRAP_REPEAT, GPU_WRAP_MIRROR } GpuWrap;

typedef struct GpuSampling {
    GpuFilter min, mag; /* A texture that the device cannot filter is read with NEAREST. */
    GpuMipFilter mip;
    GpuWrap wrap_u, wrap_v;
    uint8_t anisotropy; /* 0 or 1 is off; reduced to what the device has. */
    bool compare;       /* For sampler*Shadow: passes where the reference is less than or equal to the texel. */
} GpuSampling;

/* SAMPLES only where the device has `sample_reads`. */
typedef enum GpuShape { GPU_SHAPE_2D, GPU_SHAPE_SAMPLES, GPU_SHAPE_COUNT } GpuShape;

enum { GPU_LEVELS_ALL = 255 };

typedef struct GpuTextureDesc {
    const char *name;
    GpuShape shape;
    GpuFormat format;
    uint32_t width, height;
    uint32_t samples;     /* For each pixel, of the shape SAMPLES. */
    uint32_t levels;      /* 0 is 1; reduced to the full chain, so GPU_LEVELS_ALL asks for that. */
    GpuSampling sampling; /* Applies where the texture is bound without a sampler. */
    const void *pixels;   /* Level 0, tightly packed; or NULL. */
} GpuTextureDesc;

/* A side of a mip level. */
static inline uint32_t gpu_level_size(uint32_t size, uint32_t level)
{
    return size >> level ? size >> level : 1;
}

/* A part of one level. */
typedef struct GpuTextureRegion {
    GpuRect rect;
    uint32_t level;
    uint32_t row_pixels; /* The distance between rows in the caller's memory; 0 is the rectangle's width. */
} GpuTextureRegion;

/* Either a texture that the caller keeps, or, without one, a format for storage that the target
 * owns and that can be blitted and read but not sampled. Zeroed: absent. */
typedef struct GpuAttachment {
    GpuTexture texture;
    GpuFormat format;
} GpuAttachment;

typedef struct GpuTargetDesc {
    const char *name;
    uint32_t width, height;
    uint32_t samples; /* 0 is 1; reduced to what the device has. A texture that is attached must have as many. */
    GpuAttachment color, depth;
} GpuTargetDesc;

/* A framebuffer: a target together with its attachments, which it owns. */
typedef struct GpuFramebufferDesc {
    const char *name;
    uint32_t width, height, samples;
    GpuFormat color;
    bool has_depth, sampled_depth;
    bool sampled_samples; /* A shader can read each sample of its colour. */
} GpuFramebufferDesc;

typedef struct GpuBlit {
    GpuTarget from, to;
    GpuRect from_rect, to_rect; /* Zeroed: the whole target. Resolving samples needs the two to be equal. */
    bool depth;                 /* Copies depth in place of colour. */
    bool smooth;                /* Filters colour when scaling. */
    bool flip;                  /* Turns the copy upside down. */
} GpuBlit;

/* Names that are indexed by the number to give them. Entries may be NULL, or unused by the program. */
typedef struct GpuNames {
    const char *const *items;
    size_t count;
} GpuNames;

enum { GPU_PIECE_LIMIT = 64 }; /* of the source of one stage */

/* The device's preamble defines this macro as its default precisions. It also uses it, except for a user's source,
 * whose #extension lines must come first. */
#define GPU_PRECISIONS "STRATA_PRECISIONS"

typedef struct GpuProgramDesc {
    const char *name;
    GpuNames vertex, fragment; /* Pieces of source, joined in order. The device puts its preamble first. */
    GpuNames attributes;       /* By location. */
    GpuNames blocks;           /* Uniform blocks, by binding point. */
    GpuNames samplers;         /* By texture unit. */
    const char *authored[2];   /* Each stage as a user wrote it, for an error to quote; or NULL. */
    uint32_t versions[2]; /* The GLSL version that each stage needs, where that is later than the device's usual one. */
} GpuProgramDesc;

typedef enum GpuValueType {
    GPU_VALUE_FLOAT,
    GPU_VALUE_VEC2,
    GPU_VALUE_VEC3,
    GPU_VALUE_VEC4,
    GPU_VALUE_INT,
    GPU_VALUE_IVEC2,
    GPU_VALUE_IVEC3,
    GPU_VALUE_IVEC4,
    GPU_VALUE_UINT,
    GPU_VALUE_UVEC2,
    GPU_VALUE_UVEC3,
    GPU_VALUE_UVEC4,
    GPU_VALUE_MAT2,
    GPU_VALUE_MAT3,
    GPU_VALUE_MAT4,
    GPU_VALUE_BOOL,
    GPU_VALUE_BVEC2,
    GPU_VALUE_BVEC3,
    GPU_VALUE_BVEC4,
    GPU_VALUE_SAMPLER_2D,
    GPU_VALUE_OTHER,
    GPU_VALUE_COUNT
} GpuValueType;

typedef struct GpuValueTraits {
    const char *name; /* as GLSL spells it */
    uint32_t numbers; /* in one value; each takes four bytes */
    bool integer;
} GpuValueTraits;

static inline GpuValueTraits gpu_value_traits(GpuValueType type)
{
    static const GpuValueTraits traits[GPU_VALUE_COUNT] = {
        {"float", 1, false}, {"vec2", 2, false},     {"vec3", 3, false},
        {"vec4", 4, false},  {"int", 1, true},       {"ivec2", 2, true},
        {"ivec3", 3, true},  {"ivec4", 4, true},     {"uint", 1, true},
        {"uvec2", 2, true},  {"uvec3", 3, true},     {"uvec4", 4, true},
        {"mat2", 4, false},  {"mat3", 9, false},     {"mat4", 16, false},
        {"bool", 1, true},   {"bvec2", 2, true},     {"bvec3", 3, true},
        {"bvec4", 4, true},  {"sampler2D", 1, true}, {"unsupported type", 0, false},
    };
    return traits[type];
}

/* Where a program keeps a uniform. Setting one that is GPU_LOCATION_NONE does nothing. */
typedef int32_t GpuLocation;
enum { GPU_LOCATION_NONE = -1 };

/* An active uniform or attribute of a linked program. */
typedef struct GpuVariable {
    char name[128]; /* An array's has no "[0]". */
    GpuValueType type;
    uint32_t count;
    bool is_array;
    GpuLocation location;
} GpuVariable;

typedef enum GpuStage { GPU_STAGE_VERTEX, GPU_STAGE_FRAGMENT, GPU_STAGE_LINK } GpuStage;

/* Why a program could not be built, in the compiler's words. */
typedef struct GpuBuildLog {
    GpuStage stage;
    uint32_t line; /* Of the first error; 0 if the compiler named none. */
    char text[1024];
} GpuBuildLog;

/* How a shader's input is read from the elements of a buffer. */
typedef struct GpuAttribute {
    uint32_t location;
    VertexFormat format;
    bool integer;    /* The shader declares an int or uint type. */
    uint32_t offset; /* Within an element. */
} GpuAttribute;

/* GL leaves an attribute undefined unless each number lies at a multiple of its size, and GPUs read whole words. WebGL
 * takes no longer stride. */
enum { GPU_VERTEX_ALIGNMENT = 4, GPU_STRIDE_LIMIT = 255 };

static inline uint32_t gl_aligned_stride(uint32_t value_size)
{
    return (value_size + GPU_VERTEX_ALIGNMENT - 1) / GPU_VERTEX_ALIGNMENT * GPU_VERTEX_ALIGNMENT;
}

/* Attributes that are interleaved in a buffer. */
typedef struct GpuStream {
    GpuBuffer buffer;
    size_t offset; /* Of the first element. */
    uint32_t stride;
    const GpuAttribute *attributes;
    uint32_t attribute_count;
    bool per_instance;
} GpuStream;

typedef struct GpuVertexArrayDesc {
    const char *name;
    const GpuStream *streams; /* May be none, for a shader that works from gl_VertexID. */
    size_t stream_count;
    GpuBuffer indices;
} GpuVertexArrayDesc;

/* What one instance of a draw is made of. */
typedef struct GpuPrimitives {
    GpuVertexArray vertex_array;
    Topology topology;
    IndexType index_type;
    size_t first;   /* The first vertex; with indices, the byte at which they start in their buffer. */
    uint32_t count; /* Of vertices or indices. */
} GpuPrimitives;

typedef enum GpuDepthTest {
    GPU_DEPTH_OFF,
    GPU_DEPTH_LESS,
    GPU_DEPTH_LEQUAL,
    GPU_DEPTH_GREATER,
    GPU_DEPTH_ALWAYS,
    GPU_DEPTH_EQUAL
} GpuDepthTest;
typedef enum GpuCull { GPU_CULL_NONE, GPU_CULL_BACK, GPU_CULL_FRONT } GpuCull;

/* ALPHA takes straight colour and PREMULTIPLIED takes premultiplied; both leave premultiplied colour and the right
 * coverage in the target. ADD leaves the target's alpha alone. SUM adds all four channels. SCREEN takes each channel
 * that share of its way to 1. */
typedef enum GpuBlend {
    GPU_BLEND_OFF,
    GPU_BLEND_ALPHA,
    GPU_BLEND_PREMULTIPLIED,
    GPU_BLEND_ADD,
    GPU_BLEND_SUM,
    GPU_BLEND_SCREEN
} GpuBlend;

enum { GPU_CLIP_PLANE_LIMIT = 8 };

/* The fixed-function state of a draw. sRGB encoding is never on. */
typedef struct GpuPipeline {
    GpuDepthTest depth_test;
    GpuCull cull;
    GpuBlend blend;
    bool depth_write;
    bool clockwise;                    /* Front faces wind clockwise, as under a mirroring transform. */
    bool no_color;                     /* Writes depth only. */
    uint8_t clip_planes;               /* How many of the program's gl_ClipDistance apply. */
    float offset_factor, offset_units; /* Polygon offset, of triangles; off when both are zero. */
} GpuPipeline;

/* Clears within the scissor rectangle, whatever the pipeline's masks. Depth becomes 1. */
typedef struct GpuClear {
    bool color, depth;
    float rgba[4]; /* An integer target is cleared to zero. */
} GpuClear;

/* The renderer asks these, and never which API it has. STRATA_GL_WITHOUT turns off any of the flags, for tests. */
typedef struct GpuLimits {
    uint32_t texture_size;
    uint32_t target_size;                          /* The longest side that can be drawn to. */
    uint32_t samples, half_samples, float_samples; /* The most, at least 1: for 8-bit, 16F and 32F targets. */
    uint32_t fragment_units, vertex_units;
    uint32_t block_size, block_alignment;
    uint32_t anisotropy;
    bool half_targets;    /* The 16F formats can be drawn to and blended. They can always be filtered. */
    bool float_targets;   /* The 32F formats can be drawn to. */
    bool float_blending;  /* They can be blended too. */
    bool float_filtering; /* They can be read with LINEAR. */
    bool sample_reads;    /* A shader can read each sample of a texture, through sampler2DMS. */
    bool narrow_reads;    /* A target of one or two channels may be read back as such, and not only as four. */
    bool loose_inputs;    /* An int input can be fed unsigned numbers, and a uint input signed ones. */
    bool clip_planes;     /* Triangles can be clipped to GPU_CLIP_PLANE_LIMIT planes of a program's own. */
    bool etc2, astc;
    bool blocks_are_slow; /* Software would decode a block for each texel that it reads. */
    /* llvmpipe compiles a shader for each mipmap build and each resolve, in every process, at 0.1 s or more apiece. */
    bool copies_are_slow;
    bool anisotropy_blurs; /* Mesa's software filter blurs even a texture that is seen head on, so `anisotropy` is 1. */
} GpuLimits;

typedef struct GpuIdentity {
    char renderer[128], version[128];
    CanvasApi api;
} GpuIdentity;

/* Totals since the context was made: subtract two readings to count a frame. */
typedef struct GpuCounters {
    uint64_t draws, instances, state_changes, uniform_writes, uploaded_bytes, queries;
} GpuCounters;

/* What the domain keeps of its device, and the device fills in. */
typedef struct GpuFacts {
    GpuLimits limits;
    GpuIdentity identity;
    GpuCounters counters;
} GpuFacts;

/* A context that is lost goes through these in turn. */
typedef enum GpuCondition {
    GPU_CONDITION_SOUND,
    GPU_CONDITION_LOST,     /* The store still holds handles to its objects. */
    GPU_CONDITION_FORGOTTEN /* It holds none, and the next use of GL starts a new context. */
} GpuCondition;
