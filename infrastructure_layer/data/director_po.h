/* Where the loop is. Times are seconds on the monotonic clock. */
#pragma once

#include <stdbool.h>

typedef struct DirectorPo {
    bool in_frame, stopping;
    bool frame_requested;
    double requested_time;
    double last_tick;
    double elapsed_seconds; /* that the last update advanced */
} DirectorPo;
