/* Time passing for everything that plays. */
#pragma once

#include "domain_layer/structure/store.h"

/* Advances every player, and lays what its clips sample over its scene. It allocates nothing. */
Result playback_service_advance(Store *store, double seconds);
/* Whether advancing would change anything. */
bool playback_service_any_playing(const Store *store);
