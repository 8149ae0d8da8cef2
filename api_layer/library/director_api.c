#include <strata/director.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/loop/director_app_service.h"

#include <math.h>

typedef struct {
    strata_engine *engine;
    strata_director_desc desc;
} Listeners;

static void deliver_events(void *context)
{
    const Listeners *listeners = context;
    observer_list_deliver(listeners->engine);
}

static void call_frame_callback(void *context, double elapsed_seconds)
{
    const Listeners *listeners = context;
    listeners->engine->callback_depth++;
    listeners->desc.on_frame(listeners->engine, elapsed_seconds, listeners->desc.user);
    listeners->engine->callback_depth--;
}

static FrameHooks hooks_for(Listeners *listeners)
{
    return (FrameHooks){deliver_events, listeners->desc.on_frame ? call_frame_callback : NULL, listeners};
}

strata_status strata_director_init(strata_engine *engine)
{
    return API_RUN(engine, director_app_service_init(engine->store));
}

strata_status strata_director_start(strata_engine *engine, const strata_director_desc *desc)
{
    Listeners listeners = {engine, desc ? *desc : (strata_director_desc){0}};
    const LoopSettings loop = {listeners.desc.frame_count, listeners.desc.step_seconds, listeners.desc.on_demand};
    const FrameHooks hooks = hooks_for(&listeners);
    API_REQUIRE(engine, api_is_amount(loop.step_seconds), "step_seconds must be finite and not negative");
    return API_RUN(engine, director_app_service_start(engine->store, loop, &hooks));
}

strata_status strata_director_stop(strata_engine *engine)
{
    return API_RUN(engine, director_app_service_stop(engine->store));
}

strata_status strata_director_request_frame(strata_engine *engine, double delay_seconds)
{
    API_REQUIRE(engine, api_is_amount(delay_seconds), "the delay must be finite and not negative");
    return API_RUN(engine, director_app_service_request_frame(engine->store, delay_seconds));
}

strata_status strata_director_update(strata_engine *engine, double elapsed_seconds)
{
    Listeners listeners = {.engine = engine};
    const FrameHooks hooks = hooks_for(&listeners);
    API_REQUIRE(engine, api_is_amount(elapsed_seconds), "the elapsed time must be finite and not negative");
    return API_RUN(engine, director_app_service_update(engine->store, elapsed_seconds, &hooks));
}

strata_status strata_director_draw(strata_engine *engine)
{
    Listeners listeners = {.engine = engine};
    const FrameHooks hooks = hooks_for(&listeners);
    return API_RUN(engine, director_app_service_draw(engine->store, &hooks));
}
