#include "domain_layer/resource/splat/depth_sort_value.h"

#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/math/scalar.h"
#include "domain_layer/structure/math/simd.h"

#include <string.h>

enum {
    DIGIT_BITS = 10,
    BUCKET_COUNT = 1 << DIGIT_BITS,
    LEFT_OUT = BUCKET_COUNT, /* the high digit of what is too near */
    BLOCK_SPLATS = 256,
    SPARE_WORDS = 1 << 16,
    FEW_WORDS = 24
};

typedef struct {
    const DepthSort *sort;
    uint32_t farthest_bits, shift; /* from a depth's bits to its key */
    uint32_t number_bits, low_bits;
} Keys;

static uint32_t bits_of(float value)
{
    return (uint32_t)float_bits(value);
}

static uint32_t bit_length(uint32_t value)
{
    return value ? bits_highest(value) + 1 : 0;
}

static Keys plan_keys(const DepthSort *sort, uint32_t count)
{
    const uint32_t number_bits = bit_length(count - 1), low_bits = MIN(32 - number_bits, DIGIT_BITS);
    const uint32_t farthest_bits = bits_of(MAX(sort->farthest, sort->nearest));
    const uint32_t range_bits = bit_length(farthest_bits - bits_of(sort->nearest)), key_bits = DIGIT_BITS + low_bits;
    return (Keys){sort, farthest_bits, range_bits > key_bits ? range_bits - key_bits : 0, number_bits, low_bits};
}

/* Four at once, while the fourth float that is loaded with a centre is still another's. */
static void find_depths(const DepthSource *source, uint32_t first, uint32_t count, float *restrict depths)
{
    const Vec3 *centres = source->centres + first, forward = source->forward;
    const float offset = source->offset;
    uint32_t i = 0;
    for (; i + 4 < count; i += 4) {
        const float *xyz = (const void *)(centres + i);
        FloatLanes axes[4] = {float_lanes_load(xyz), float_lanes_load(xyz + 3), float_lanes_load(xyz + 6),
                              float_lanes_load(xyz + 9)};
        float_lanes_transpose(axes);
        FloatLanes four;
        LANES_SET(four, EACH(axes[0]) * forward.x + EACH(axes[1]) * forward.y + EACH(axes[2]) * forward.z + offset);
        memcpy(depths + i, &four, sizeof four);
    }
    for (; i < count; i++)
        depths[i] = centres[i].x * forward.x + centres[i].y * forward.y + centres[i].z * forward.z + offset;
}

/* Both passes get their keys from here, and so round alike. */
static void find_keys(const Keys *plan, const DepthSource *source, uint32_t first, uint32_t count,
                      uint32_t *restrict keys)
{
    const float nearest = plan->sort->nearest;
    const uint32_t farthest_bits = plan->farthest_bits, shift = plan->shift;
    const uint32_t left_out = (uint32_t)LEFT_OUT << plan->low_bits;
    float depths[BLOCK_SPLATS];
    find_depths(source, first, count, depths);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t key = (farthest_bits - MIN(bits_of(depths[i]), farthest_bits)) >> shift;
        const uint32_t kept = 0U - (depths[i] >= nearest); /* a mask, as a branch here could not be predicted */
        keys[i] = (key & kept) | (left_out & ~kept);
    }
}

/* Advances each splat's bucket's cursor. With `words`, also puts the splat where that was. */
static inline void distribute(const Keys *plan, uint32_t *restrict cursors, uint32_t *restrict words)
{
    const uint32_t low_bits = plan->low_bits, low_mask = (1U << low_bits) - 1, number_bits = plan->number_bits;
    uint32_t number = 0, keys[BLOCK_SPLATS];
    for (size_t s = 0; s < plan->sort->source_count; s++) {
        const DepthSource *source = &plan->sort->sources[s];
        for (uint32_t first = 0; first < source->count; first += BLOCK_SPLATS) {
            const uint32_t count = MIN(source->count - first, BLOCK_SPLATS);
            find_keys(plan, source, first, count, keys);
            for (uint32_t i = 0; i < count; i++, number++) {
                const uint32_t place = cursors[keys[i] >> low_bits]++;
                if (words)
                    words[place] = (keys[i] & low_mask) << number_bits | number;
            }
        }
    }
}

