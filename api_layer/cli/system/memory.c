#include "api_layer/cli/system/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *memory_require(void *allocated)
{
    if (allocated)
        return allocated;
    fputs("strata: out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}

void *memory_array(size_t count, size_t item_size)
{
    return memory_require(calloc(count ? count : 1, item_size));
}

/* The capacity is always a power of two, so it needs no field of its own. */
void *memory_grow(void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    return memory_require(reallocarray(items, count ? 2 * count : 1, item_size));
}

char *memory_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    return memory_require(size < 0 ? NULL : text);
}
