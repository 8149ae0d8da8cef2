/* The Render value in words, for the frame trace. */
#pragma once

#include "domain_layer/loop/render/render_value.h"

/* Does nothing unless a frame is being traced. */
void render_trace_print(Store *store, const Render *render);
