/* Plain arrays of floats, as users and files give them. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

static inline bool floats_are_finite(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}
