/* The GL implementation behind an engine's canvas: what it can do, and how much has been asked of it. */
#pragma once

#include "domain_layer/canvas/canvas/canvas_value.h"
#include "domain_layer/gl/named_object/gl_value.h"

typedef struct GlDevice GlDevice;

/* Loads GL's functions from the context that is current, and changes none of its state. */
Result device_entity_open(Store *store, GlLoader loader);

/* Forgets the device and whatever objects are left, without calling GL. */
void device_entity_close(Store *store);

/* For the entities that call GL. NULL without a canvas. */
GlDevice *device_entity_get(const Store *store);

/* Turns each misuse of GL that the driver notices into a warning. */
void device_entity_warn_of_errors(Store *store);

/* A driver may put off finding memory until a draw or an upload needs it. This asks GL whether that has failed, so it
 * is for moments that wait for GL anyway, such as reading pixels. */
Result device_entity_check_memory(Store *store);

/* Read once, when the context was made. All zero without a canvas. */
const GlLimits *device_entity_limits(const Store *store);

/* All zero without a canvas. */
const GlCounters *device_entity_counters(const Store *store);

/* Only with a canvas. */
const GlIdentity *device_entity_identity(const Store *store);
