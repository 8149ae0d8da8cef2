/* The user's observers, and the delivery of queued events to them. */
#pragma once

#include <strata/event.h>

#include "domain_layer/structure/container/array.h"
#include "domain_layer/structure/identity/slot_table.h"

typedef struct {
    Id id;
    strata_event_kind kind;
    strata_event_callback callback;
    void *user;
} Observer;

typedef struct {
    SlotTable ids;
    ARRAY(Observer) observers; /* in order of subscription; one whose id is retired waits here to be swept */
    size_t delivered;          /* how many of the queued events have been handed out */
    size_t accepted;           /* how many come from use cases that have succeeded */
    bool delivering;
} ObserverList;

Result observer_list_add(strata_engine *engine, Observer observer, Id *id);
Result observer_list_remove(strata_engine *engine, Id id);
/* Events that an observer causes wait their turn, so observers never nest. */
void observer_list_deliver(strata_engine *engine);
/* Forgets the events of a use case that failed. */
void observer_list_drop_events(strata_engine *engine);
void observer_list_free(ObserverList *list, const Allocator *allocator);
