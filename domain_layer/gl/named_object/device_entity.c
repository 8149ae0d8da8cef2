#include "domain_layer/gl/named_object/device_entity.h"

#include "domain_layer/gl/named_object/named_object_entity.h"
#include "domain_layer/repo/named_object_repo.h"

Result device_entity_open(Store *store, GlLoader loader)
{
    CanvasFailure failure = {0};
    named_object_repo_get(store)->device = gl_device_open(store_allocator(store), loader, &failure);
    return named_object_repo_device(store) ? RESULT_OK : canvas_value_explain(store, &failure);
}

void device_entity_close(Store *store)
{
    NamedObjectPo *registry = named_object_repo_get(store);
    named_object_entity_forget_all(store);
    gl_device_close(registry->device, store_allocator(store));
    *registry = (NamedObjectPo){0};
}

GlDevice *device_entity_get(const Store *store)
{
    return named_object_repo_device(store);
}

static void warn(void *store, const char *message)
{
    WARN((Store *)store, "OpenGL reports: %s", message);
}

void device_entity_warn_of_errors(Store *store)
{
    gl_device_report_errors(named_object_repo_device(store), (GlErrorListener){warn, store});
}

Result device_entity_check_memory(Store *store)
{
    if (!gl_device_had_memory(named_object_repo_device(store)))
        return FAIL(store, RESULT_OUT_OF_MEMORY,
                    "OpenGL ran out of memory while drawing or uploading, so the picture cannot be trusted: release "
                    "something, or use smaller images, fewer samples or a smaller canvas");
    return RESULT_OK;
}

const GlLimits *device_entity_limits(const Store *store)
{
    static const GlLimits none;
    return named_object_repo_device(store) ? gl_device_limits(named_object_repo_device(store)) : &none;
}

const GlCounters *device_entity_counters(const Store *store)
{
    static const GlCounters none;
    return named_object_repo_device(store) ? gl_device_counters(named_object_repo_device(store)) : &none;
}

const GlIdentity *device_entity_identity(const Store *store)
{
    return gl_device_identity(named_object_repo_device(store));
}
