/* An allocator that counts, and can fail one request: for showing that nothing leaks, allocates or breaks. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    atomic_size_t requests; /* to allocate or resize, so far */
    atomic_size_t live_blocks, live_bytes;
    size_t failing_request; /* counted from 1; 0 is none */
} AllocationCounts;

/* For an Allocator or a strata_allocator whose `user` is the AllocationCounts. */
void *counting_reallocate(void *memory, size_t size, void *user);
/* Makes the nth request from now fail; 0 makes none. */
void counting_fail_nth(AllocationCounts *counts, size_t nth);
/* Whether that request has come. */
bool counting_has_failed(const AllocationCounts *counts);
