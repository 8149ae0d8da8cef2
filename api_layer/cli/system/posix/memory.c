#include "api_layer/cli/system/memory.h"

/* POSIX leaves that to the allocator. */
void memory_trim(void)
{
}
