#pragma once

#include <check.h>

/* Check's own assertions write to a pipe even when they hold, which is slow in a loop. */
#define require(condition) ((condition) ? (void)0 : ck_abort_msg("%s does not hold", #condition))
