/* What a user asks of named objects. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"
#include "infrastructure_layer/data/user_object_record.h"

typedef struct ObjectSummary {
    GlKind kind;
    Id id; /* zero for the engine's own */
    const char *name;
    size_t bytes;
} ObjectSummary;
