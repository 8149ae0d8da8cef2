#include <strata/event.h>

#include "api_layer/library/api_boundary.h"

strata_observer strata_event_subscribe(strata_engine *engine, strata_event_kind kind, strata_event_callback callback,
                                       void *user)
{
    Id id;
    if (!API_ACCEPTS(engine, callback && (unsigned)kind < EVENT_KIND_COUNT, "it needs a callback and a known kind"))
        return (strata_observer){STRATA_INVALID_ID};
    const Observer observer = {.kind = kind, .callback = callback, .user = user};
    return (strata_observer){API_CREATE(engine, id, observer_list_add(engine, observer, &id))};
}

strata_status strata_event_unsubscribe(strata_engine *engine, strata_observer observer)
{
    return API_RUN(engine, observer_list_remove(engine, API_ID(observer)));
}
