/* Materials, as resources. A material keeps its images alive. An animation lays overrides over its factors: derived
 * state, never undone or exported. The zero id stands for glTF's default material wherever one is read. */
#pragma once

#include "domain_layer/resource/material/material_value.h"
#include "domain_layer/resource/resource/resource_entity.h"

/* Copies the record, whose image references are ids and are checked. The caller has a claim on the material. */
Result material_entity_create(Store *store, const char *name, Block *extras, const MaterialRecord *material, Id *id);
/* Of a live material. A NULL name keeps the old one. */
Result material_entity_set(Store *store, Id id, const char *name, const MaterialRecord *material);
/* Of a live GLSL material. */
Result material_entity_set_uniform(Store *store, Id id, const UniformRecord *uniform);

/* Of a live material, or none. Each lasts until the material next changes. */
const MaterialRecord *material_entity_authored(Store *store, Id id);
/* As it is drawn: with its overrides. */
const MaterialRecord *material_entity_current(Store *store, Id id);
/* Differs whenever material_entity_current() does. */
uint64_t material_entity_revision(Store *store, Id id);
/* Moves whenever any material's revision may have. */
uint64_t material_entity_epoch(const Store *store);

/* Lays `count` floats over those at byte `offset` of a live material's record. */
Result material_entity_override(Store *store, Id id, uint32_t offset, const float *values, uint32_t count);
void material_entity_drop_override(Store *store, Id id, uint32_t offset, uint32_t count);

void material_entity_shutdown(Store *store);
