/* Where the loop is, and its clock. */
#pragma once

#include "domain_layer/structure/store.h"

/* A frame's halves do not nest: entering fails inside one. */
Result director_entity_enter_frame(Store *store);
void director_entity_leave_frame(Store *store);

/* Fails inside a frame. */
Result director_entity_start(Store *store);
void director_entity_ask_to_stop(Store *store);
bool director_entity_is_stopping(const Store *store);

/* The seconds since it was last called. */
double director_entity_tick(Store *store);

void director_entity_set_elapsed(Store *store, double seconds);
double director_entity_elapsed(const Store *store);

/* The earliest request counts. */
void director_entity_request_frame(Store *store, double delay_seconds);
/* How long the loop may sleep: for ever if no frame was requested. The request is then forgotten. */
double director_entity_take_request(Store *store);
