/* Seeded random numbers for property tests: the same on every run and platform. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* the seed, to begin with */
} Random;

/* The high half of a 64-bit linear congruence, with Knuth's constants. */
static inline uint32_t random_next(Random *random)
{
    random->state = random->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(random->state >> 32);
}

static inline uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_next(random) * limit >> 32);
}

static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * (random_next(random) / 4294967296.0);
}
