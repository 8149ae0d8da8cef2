/* The reach of each geometry that is posed: worked out once, and shared by every node that draws it. */
#pragma once

#include "domain_layer/scene/pose/reach_value.h"
#include "domain_layer/structure/store.h"

/* Brings a live geometry's reach up to date, for a skin of `joint_count` joints or none. */
Result reach_entity_prepare(Store *store, Id geometry, uint32_t joint_count);
/* Of a prepared geometry. Any thread may call it. */
const ReachRecord *reach_entity_get(const Store *store, Id geometry);

/* Frees the reaches of geometries that are gone. It returns at once unless some resource has changed. */
void reach_entity_sweep(Store *store);
void reach_entity_shutdown(Store *store);
