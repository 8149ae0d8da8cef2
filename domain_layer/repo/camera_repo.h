/* The way to the camera context's record. */
#pragma once

#include "infrastructure_layer/data/camera_po.h"
#include "infrastructure_layer/data/store.h"

static inline CameraPo *camera_repo_get(const Store *store)
{
    return store->camera;
}

/* NULL if the camera has none. Few cameras do, so a search will serve. */
static inline OrbitPo *camera_repo_orbit(const Store *store, Id camera)
{
    for (size_t i = 0; i < store->camera->orbits.count; i++)
        if (id_equal(store->camera->orbits.items[i].camera, camera))
            return &store->camera->orbits.items[i];
    return NULL;
}
