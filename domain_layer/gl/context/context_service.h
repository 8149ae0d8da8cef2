/* The bracket around all use of GL. An engine's context is current only inside it, so engines can share a thread with
 * one another and with a host's own GL, and can move between threads. A host's state is put back on the way out. */
#pragma once

#include "domain_layer/gl/named_object/gl_value.h"

/* Fails, saying what to do, when the engine has no canvas. Brackets nest, and inner ones cost nothing. */
Result context_service_enter(Store *store);

/* Once for each entry that succeeded. */
void context_service_leave(Store *store);

/* For `return context_service_leave_with(store, step(store));`. */
static inline Result context_service_leave_with(Store *store, Result result)
{
    context_service_leave(store);
    return result;
}

/* For what would pull the ground from under a draw. A user's code runs inside a bracket only as a pass. */
Result context_service_refuse_in_draw(Store *store, const char *what);
