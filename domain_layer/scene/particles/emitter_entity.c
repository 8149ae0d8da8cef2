#include "domain_layer/scene/particles/emitter_entity.h"

#include "domain_layer/repo/particles_repo.h"
#include "domain_layer/scene/particles/particle_system_value.h"
#include "domain_layer/scene/scene_graph/world_entity.h"

const ParticleSystem *emitter_entity_particles(const Store *store, const Scene *scene, uint32_t slot)
{
    const Id id = node_entity_id(store, scene, slot);
    const ParticleSystem *system = particles_repo_system(store, id_slot(id));
    return system && id_equal(system->node, id) ? system : NULL;
}

/* Gives the node's world matrix too. */
static Result open_system(Store *store, Node node, Affine *matrix, ParticleSystem **system)
{
    const Id id = node_entity_id(store, node.scene, node.slot);
    TRY(world_entity_refresh(store, node.scene));
    *matrix = world_entity_matrix(node.scene, node.slot);
    TRY(result_of_allocation(*system = particles_repo_put_system(store, id_slot(id))));
    const Emitter *emitter = emitter_entity_get(node.scene, node.slot);
    /* Births in one space mean nothing in the other. */
    if (!id_equal((*system)->node, id) || (*system)->local != emitter->local)
        particle_system_restart(*system, emitter, matrix);
    (*system)->node = id;
    return RESULT_OK;
}

static void note_change(Store *store, Node node, ParticleSystem *system)
{
    ParticlesPo *po = particles_repo_get(store);
    system->revision = ++po->last_revision;
    po->any_active = true;
    component_entity_mark_changed(node.scene, node.slot);
}

/* An emitter at rest marks nothing, so that a still picture goes on being refined. */
static Result advance(Store *store, Node node, double seconds)
{
    const Emitter *emitter = emitter_entity_get(node.scene, node.slot);
    Affine matrix;
    ParticleSystem *system;
    const ParticleSystem *before = emitter_entity_particles(store, node.scene, node.slot);
    const bool had_any = before && before->particles.count > 0;
    TRY(open_system(store, node, &matrix, &system));
    TRY(particle_system_advance(system, store_allocator(store), emitter, &matrix, seconds));
    if (had_any || system->particles.count)
        note_change(store, node, system);
    particles_repo_get(store)->any_active |= emitter->rate > 0 || isfinite(system->until_burst);
    return RESULT_OK;
}

static void sweep(Store *store)
{
    MutableSparseMap *systems = &particles_repo_get(store)->systems;
    for (uint32_t key = 0; mutable_sparse_map_seek(systems, &key); key++) {
        ParticleSystem *system = particles_repo_system(store, key);
        Node node;
        if (node_entity_find(store, system->node, &node) && emitter_entity_get(node.scene, node.slot))
            continue;
        particle_system_free(system, store_allocator(store));
        mutable_sparse_map_remove(systems, key);
    }
}

static Result advance_all(Store *store, double seconds)
{
    sweep(store);
    particles_repo_get(store)->any_active = false;
    for (size_t i = 0; i < scene_entity_count(store); i++)
        for (Node node = {scene_entity_at(store, i), 0}; component_entity_seek(node.scene, COLUMN_EMITTER, &node.slot);
             node.slot++)
            TRY(advance(store, node, seconds));
    return RESULT_OK;
}

Result emitter_entity_set(Store *store, Node node, const Emitter *emitter)
{
    if (emitter_value_fault(emitter))
        return FAIL(store, RESULT_INVALID_ARGUMENT, "an emitter's %s", emitter_value_fault(emitter));
    if (emitter_value_capacity(emitter) > (double)PARTICLE_LIMIT)
        return FAIL(
            store, RESULT_LIMIT,
            "the emitter would keep %.3g particles alive, and the limit is %d: lower its rate, bursts or lifetime",
            emitter_value_capacity(emitter), PARTICLE_LIMIT);
    Blob *data = blob_copy(store_allocator(store), emitter, sizeof *emitter);
    TRY(result_of_allocation(data));
    const Result result = component_entity_attach(store, node.scene, COLUMN_EMITTER, node.slot, data, NULL, 0);
    blob_release(data);
    particles_repo_get(store)->advance_all = advance_all;
    particles_repo_get(store)->any_active = true;
    return result;
}

Result emitter_entity_remove(Store *store, Node node)
{
    TRY(component_entity_remove(store, node.scene, COLUMN_EMITTER, node.slot));
    ParticleSystem *system = particles_repo_system(store, id_slot(node_entity_id(store, node.scene, node.slot)));
    if (system)
        system->node = (Id){0};
    return RESULT_OK;
}

/* The emitter's matrix in the space of its births, if its node stood at `position`. */
static Affine place_of(const ParticleSystem *system, const Affine *matrix, const Dvec3 *position)
{
    Affine place = system->local ? AFFINE_IDENTITY : *matrix, inverse;
    if (position && !system->local)
        place.translation = *position;
    else if (position && affine_inverse(matrix, &inverse))
        place.translation = affine_point(&inverse, *position);
    return place;
}

Result emitter_entity_emit(Store *store, Node node, uint32_t count, const Dvec3 *position)
{
    Affine matrix;
    ParticleSystem *system;
    TRY(open_system(store, node, &matrix, &system));
    if ((uint64_t)system->births.count + count > PARTICLE_LIMIT)
        return FAIL(store, RESULT_LIMIT,
                    "the emitter has %zu particles, and %u more would pass the limit of %d: emit fewer",
                    system->births.count, count, PARTICLE_LIMIT);
    const Affine place = place_of(system, &matrix, position);
    TRY(particle_system_emit(system, store_allocator(store), emitter_entity_get(node.scene, node.slot), &place, count));
    note_change(store, node, system);
    return RESULT_OK;
}

Result emitter_entity_restart(Store *store, Node node, double seconds)
{
    const Emitter *emitter = emitter_entity_get(node.scene, node.slot);
    Affine matrix;
    ParticleSystem *system;
    TRY(open_system(store, node, &matrix, &system));
    ParticleSystem fresh = {.node = system->node};
    particle_system_restart(&fresh, emitter, &matrix);
    const Result result = particle_system_advance(&fresh, store_allocator(store), emitter, &matrix, seconds);
    particle_system_free(result == RESULT_OK ? system : &fresh, store_allocator(store));
    TRY(result);
    *system = fresh;
    note_change(store, node, system);
    return RESULT_OK;
}

Result emitter_entity_advance_all(Store *store, double seconds)
{
    const ParticlesPo *po = particles_repo_get(store);
    return po->advance_all ? po->advance_all(store, seconds) : RESULT_OK;
}

bool emitter_entity_any_active(const Store *store)
{
    return particles_repo_get(store)->any_active;
}

void emitter_entity_shutdown(Store *store)
{
    MutableSparseMap *systems = &particles_repo_get(store)->systems;
    for (uint32_t key = 0; mutable_sparse_map_seek(systems, &key); key++)
        particle_system_free(particles_repo_system(store, key), store_allocator(store));
    mutable_sparse_map_free(systems, store_allocator(store));
}
