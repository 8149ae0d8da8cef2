/* The record of the material context. Materials themselves are resources; this holds what is derived from them. */
#pragma once

#include "domain_layer/structure/container/mutable_sparse_map.h"
#include "domain_layer/structure/identity/id.h"
#include "infrastructure_layer/data/material_record.h"

enum { MATERIAL_WORDS = sizeof(MaterialRecord) / sizeof(float) };

/* A material as it is drawn while an animation drives some of its floats. */
typedef struct {
    Id id;
    uint64_t authored_revision; /* that `current` was made from; 0 if it must be made again */
    uint64_t revision;
    uint32_t overridden_count;
    bool overridden[MATERIAL_WORDS];
    float values[MATERIAL_WORDS];
    MaterialRecord current;
} MaterialOverridePo;

typedef struct MaterialPo {
    MutableSparseMap overrides; /* a material's slot to MaterialOverridePo */
    uint64_t override_changes;
    bool has_default;
    MaterialRecord default_material;
} MaterialPo;
