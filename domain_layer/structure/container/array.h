/* A typed array that grows. Zeroed, it is empty. The macros take its address and may evaluate arguments twice. */
#pragma once

#include "domain_layer/structure/container/allocator.h"
#include "domain_layer/structure/container/result.h"

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type. */
#define ARRAY(Item)             \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for `total` items in all. Gives a Result. */
#define ARRAY_RESERVE(allocator, array, total)                                                                         \
    ((total) <= (array)->capacity                                                                                      \
         ? RESULT_OK                                                                                                   \
         : ((array)->items = array_grow(allocator, (array)->items, &(array)->capacity, total, sizeof *(array)->items), \
            (total) <= (array)->capacity ? RESULT_OK : RESULT_OUT_OF_MEMORY))

/* Appends an item, which may be a compound literal. Gives a Result. */
#define ARRAY_PUSH(allocator, array, ...)                                                \
    (ARRAY_RESERVE(allocator, array, (array)->count + 1) == RESULT_OK                    \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, RESULT_OK) \
         : RESULT_OUT_OF_MEMORY)

#define ARRAY_FREE(allocator, array) \
    (allocator_free(allocator, (array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

/* The macros' worker. The new room is not initialised. On failure it gives `items` back and leaves `*capacity`. */
void *array_grow(const Allocator *allocator, void *items, size_t *capacity, size_t total, size_t item_size);
