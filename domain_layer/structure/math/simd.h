/* SIMD: the few operations that are worth writing for an instruction set, beside their portable forms. Only this file
 * and those named after a set use intrinsics. No form fuses a multiply with an add or reorders a sum, so all give the
 * same bits. */
#pragma once

#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/math/scalar.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if COMPILER_HAS_EXTENSIONS && defined __SSE2__
#define SIMD_X86 1
#include <emmintrin.h>
/* Compiles a function, and all that it calls, for AVX2 and the bit instructions that came with it. Only call it
 * if simd_has_avx2(). */
#define SIMD_FOR_AVX2 __attribute__((target("avx2,bmi,bmi2"), flatten))
#else
#define SIMD_X86 0
#define SIMD_FOR_AVX2
#endif

#if COMPILER_HAS_EXTENSIONS && defined __aarch64__ && defined __ARM_NEON
#define SIMD_NEON 1
#else
#define SIMD_NEON 0
#endif

static inline bool simd_has_avx2(void)
{
#if SIMD_X86
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

/* Four numbers that are worked on at once. They may lie wherever one such number can. Functions take DoubleLanes by
 * pointer, since how they are passed by value differs between instruction sets.
 *
 * LANE(v, 2) is one of them. LANES_SET(v, EACH(a) * s + EACH(b)) works out a formula for each lane; the formula may
 * read `v` only through EACH. In it, EACH_WHERE(comparison) is a DoubleLaneMask: all ones in each lane where that
 * holds. */
#if COMPILER_HAS_EXTENSIONS

/* C's operators work on these as they are, so a formula is a few instructions on any processor. */
typedef float FloatLanes __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float))));
typedef double DoubleLanes __attribute__((vector_size(4 * sizeof(double)), aligned(sizeof(double))));
typedef int64_t DoubleLaneMask __attribute__((vector_size(4 * sizeof(int64_t)), aligned(sizeof(int64_t))));

#define LANE(v, lane) ((v)[lane])
#define LANES_SET(v, formula) ((v) = (formula))
#define EACH(v) (v)
#define EACH_WHERE(comparison) ((DoubleLaneMask)(comparison))

/* Three lanes of two DoubleLanes, by number: those of `w` count from 4. The fourth is that of `v`. */
#if defined __clang__
#define LANES_OF_BOTH(v, w, a, b, c) __builtin_shufflevector(v, w, a, b, c, 3)
#else
#define LANES_OF_BOTH(v, w, a, b, c) __builtin_shuffle(v, w, (DoubleLaneMask){a, b, c, 3})
#endif
/* DoubleLanes as FloatLanes. */
#define LANES_NARROWED(v) __builtin_convertvector(v, FloatLanes)

static inline FloatLanes float_lanes_abs(FloatLanes a)
{
    typedef int32_t Bits __attribute__((vector_size(sizeof(FloatLanes))));
    return (FloatLanes)((Bits)a & INT32_MAX);
}

static inline void double_lanes_abs(DoubleLanes *lanes)
{
    *lanes = (DoubleLanes)((DoubleLaneMask)*lanes & INT64_MAX);
}

/* For lanes that are not negative. */
static inline void double_lanes_take_sign(DoubleLanes *lanes, const DoubleLanes *signs)
{
    *lanes = (DoubleLanes)((DoubleLaneMask)*lanes | ((DoubleLaneMask)*signs & INT64_MIN));
}

#else

/* The same in plain C, where a formula is a loop. */
typedef struct {
    float at[4];
} FloatLanes;
typedef struct {
    double at[4];
} DoubleLanes;
typedef struct {
    int64_t at[4];
} DoubleLaneMask;

#define LANE(v, lane) ((v).at[lane])
#define LANES_SET(v, formula)            \
    for (int each = 0; each < 4; each++) \
    EACH(v) = (formula)
#define EACH(v) LANE(v, each)
#define EACH_WHERE(comparison) (-(int64_t)(comparison))

static inline DoubleLanes double_lanes_of_both(DoubleLanes v, DoubleLanes w, int a, int b, int c)
{
    const DoubleLanes both[] = {v, w};
    return (DoubleLanes){{both[a / 4].at[a % 4], both[b / 4].at[b % 4], both[c / 4].at[c % 4], v.at[3]}};
}

