/* The registry of GL objects. Each has a kind, a name that is also its KHR_debug label, and a size. The engine's own
 * objects and the user's are all here, and whatever is left is deleted with the canvas.
 *
 * Everything that touches GL, here and in the other gl/ entities, runs between context_service_enter and _leave. */
#ifndef STRATA_NAMED_OBJECT_ENTITY_H
#define STRATA_NAMED_OBJECT_ENTITY_H

#include "domain_layer/gl/named_object/gl_value.h"

/* Deletes an object of any kind and zeroes the handle. Does nothing for "none". */
void named_object_entity_destroy(Store *store, GlObject *object);

/* "none" for none. */
const char *named_object_entity_name(const Store *store, GlObject object);

#endif
