/* A caller's array of ids that is being filled: what does not fit is only counted. */
#pragma once

#include "domain_layer/structure/identity/id.h"

#include <stddef.h>

typedef struct {
    uint64_t *bits;
    size_t capacity;
    size_t *count;
} IdList;

static inline void id_list_clear(IdList list)
{
    *list.count = 0;
}

static inline void id_list_add(IdList list, Id id)
{
    if (*list.count < list.capacity)
        list.bits[*list.count] = id.bits;
    ++*list.count;
}
