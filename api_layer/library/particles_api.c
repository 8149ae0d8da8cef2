#include <strata/particles.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/scene/particles_app_service.h"

_Static_assert((int)STRATA_MAX_EMITTER_KEYS == EMITTER_KEYS && (int)STRATA_MAX_PARTICLES == PARTICLE_LIMIT,
               "the limits agree");

static Emitter emitter_from_api(const strata_emitter_desc *desc)
{
    Emitter emitter = {.seed = desc->seed,
                       .rate = desc->rate,
                       .burst_count = desc->burst_count,
                       .burst_interval = desc->burst_interval_seconds,
                       .lifetime = desc->lifetime_seconds == 0 ? 1 : desc->lifetime_seconds,
                       .lifetime_variation = desc->lifetime_variation,
                       .box = vec3_from_api(desc->box),
                       .radius = desc->radius,
                       .velocity = vec3_from_api(desc->velocity),
                       .spread_degrees = desc->spread_degrees,
                       .speed_variation = desc->speed_variation,
                       .acceleration = vec3_from_api(desc->acceleration),
                       .drag = desc->drag,
                       .local = desc->local,
                       .size_count = desc->size_count,
                       .size_variation = desc->size_variation,
                       .color_count = desc->color_count,
                       .spin_degrees = desc->spin_degrees_per_second,
                       .stretch = desc->stretch_seconds,
                       .atlas_columns = MAX(desc->atlas_columns, 1),
                       .atlas_rows = MAX(desc->atlas_rows, 1),
                       .random_frame = desc->random_frame};
    for (size_t key = 0; key < EMITTER_KEYS; key++) {
        emitter.sizes[key] = desc->sizes[key];
        emitter.colors[key] = color_from_api(desc->colors[key]);
    }
    return emitter;
}

static strata_emitter_desc emitter_to_api(const Emitter *emitter)
{
    strata_emitter_desc desc = {.seed = emitter->seed,
                                .rate = emitter->rate,
                                .burst_count = emitter->burst_count,
                                .burst_interval_seconds = emitter->burst_interval,
                                .lifetime_seconds = emitter->lifetime,
                                .lifetime_variation = emitter->lifetime_variation,
                                .box = vec3_to_api(emitter->box),
                                .radius = emitter->radius,
                                .velocity = vec3_to_api(emitter->velocity),
                                .spread_degrees = emitter->spread_degrees,
                                .speed_variation = emitter->speed_variation,
                                .acceleration = vec3_to_api(emitter->acceleration),
                                .drag = emitter->drag,
                                .local = emitter->local,
                                .size_count = emitter->size_count,
                                .size_variation = emitter->size_variation,
                                .color_count = emitter->color_count,
                                .spin_degrees_per_second = emitter->spin_degrees,
                                .stretch_seconds = emitter->stretch,
                                .atlas_columns = emitter->atlas_columns,
                                .atlas_rows = emitter->atlas_rows,
                                .random_frame = emitter->random_frame};
    for (size_t key = 0; key < EMITTER_KEYS; key++) {
        desc.sizes[key] = emitter->sizes[key];
        desc.colors[key] = color_to_api(emitter->colors[key]);
    }
    return desc;
}

strata_status strata_node_set_emitter(strata_engine *engine, strata_node node, const strata_emitter_desc *desc)
{
    const Emitter emitter = desc ? emitter_from_api(desc) : (Emitter){0};
    return API_RUN(engine, particles_app_service_set_emitter(engine->store, API_ID(node), desc ? &emitter : NULL));
}

strata_status strata_node_get_emitter(strata_engine *engine, strata_node node, strata_emitter_desc *desc)
{
    const Emitter *emitter;
    const ParticleSystem *system;
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_TRY(engine, particles_app_service_get(engine->store, API_ID(node), &emitter, &system));
    *desc = emitter_to_api(emitter);
    return STRATA_OK;
}

strata_status strata_node_emit(strata_engine *engine, strata_node node, uint32_t count, const strata_dvec3 *position)
{
    const Dvec3 at = position ? dvec3_from_api(*position) : (Dvec3){0, 0, 0};
    API_REQUIRE(engine, dvec3_is_finite(at), "the position must be finite");
    return API_RUN(engine, particles_app_service_emit(engine->store, API_ID(node), count, position ? &at : NULL));
}

strata_status strata_node_restart_emitter(strata_engine *engine, strata_node node, double seconds)
{
    API_REQUIRE(engine, api_is_amount(seconds), "seconds must be finite, and 0 or more");
    return API_RUN(engine, particles_app_service_restart(engine->store, API_ID(node), seconds));
}

strata_status strata_node_list_particles(strata_engine *engine, strata_node node, strata_particle *particles,
                                         size_t capacity, size_t *count)
{
    const Emitter *emitter;
    const ParticleSystem *system;
    API_REQUIRE_LIST(engine, particles, capacity, count);
    API_TRY(engine, particles_app_service_get(engine->store, API_ID(node), &emitter, &system));
    *count = system ? system->particles.count : 0;
    for (size_t i = 0; i < *count && i < capacity; i++) {
        const Particle *particle = &system->particles.items[i];
        const Dvec3 position = dvec3_add(particle_system_origin(system), dvec3_from_vec3(particle->position));
        particles[i] = (strata_particle){
            dvec3_to_api(position), vec3_to_api(particle->velocity), (float)system->births.items[i].age,
            particle->size,         color_to_api(particle->color),   particle->frame};
    }
    return STRATA_OK;
}
