#include <strata/orbit.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/scene/orbit_app_service.h"

strata_status strata_camera_set_orbit(strata_engine *engine, strata_node camera, const strata_orbit *orbit)
{
    if (!orbit)
        return API_RUN(engine, orbit_app_service_set(engine->store, API_ID(camera), NULL));
    const Orbit asked = {.target = dvec3_from_api(orbit->target),
                         .azimuth_degrees = orbit->azimuth_degrees,
                         .elevation_degrees = orbit->elevation_degrees,
                         .radius = orbit->radius != 0 ? orbit->radius : DEFAULT_ORBIT_RADIUS,
                         .min_radius = orbit->min_radius,
                         .max_radius = orbit->max_radius,
                         .bounds = box_from_api(&orbit->bounds)};
    API_REQUIRE(engine,
                dvec3_is_finite(asked.target) && isfinite(asked.azimuth_degrees) && isfinite(asked.elevation_degrees),
                "an orbit's target and angles must be finite");
    API_REQUIRE(engine,
                api_is_amount(asked.radius) && api_is_amount(asked.min_radius) && api_is_amount(asked.max_radius),
                "an orbit's radii must be finite and not negative");
    API_REQUIRE(engine, asked.max_radius == 0 || asked.min_radius <= asked.max_radius,
                "an orbit's min_radius must not be above its max_radius");
    API_REQUIRE(engine,
                asked.bounds.min.x > asked.bounds.max.x ||
                    (dvec3_is_finite(asked.bounds.min) && dvec3_is_finite(asked.bounds.max)),
                "an orbit's bounds must be finite, or empty");
    return API_RUN(engine, orbit_app_service_set(engine->store, API_ID(camera), &asked));
}

strata_status strata_camera_get_orbit(strata_engine *engine, strata_node camera, strata_orbit *orbit)
{
    Orbit current;
    API_REQUIRE(engine, orbit, "orbit must not be NULL");
    API_TRY(engine, orbit_app_service_get(engine->store, API_ID(camera), &current));
    *orbit = (strata_orbit){.target = dvec3_to_api(current.target),
                            .azimuth_degrees = current.azimuth_degrees,
                            .elevation_degrees = current.elevation_degrees,
                            .radius = current.radius,
                            .min_radius = current.min_radius,
                            .max_radius = current.max_radius,
                            .bounds = box_to_api(&current.bounds)};
    return STRATA_OK;
}

strata_status strata_camera_attach_control(strata_engine *engine, strata_node camera)
{
    return API_RUN(engine, orbit_app_service_attach(engine->store, API_ID(camera)));
}

strata_status strata_camera_detach_control(strata_engine *engine, strata_node camera)
{
    return API_RUN(engine, orbit_app_service_detach(engine->store, API_ID(camera)));
}
