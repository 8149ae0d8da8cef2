#include "domain_layer/gl/context/context_service.h"

#include "domain_layer/canvas/canvas/canvas_entity.h"
#include "domain_layer/gl/context/context_entity.h"

static Result take_turn(Store *store)
{
    if (canvas_entity_kind(store) != CANVAS_HOST)
        return canvas_entity_acquire_context(store);
    TRY(context_entity_save_host(store));
    context_entity_reset_state(store);
    return RESULT_OK;
}

Result context_service_enter(Store *store)
{
    if (!context_entity_is_entered(store))
        TRY(take_turn(store));
    context_entity_push(store);
    return RESULT_OK;
}

void context_service_leave(Store *store)
{
    if (!context_entity_pop(store))
        return;
    if (canvas_entity_kind(store) == CANVAS_HOST)
        context_entity_restore_host(store);
    canvas_entity_release_context(store);
}

Result context_service_refuse_in_draw(Store *store, const char *what)
{
    if (context_entity_is_entered(store))
        return FAIL(store, RESULT_INVALID_STATE, "%s during a draw: do it in the frame callback instead", what);
    return RESULT_OK;
}
