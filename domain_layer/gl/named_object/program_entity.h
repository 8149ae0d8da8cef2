/* Linked programs. Their attributes and uniforms are read from GL once, so later look-ups ask it nothing. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"

/* An error gives the program's name, the stage, the line and the compiler's words. */
Result program_entity_create(Store *store, const GlProgramDesc *desc, GlProgram *program);

/* Compares strings: call it once and keep the answer. An array goes by its bare name. */
GlLocation program_entity_locate(const Store *store, GlProgram program, const char *uniform);

typedef struct GlVariables {
    const GlVariable *items;
    uint32_t count;
} GlVariables;

/* The active ones, without GL's own and the members of blocks. They last as long as the program. */
GlVariables program_entity_uniforms(const Store *store, GlProgram program);
GlVariables program_entity_attributes(const Store *store, GlProgram program);

/* Asks GL whether the program reads any uniform block. */
bool program_entity_has_blocks(Store *store, GlProgram program);

/* Asks GL what a uniform holds. */
void program_entity_read(Store *store, GlProgram program, const GlVariable *uniform, void *values);

/* Sets `count` elements of a uniform of the bound program. Matrices are column-major. */
void program_entity_set(Store *store, GlLocation location, GlValueType type, uint32_t count, const void *values);
