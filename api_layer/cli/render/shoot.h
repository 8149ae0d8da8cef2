/* All that render does with one model: each of its frames is drawn, saved and reported. */
#pragma once

#include "api_layer/cli/render/studio.h"

bool shoot_model(Studio *studio, const Model *model);
