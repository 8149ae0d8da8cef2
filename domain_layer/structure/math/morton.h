/* Morton codes (the Z-order curve). Interleaving the bits of a cell's three coordinates gives one number, and sorting
 * by it keeps most neighbours in space near one another. */
#pragma once

#include <stdint.h>

/* Moves each of 21 bits to three times its place. */
static inline uint64_t morton_spread(uint64_t bits)
{
    bits = (bits | bits << 32) & 0x001F00000000FFFFU;
    bits = (bits | bits << 16) & 0x001F0000FF0000FFU;
    bits = (bits | bits << 8) & 0x100F00F00F00F00FU;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3U;
    return (bits | bits << 2) & 0x1249249249249249U;
}
