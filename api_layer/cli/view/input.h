/* Routes a frame's keys, clicks, drags and dropped files: to a panel if they land on one, and else to the scene. */
#pragma once

#include "api_layer/cli/view/viewer_state.h"

void input_route(Viewer *viewer);
