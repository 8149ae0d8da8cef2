/* The GL implementation behind an engine's canvas: what it can do, and how much has been asked of it. */
#ifndef STRATA_DEVICE_ENTITY_H
#define STRATA_DEVICE_ENTITY_H

#include "domain_layer/gl/named_object/gl_value.h"

/* Read once, when the context was made. All zero without a canvas. */
const GlLimits *device_entity_limits(const Store *store);

/* All zero without a canvas. */
const GlCounters *device_entity_counters(const Store *store);

#endif
