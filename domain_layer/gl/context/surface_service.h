/* The canvas as something to draw on. A window and a headless canvas are both drawn off screen, so either can be read
 * back at any time; in a host's context the surface is the framebuffer and viewport that the host left bound. */
#pragma once

#include "domain_layer/gl/context/surface_value.h"

/* Follows the canvas's size, and says where this frame goes. */
Result surface_service_prepare(Store *store, Surface *surface);

/* Ends the frame: resolves its samples and, in a window, shows it. */
void surface_service_present(Store *store);

/* The surface's area as RGBA8 with straight alpha, top row first. */
Result surface_service_read(Store *store, const Surface *surface, uint8_t *pixels);
