/* Linked programs. Their attributes and uniforms are read from GL once, so later look-ups ask it nothing. */
#ifndef STRATA_PROGRAM_ENTITY_H
#define STRATA_PROGRAM_ENTITY_H

#include "domain_layer/gl/named_object/gl_value.h"

/* An error gives the program's name, the stage, the line and the compiler's words. */
Result program_entity_create(Store *store, const GlProgramDesc *desc, GlProgram *program);

/* Compares strings: call it once and keep the answer. An array goes by its bare name. */
GlLocation program_entity_locate(const Store *store, GlProgram program, const char *uniform);

/* Sets `count` elements of a uniform of the bound program. Matrices are column-major. */
void program_entity_set(Store *store, GlLocation location, GlValueType type, uint32_t count, const void *values);

#endif
