/* The one source of memory, which the engine's user may replace. A zeroed Allocator is the C library's. */
#pragma once

#include <stddef.h>

typedef struct {
    /* As realloc, but a size of zero frees. Workers call it too. */
    void *(*reallocate)(void *memory, size_t size, void *user);
    void *user;
} Allocator;

/* Each gives memory aligned as malloc's, or NULL when there is none or count * size overflows. */
void *allocator_allocate(const Allocator *allocator, size_t count, size_t size);
void *allocator_allocate_zeroed(const Allocator *allocator, size_t count, size_t size);
/* On failure the old memory stays valid. */
void *allocator_resize(const Allocator *allocator, void *memory, size_t count, size_t size);
char *allocator_copy_text(const Allocator *allocator, const char *text);
void allocator_free(const Allocator *allocator, void *memory);
