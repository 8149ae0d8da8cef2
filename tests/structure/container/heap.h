/* A counting allocator for each test of the containers. A test fails if it leaks. */
#pragma once

#include "domain_layer/structure/container/allocator.h"
#include "tests/support/counting_allocator.h"
#include "tests/support/random.h"
#include "tests/support/require.h"

extern AllocationCounts heap_counts;
extern const Allocator heap;

void heap_add(TCase *tests);