static inline FloatLanes double_lanes_narrowed(DoubleLanes v)
{
    return (FloatLanes){{(float)v.at[0], (float)v.at[1], (float)v.at[2], (float)v.at[3]}};
}

#define LANES_OF_BOTH double_lanes_of_both
#define LANES_NARROWED double_lanes_narrowed

static inline FloatLanes float_lanes_abs(FloatLanes a)
{
    LANES_SET(a, fabsf(EACH(a)));
    return a;
}

static inline void double_lanes_abs(DoubleLanes *lanes)
{
    LANES_SET(*lanes, fabs(EACH(*lanes)));
}

static inline void double_lanes_take_sign(DoubleLanes *lanes, const DoubleLanes *signs)
{
    LANES_SET(*lanes, copysign(EACH(*lanes), EACH(*signs)));
}

#endif

#define LANES_OF(v, a, b, c) LANES_OF_BOTH(v, v, a, b, c)

/* A vector in the first three lanes. The spare one is not zero, because gcc may clear it with a form of vmovq that
 * Valgrind 3.19 takes for an illegal instruction. */
#define LANES_OF_XYZ(v) ((DoubleLanes){(v).x, (v).y, (v).z, (v).z})

static inline FloatLanes float_lanes_load(const float *values)
{
    FloatLanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline FloatLanes float_lanes_min(FloatLanes a, FloatLanes b)
{
#if SIMD_X86
    return _mm_min_ps(a, b);
#else
    return (FloatLanes){MIN(LANE(a, 0), LANE(b, 0)), MIN(LANE(a, 1), LANE(b, 1)), MIN(LANE(a, 2), LANE(b, 2)),
                        MIN(LANE(a, 3), LANE(b, 3))};
#endif
}

static inline FloatLanes float_lanes_max(FloatLanes a, FloatLanes b)
{
#if SIMD_X86
    return _mm_max_ps(a, b);
#else
    return (FloatLanes){MAX(LANE(a, 0), LANE(b, 0)), MAX(LANE(a, 1), LANE(b, 1)), MAX(LANE(a, 2), LANE(b, 2)),
                        MAX(LANE(a, 3), LANE(b, 3))};
#endif
}

/* Whether the first three lanes are finite. */
static inline bool float_lanes_begin_finite(FloatLanes a)
{
    const FloatLanes size = float_lanes_abs(a);
#if SIMD_X86
    return (_mm_movemask_ps(_mm_cmple_ps(size, _mm_set1_ps(FLT_MAX))) & 7) == 7;
#else
    return LANE(size, 0) <= FLT_MAX && LANE(size, 1) <= FLT_MAX && LANE(size, 2) <= FLT_MAX;
#endif
}

/* Of the matrix whose columns are the first three lanes of each. */
static inline float float_lanes_determinant(FloatLanes x, FloatLanes y, FloatLanes z)
{
    const FloatLanes next_z = {LANE(z, 1), LANE(z, 2), LANE(z, 0), LANE(z, 3)};
    const FloatLanes next_y = {LANE(y, 1), LANE(y, 2), LANE(y, 0), LANE(y, 3)};
    FloatLanes products = {LANE(x, 2), LANE(x, 0), LANE(x, 1), LANE(x, 3)};
    LANES_SET(products, EACH(products) * (EACH(y) * EACH(next_z) - EACH(next_y) * EACH(z)));
    return LANE(products, 0) + LANE(products, 1) + LANE(products, 2);
}

/* Turns the rows of a matrix into its columns. */
static inline void float_lanes_transpose(FloatLanes m[4])
{
#if SIMD_X86
    _MM_TRANSPOSE4_PS(m[0], m[1], m[2], m[3]);
#else
    const FloatLanes a = m[0], b = m[1], c = m[2], d = m[3];
    for (int i = 0; i < 4; i++)
        m[i] = (FloatLanes){LANE(a, i), LANE(b, i), LANE(c, i), LANE(d, i)};
#endif
}

/* The next three are spelt as gcc makes one instruction of each. It would split a memcpy into halves on the stack, and
 * convert floats that it loads singly one by one. */
static inline void double_lanes_load(DoubleLanes *lanes, const double *values)
{
    *lanes = *(const DoubleLanes *)values;
}

static inline void double_lanes_store(const DoubleLanes *lanes, double *values)
{
    *(DoubleLanes *)values = *lanes;
}

static inline void double_lanes_widen(DoubleLanes *lanes, const float *values)
{
    const FloatLanes narrow = float_lanes_load(values);
    *lanes = (DoubleLanes){LANE(narrow, 0), LANE(narrow, 1), LANE(narrow, 2), LANE(narrow, 3)};
}

/* As scalar_min and scalar_max, into `a`. */
static inline void double_lanes_min(DoubleLanes *a, const DoubleLanes *b)
{
    for (int lane = 0; lane < 4; lane++)
        LANE(*a, lane) = MIN(LANE(*a, lane), LANE(*b, lane));
}

static inline void double_lanes_max(DoubleLanes *a, const DoubleLanes *b)
{
    for (int lane = 0; lane < 4; lane++)
        LANE(*a, lane) = MAX(LANE(*a, lane), LANE(*b, lane));
}

/* A bit for each lane that is set. */
static inline uint32_t double_lane_mask_bits(const DoubleLaneMask *mask)
{
    DoubleLaneMask bits = {1, 2, 4, 8};
    LANES_SET(bits, EACH(*mask) & EACH(bits));
    return (uint32_t)(LANE(bits, 0) | LANE(bits, 1) | LANE(bits, 2) | LANE(bits, 3));
}

enum { SIMD_LANES = 8 };

/* A box in each lane: the low planes then the high, by axis, by lane. It must be aligned to 32 bytes. */
typedef float BoxLanes[2][3][SIMD_LANES];

/* The ray along one axis. Index 0 is for the side by which it enters a box, and 1 for the side by which it leaves. */
typedef struct {
    float origin[2], inverse[2];
    uint32_t entry_side;
} RaySlab;

/* The bits of the distance at which a ray enters a lane's box, with the lane in place of the last three. Floats that
 * are not negative sort as their bits do, so the least key names the nearest box. */
typedef int32_t EntryKey;
enum { ENTRY_KEY_MISSED = INT32_MAX };

static inline int32_t float_bits(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The slab test of a ray against a box in each lane: false if it hits none. `limit` is the bits of the farthest
 * distance that counts. */
typedef bool SlabTest(const BoxLanes boxes, const RaySlab slabs[3], int32_t limit, EntryKey keys[SIMD_LANES]);
/* Gives the least key and leaves a miss in its place. `any_left` is whether another is `limit` or less. */
typedef EntryKey TakeNearest(EntryKey keys[SIMD_LANES], int32_t limit, bool *any_left);

/* Whether this processor has forms of its own of those two. */
static inline bool simd_has_slab_test(void)
{
    return SIMD_NEON || simd_has_avx2();
}

static inline bool slab_test_portable(const BoxLanes boxes, const RaySlab slabs[3], int32_t limit,
                                      EntryKey keys[SIMD_LANES])
{
    int32_t any_hit = 0;
    for (int32_t lane = 0; lane < SIMD_LANES; lane++) {
        int32_t entry = 0, exit = limit;
        for (int axis = 0; axis < 3; axis++) {
            const RaySlab *slab = &slabs[axis];
            const int32_t in = float_bits((boxes[slab->entry_side][axis][lane] - slab->origin[0]) * slab->inverse[0]);
            const int32_t out =
                float_bits((boxes[slab->entry_side ^ 1][axis][lane] - slab->origin[1]) * slab->inverse[1]);
            entry = MAX(entry, in);
            exit = MIN(exit, out);
        }
        keys[lane] = entry > exit ? ENTRY_KEY_MISSED : (entry & -SIMD_LANES) | lane;
        any_hit |= entry <= exit;
    }
    return any_hit;
}

static inline EntryKey take_nearest_portable(EntryKey keys[SIMD_LANES], int32_t limit, bool *any_left)
{
    EntryKey nearest = ENTRY_KEY_MISSED;
    int within = 0;
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        nearest = MIN(nearest, keys[lane]);
        within += keys[lane] <= limit;
    }
    keys[nearest % SIMD_LANES] = ENTRY_KEY_MISSED;
    *any_left = within > 1;
    return nearest;
}
