/* Cameras in orbit. An orbit lays its pose and lens over the camera's own. */
#pragma once

#include "domain_layer/repo/camera_repo.h"
#include "domain_layer/scene/camera/camera_entity.h"
#include "domain_layer/scene/camera/orbit_value.h"

/* NULL if the camera has none. */
const Orbit *orbit_entity_get(const Store *store, Node camera);
Result orbit_entity_set(Store *store, Node camera, Orbit orbit);
void orbit_entity_end(Store *store, Node camera);
/* Of a camera that has an orbit. */
void orbit_entity_set_steered(Store *store, Node camera, bool steered);

/* Moves the steered cameras, lays every orbit again over what may have been edited, and ends those whose camera went.
 */
Result orbit_entity_update(Store *store, const OrbitGesture *gesture);
void orbit_entity_shutdown(Store *store);
