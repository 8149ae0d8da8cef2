#include "api_layer/cli/system/memory.h"

#include <malloc.h>

void memory_trim(void)
{
    (void)malloc_trim(0);
}
