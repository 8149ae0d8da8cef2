/* A program that was built from a user's GLSL, and values for its uniforms. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"
#include "infrastructure_layer/data/user_program_record.h"

static inline const void *user_program_value_numbers(const UniformRecord *value)
{
    return value->kind == UNIFORM_KIND_FLOATS ? (const void *)value->floats : (const void *)value->ints;
}
