#include "domain_layer/init/set_gl_context/set_gl_context_service.h"

#include "domain_layer/canvas/canvas/canvas_entity.h"
#include "domain_layer/canvas/input/input_entity.h"
#include "domain_layer/gl/context/context_entity.h"
#include "domain_layer/gl/context/context_service.h"
#include "domain_layer/gl/context/pipeline_entity.h"
#include "domain_layer/gl/context/surface_entity.h"
#include "domain_layer/gl/context/surface_service.h"
#include "domain_layer/gl/named_object/device_entity.h"
#include "domain_layer/gl/named_object/named_object_entity.h"
#include "domain_layer/gl/named_object/user_object_entity.h"

static Result load_device(Store *store)
{
    TRY(canvas_entity_acquire_context(store));
    const Result result = device_entity_open(store, canvas_entity_loader(store));
    /* A host's context is set up anew on each entry, and its debug output is the host's. */
    if (result == RESULT_OK && canvas_entity_kind(store) != CANVAS_HOST) {
        context_entity_reset_state(store);
        if (store_diagnostics(store)->debug)
            device_entity_warn_of_errors(store);
    }
    canvas_entity_release_context(store);
    return result;
}

static Result create_first_objects(Store *store)
{
    const CanvasKind kind = canvas_entity_kind(store);
    Surface surface;
    TRY(pipeline_entity_open(store));
    if (kind != CANVAS_HEADLESS)
        TRY(surface_entity_borrow(store, kind == CANVAS_HOST ? "canvas" : "window"));
    return surface_service_prepare(store, &surface);
}

static Result start_gl(Store *store)
{
    TRY(load_device(store));
    TRY(context_service_enter(store));
    return context_service_leave_with(store, create_first_objects(store));
}

Result set_gl_context_service_open(Store *store, const CanvasRecord *settings, const char *title)
{
    TRY(canvas_entity_open(store, settings, title, input_entity_listener(store)));
    const Result result = start_gl(store);
    if (result != RESULT_OK)
        set_gl_context_service_close(store);
    return result;
}

void set_gl_context_service_close(Store *store)
{
    if (store_diagnostics(store)->debug)
        user_object_entity_report_leaks(store);
    /* A context that cannot be made current frees its objects when it is destroyed. */
    if (device_entity_get(store) && context_service_enter(store) == RESULT_OK) {
        named_object_entity_destroy_all(store);
        context_service_leave(store);
    }
    device_entity_close(store);
    context_entity_shutdown(store);
    canvas_entity_close(store);
}
