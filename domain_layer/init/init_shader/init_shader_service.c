#include "domain_layer/init/init_shader/init_shader_service.h"

#include "domain_layer/gl/context/context_service.h"
#include "domain_layer/gl/shader/shader_entity.h"

Result init_shader_service_apply(Store *store)
{
    TRY(context_service_enter(store));
    return context_service_leave_with(store, shader_entity_compile_pending(store));
}