static void counts_to_starts(uint32_t *counts, uint32_t digit_count)
{
    for (uint32_t digit = 0, start = 0; digit < digit_count; digit++) {
        const uint32_t count = counts[digit];
        counts[digit] = start;
        start += count;
    }
}

/* A stable counting sort by the digit at `shift`. Of each word it keeps the bits of `mask`. */
static void sort_by_digit(uint32_t *restrict words, uint32_t count, uint32_t shift, uint32_t mask,
                          uint32_t *restrict spare)
{
    uint32_t cursors[BUCKET_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++)
        cursors[words[i] >> shift & (BUCKET_COUNT - 1)]++;
    counts_to_starts(cursors, BUCKET_COUNT);
    for (uint32_t i = 0; i < count; i++)
        spare[cursors[words[i] >> shift & (BUCKET_COUNT - 1)]++] = words[i] & mask;
    memcpy(words, spare, count * sizeof *words);
}

static void sort_by_insertion(uint32_t *words, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t word = words[i];
        uint32_t place = i;
        for (; place && words[place - 1] > word; place--)
            words[place] = words[place - 1];
        words[place] = word;
    }
}

/* A bucket that is too large for the spare room is split in place by its highest bit, which is no longer stable. So
 * the parts are sorted by all their `bits`. The recursion goes no deeper than those. */
static void sort_crowded(uint32_t *words, uint32_t count, uint32_t bits, uint32_t *spare)
{
    if (count <= SPARE_WORDS) {
        for (uint32_t shift = 0; count > 1 && shift < bits; shift += DIGIT_BITS)
            sort_by_digit(words, count, shift, UINT32_MAX, spare);
        return;
    }
    uint32_t clear_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t word = words[i];
        words[i] = words[clear_count];
        words[clear_count] = word;
        clear_count += ~word >> (bits - 1) & 1;
    }
    sort_crowded(words, clear_count, bits - 1, spare);
    sort_crowded(words + clear_count, count - clear_count, bits - 1, spare);
}

static void finish_bucket(const Keys *plan, uint32_t *words, uint32_t count, uint32_t *spare)
{
    const uint32_t number_mask = (1U << plan->number_bits) - 1;
    if (count > FEW_WORDS && count <= SPARE_WORDS) {
        sort_by_digit(words, count, plan->number_bits, number_mask, spare);
        return;
    }
    if (count <= FEW_WORDS)
        sort_by_insertion(words, count);
    else
        sort_crowded(words, count, plan->number_bits + plan->low_bits, spare);
    for (uint32_t i = 0; i < count; i++)
        words[i] &= number_mask;
}

size_t depth_sort_value_room(uint32_t count)
{
    return (size_t)count + MIN(count, SPARE_WORDS);
}

uint32_t depth_sort_value_sort(const DepthSort *sort, uint32_t *room)
{
    uint32_t count = 0, cursors[BUCKET_COUNT + 1] = {0};
    for (size_t i = 0; i < sort->source_count; i++)
        count += sort->sources[i].count;
    if (!count)
        return 0;
    const Keys plan = plan_keys(sort, count);
    distribute(&plan, cursors, NULL);
    counts_to_starts(cursors, BUCKET_COUNT + 1);
    distribute(&plan, cursors, room);
    for (uint32_t bucket = 0, start = 0; bucket < BUCKET_COUNT; start = cursors[bucket++])
        finish_bucket(&plan, room + start, cursors[bucket] - start, room + count);
    return cursors[BUCKET_COUNT - 1];
}
