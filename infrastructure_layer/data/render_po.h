/* The record of the render context. */
#pragma once

#include "domain_layer/structure/container/arena.h"
#include "domain_layer/structure/container/mutable_sparse_map.h"
#include "infrastructure_layer/data/render_record.h"

typedef struct RenderPo {
    ARRAY(ViewRecord) views;
    ARRAY(UserPassRecord) passes;
    OutlineRecord outline;
    EdgesRecord edges;

    ARRAY(KeptView *) kept_views;
    Arena arena;                   /* holds one view's Render value */
    MutableSparseMap deformations; /* DeformationRecord, by the geometry's slot */
    uint64_t swept_epoch;
    OutlineProgram outline_program;

    FrameStats stats, counting;
    GlCounters counted; /* GL's totals, as far as `counting` has taken them in or passed them over */
} RenderPo;
