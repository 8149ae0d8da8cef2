#include "application_layer/engine_app_service.h"

#include "domain_layer/resource/resource/resource_entity.h"

void engine_app_service_tidy(Store *store)
{
    resource_entity_collect(store);
}

void engine_app_service_shutdown(Store *store)
{
    resource_entity_shutdown(store);
    store_destroy(store);
}
