#include "domain_layer/gl/context/context_entity.h"

#include "domain_layer/gl/context/pipeline_entity.h"
#include "domain_layer/gl/named_object/binding_entity.h"
#include "domain_layer/gl/named_object/device_entity.h"
#include "domain_layer/repo/context_repo.h"
#include "infrastructure_layer/external/opengl/gl_state.h"

void context_entity_push(Store *store)
{
    context_repo_get(store)->depth++;
}

bool context_entity_pop(Store *store)
{
    return --context_repo_get(store)->depth == 0;
}

bool context_entity_is_entered(const Store *store)
{
    return context_repo_get(store)->depth > 0;
}

void context_entity_reset_state(Store *store)
{
    gl_state_assume_basics(device_entity_get(store));
    binding_entity_distrust(store);
    pipeline_entity_distrust(store);
}

Result context_entity_save_host(Store *store)
{
    if (!gl_device_answers(device_entity_get(store)))
        return canvas_value_explain(store, &(CanvasFailure){.fault = CANVAS_FAULT_NOT_CURRENT});
    SurfacePo *surface = &context_repo_get(store)->surface;
    const GlHostView view = gl_state_save_host(device_entity_get(store));
    surface->host_framebuffer = view.framebuffer;
    surface->host_viewport = view.viewport;
    return RESULT_OK;
}

void context_entity_restore_host(Store *store)
{
    gl_state_restore_host(device_entity_get(store));
}

void context_entity_shutdown(Store *store)
{
    ARRAY_FREE(store_allocator(store), &context_repo_get(store)->scopes);
    slot_table_free(&context_repo_get(store)->scope_ids, store_allocator(store));
    *context_repo_get(store) = (ContextPo){0};
}
