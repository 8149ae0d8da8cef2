/* The rules of a light. */
#pragma once

#include "infrastructure_layer/data/light_record.h"

/* NULL if the light is sound; else the rule that it breaks. */
const char *light_value_fault(const LightRecord *light);
