/* Finds what an option such as --animation means, by number or by name. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* An array of structs that begin with their name. */
typedef struct {
    const void *items;
    size_t count, item_size;
} NamedItems;

/* When there is no such item, reports what `model` has instead and returns false. */
bool choice_find(const char *model, const char *option, const char *wanted, NamedItems list, size_t *index);
