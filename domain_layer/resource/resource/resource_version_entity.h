/* Versions of the resources, for snapshots. Taking one shares the whole table; going back to one touches only what a
 * given set of resources uses, so that undoing in one scene leaves the others' own resources alone. */
#pragma once

#include "domain_layer/resource/resource/resource_entity.h"

ImmutableSparseMap resource_version_entity_take(const Store *store);
void resource_version_entity_release(Store *store, ImmutableSparseMap *version);
/* Gives the live resources whose slots are the keys of `wanted`, and all that they used, their rows in `version`.
 * It does nothing, and cannot fail, if no resource was edited since. */
Result resource_version_entity_restore(Store *store, const ImmutableSparseMap *version,
                                       const ImmutableSparseMap *wanted);
