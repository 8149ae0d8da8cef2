/* The canvas: a window, a picture with no display, or a host's GL context. It owns the engine's GL context. */
#ifndef STRATA_CANVAS_ENTITY_H
#define STRATA_CANVAS_ENTITY_H

#include "domain_layer/canvas/canvas/canvas_value.h"
#include "domain_layer/structure/container/result.h"

typedef struct Store Store;

/* CANVAS_NONE until the engine is given one. */
CanvasKind canvas_entity_kind(const Store *store);

/* Zero without a canvas. */
CanvasSize canvas_entity_size(const Store *store);

/* Whether the user has asked to close the window. */
bool canvas_entity_should_close(const Store *store);

#endif
