/* strata view: a model in a window. */
#pragma once

#include "api_layer/cli/options/options.h"

/* Returns the exit status. */
int viewer_run(const Options *options);
