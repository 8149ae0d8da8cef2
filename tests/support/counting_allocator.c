#include "tests/support/counting_allocator.h"

#include <malloc.h>
#include <stdlib.h>

void *counting_reallocate(void *memory, size_t size, void *user)
{
    AllocationCounts *counts = user;
    const size_t old_bytes = memory ? malloc_usable_size(memory) : 0;
    if (!size) {
        counts->live_blocks--;
        counts->live_bytes -= old_bytes;
        free(memory);
        return NULL;
    }
    if (++counts->requests == counts->failing_request)
        return NULL;
    const bool is_new = !memory;
    void *resized = realloc(memory, size);
    if (resized) {
        counts->live_blocks += is_new;
        counts->live_bytes += malloc_usable_size(resized) - old_bytes;
    }
    return resized;
}

void counting_fail_nth(AllocationCounts *counts, size_t nth)
{
    counts->failing_request = nth ? counts->requests + nth : 0;
}

bool counting_has_failed(const AllocationCounts *counts)
{
    return counts->failing_request && counts->requests >= counts->failing_request;
}
