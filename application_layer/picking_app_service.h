/* The use cases of picking. A ray is finite, and its direction is not zero. */
#pragma once

#include "domain_layer/scene/picking/picking_value.h"

Result picking_app_service_cast(Store *store, const PickRequest *request, PickMode mode, Ray ray, HitSink sink,
                                size_t *count);
Result picking_app_service_cast_many(Store *store, const PickRequest *request, RaySource rays, HitSink sink);
Result picking_app_service_prepare(Store *store, const PickRequest *request);
