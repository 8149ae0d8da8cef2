/* A program that was built from a user's GLSL, and values for its uniforms. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"
#include "infrastructure_layer/data/user_program_record.h"

#include <string.h>

/* Writes the start of a uniform among `words`, which are laid out as its program's. What does not fit is dropped. */
static inline void user_program_value_fill(UniformWord *words, const UserUniform *uniform, const void *numbers,
                                           uint32_t count)
{
    memcpy(words + uniform->first_word, numbers,
           (count < uniform->word_count ? count : uniform->word_count) * sizeof(UniformWord));
}

static inline const void *user_program_value_numbers(const UniformRecord *value)
{
    return value->kind == UNIFORM_KIND_FLOATS ? (const void *)value->floats : (const void *)value->ints;
}
