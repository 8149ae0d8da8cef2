#include "api_layer/cli/system/posix/worker_kit.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>

int worker_kit_open_file(void)
{
    return memfd_create("worker", 0);
}

void worker_kit_end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}
