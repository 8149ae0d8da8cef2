/* Saving what the window shows, without its panels. */
#pragma once

#include "api_layer/cli/view/viewer_state.h"

/* As MODEL-1.png in the working folder, or the first such name that is free. Prints the name. */
void screenshot_save(Viewer *viewer);
