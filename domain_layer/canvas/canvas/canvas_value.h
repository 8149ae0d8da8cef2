/* What a canvas is asked to be, and its size. */
#ifndef STRATA_CANVAS_VALUE_H
#define STRATA_CANVAS_VALUE_H

#include "infrastructure_layer/data/canvas_record.h"

#endif
