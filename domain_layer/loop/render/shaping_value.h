/* Shaping: geometry that is made anew for each view. Billboards turn to it, particles take the place of
 * instances, wide lines and points become triangles, and what is small takes a coarser level of detail. The renderer
 * reaches all that through one Shaper, which the first use brings in, so a program that has none of them links neither
 * their code nor their GLSL. */
#pragma once

#include "domain_layer/loop/render/render_value.h"
#include "domain_layer/loop/render/stroke_table_value.h"
#include "domain_layer/resource/geometry/lod_value.h"
#include "domain_layer/scene/scene_graph/scene_state_value.h"
#include "domain_layer/structure/container/arena.h"

/* GL's copy of a geometry that has a stroke. */
typedef struct {
    Id geometry;
    uint64_t revision;
    StrokeLayout layout;
    GpuTable table;
    GpuVertexArray vertex_array; /* with only the instances' attributes */
} StrokeTable;

/* GL's copy of a node's particles. */
typedef struct {
    Id node;
    uint64_t revision;
    Dvec3 forward; /* along which they are sorted; or zero */
    GpuBuffer buffer;
} ParticleBuffer;

typedef struct Shaper {
    GpuNames glsl;
    /* The SHAPING_* bits that a geometry's facing and stroke call for. */
    uint32_t (*describe)(const Geometry *geometry);
    /* Completes the state of a batch that is shaped or has levels. If it is widened, it has no primitives yet. */
    Result (*prepare)(const Preparation *p, Arena *arena, const PassSetup *pass, const Run *run, DrawState *state);
    LodSorter *sort_by_lod;
    void (*sweep)(Store *store);
    void (*forget_gl)(Store *store);
} Shaper;

/* What it leaves in a state that takes more than an ordinary draw. */
struct ShapedDraw {
    /* With the program bound. Gives how many triangles it drew. */
    uint64_t (*draw)(Store *store, const DrawnSet *set, const Draw *draw);
    const Scene *emitters;     /* the scene, if each instance stands for a node's particles */
    const Lods *lods;          /* or NULL */
    uint32_t own_index_count;  /* after which theirs lie */
    const StrokeTable *stroke; /* or NULL */
    Texel stroke_uniforms[3];  /* u_stroke */
};
