/* What compilers offer beyond C11, each beside its form in plain C. Only this file and math/simd.h ask which compiler
 * this is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _MSC_VER
typedef double max_align_t; /* Its C headers lack this, and its C++ headers have it so. */
#endif

#if defined __GNUC__ || defined __clang__

#define COMPILER_HAS_EXTENSIONS 1
#define COMPILER_IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

/* MinGW's printf follows C, but unless told so gcc checks its calls as if it were Microsoft's old one. */
#ifdef __clang__
#define CHECKED_FORMAT(index, first_argument) __attribute__((format(printf, index, first_argument)))
#else
#define CHECKED_FORMAT(index, first_argument) __attribute__((format(gnu_printf, index, first_argument)))
#endif
#define ALWAYS_INLINE __attribute__((always_inline)) static inline
#define LIKELY(condition) __builtin_expect(condition, true)
#define UNLIKELY(condition) __builtin_expect(condition, false)
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)

ALWAYS_INLINE uint32_t bits_count(uint64_t bits)
{
    return (uint32_t)__builtin_popcountll(bits);
}

/* The places of the lowest and the highest that is set. One must be. */
ALWAYS_INLINE uint32_t bits_lowest(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

ALWAYS_INLINE uint32_t bits_highest(uint64_t bits)
{
    return 63 - (uint32_t)__builtin_clzll(bits);
}

/* `product` may point to any unsigned type. */
#define MULTIPLY_OVERFLOWS(a, b, product) __builtin_mul_overflow(a, b, product)

#else

#define COMPILER_HAS_EXTENSIONS 0
#define COMPILER_IS_LITTLE_ENDIAN 1 /* C cannot tell, and all of MSVC's targets are. */
#define CHECKED_FORMAT(index, first_argument)
#define ALWAYS_INLINE static inline
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define PREFETCH_TO_WRITE(address) ((void)(address))

static inline uint32_t bits_count(uint64_t bits)
{
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static inline uint32_t bits_lowest(uint64_t bits)
{
    return bits_count(~bits & (bits - 1));
}

static inline uint32_t bits_highest(uint64_t bits)
{
    uint32_t place = 0;
    while (bits >>= 1)
        place++;
    return place;
}

#define MULTIPLY_OVERFLOWS(a, b, product) (*(product) = (uint64_t)(a) * (b), (a) && *(product) / (a) != (b))

#endif

#define PRINTF_LIKE(format_index) CHECKED_FORMAT(format_index, (format_index) + 1)
#define VPRINTF_LIKE(format_index) CHECKED_FORMAT(format_index, 0)
