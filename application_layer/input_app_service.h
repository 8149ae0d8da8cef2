/* Input, a frame at a time. */
#ifndef STRATA_INPUT_APP_SERVICE_H
#define STRATA_INPUT_APP_SERVICE_H

#include "domain_layer/structure/container/result.h"

typedef struct Store Store;

/* The first step of an update. Takes what the window or the host has reported since the last one, makes it this frame's
 * input, and queues an event for each report. Works with any canvas, or none. */
Result input_app_service_read(Store *store);

#endif
