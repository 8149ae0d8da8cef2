/* The engine's own life: what follows every use case, and the end. */
#pragma once

#include "domain_layer/structure/store.h"

/* Frees the resources that the last use case left unused. */
void engine_app_service_tidy(Store *store);
/* Ends every context, the later ones first, and then the store. */
void engine_app_service_shutdown(Store *store);
