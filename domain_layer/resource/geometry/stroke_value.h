/* How a geometry's lines and points are widened, and which way it faces. The vertex stage does both, for each view. */
#pragma once

#include <stdbool.h>

typedef enum { FACING_FIXED, FACING_VIEW, FACING_UPRIGHT } Facing;

typedef enum { STROKE_NONE, STROKE_PIXELS, STROKE_METRES } StrokeUnit;
typedef enum { JOIN_MITER, JOIN_ROUND, JOIN_BEVEL } StrokeJoin;
typedef enum { CAP_BUTT, CAP_ROUND, CAP_SQUARE } StrokeCap;

/* Zeroed, there is none. */
typedef struct {
    StrokeUnit unit;
    StrokeJoin join;
    StrokeCap cap;
    float width;
    float dash, gap, dash_offset; /* along the line, in the geometry's space */
} Stroke;

/* A miter may be this many widths long, as in SVG and stroke.glsl. */
enum { MITER_LIMIT = 4 };

/* In widths, how far from its vertex a miter or a square's corner can lie. */
static inline float stroke_overhang(const Stroke *stroke)
{
    return stroke->join == JOIN_MITER ? (float)MITER_LIMIT / 2.0F : 0.75F;
}

/* The same in the geometry's space; 0 unless that is what its width is measured in. */
static inline float stroke_overhang_metres(const Stroke *stroke)
{
    return stroke->unit == STROKE_METRES ? stroke->width * stroke_overhang(stroke) : 0;
}
