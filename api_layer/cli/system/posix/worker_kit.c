#include "api_layer/cli/system/posix/worker_kit.h"

#include <stdio.h>
#include <unistd.h>

int worker_kit_open_file(void)
{
    FILE *stream = tmpfile();
    if (!stream)
        return -1;
    const int descriptor = dup(fileno(stream));
    fclose(stream);
    return descriptor;
}

/* POSIX has no way, so a worker first finishes its model, and then finds its socket closed. */
void worker_kit_end_with_parent(void)
{
}
