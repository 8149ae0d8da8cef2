/* The rules of a light. */
#pragma once

#include "domain_layer/structure/math/quaternion.h"
#include "infrastructure_layer/data/light_record.h"

/* NULL if the light is sound; else the rule that it breaks. */
const char *light_value_fault(const LightRecord *light);
/* The rotation of a node whose light travels in `direction`, which is not zero. */
Quat light_value_aim(LightKind kind, Dvec3 direction);
