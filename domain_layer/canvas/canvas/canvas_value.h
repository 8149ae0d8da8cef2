/* What a canvas is asked to be, its size, and why one could not be had. */
#pragma once

#include "domain_layer/structure/store.h"
#include "infrastructure_layer/data/canvas_record.h"
#include "infrastructure_layer/data/input_record.h"

/* Records the cause and the cure, and gives the failure's code. */
Result canvas_value_explain(Store *store, const CanvasFailure *failure);
