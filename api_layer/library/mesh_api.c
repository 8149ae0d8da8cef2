#include <strata/mesh.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/scene/mesh_app_service.h"
#include "application_layer/scene/node_app_service.h"

static MeshPart part_from_api(strata_mesh_part part)
{
    return (MeshPart){API_ID(part.geometry), API_ID(part.material)};
}

/* Adds `node`, or if that is NULL changes `*id`, with these parts. The usual single part needs no memory. */
static Result apply_parts(Store *store, const strata_mesh_part *parts, size_t count, NewNode *node, Id *id)
{
    MeshPart single;
    MeshPart *converted = count == 1 ? &single : allocator_allocate(store_allocator(store), count, sizeof *converted);
    TRY(result_of_allocation(converted));
    for (size_t i = 0; i < count; i++)
        converted[i] = part_from_api(parts[i]);
    NewNode with_parts = node ? *node : (NewNode){0};
    with_parts.parts = converted;
    with_parts.part_count = (uint32_t)count;
    const Result result = node ? node_app_service_add(store, &with_parts, id)
                               : mesh_app_service_set(store, *id, converted, (uint32_t)count);
    if (converted != &single)
        allocator_free(store_allocator(store), converted);
    return result;
}

strata_node strata_scene_add_mesh(strata_engine *engine, strata_scene scene, const strata_mesh_desc *desc)
{
    const strata_node failed = {STRATA_INVALID_ID};
    if (!API_ACCEPTS(engine, desc, "desc must not be NULL") ||
        !API_ACCEPTS(engine,
                     !desc->part_count ||
                         (desc->parts && desc->part_count <= UINT32_MAX && !desc->geometry.id && !desc->material.id),
                     "give either a geometry and a material, or parts and part_count"))
        return failed;
    NewNode node = {.scene = API_ID(scene),
                    .parent = API_ID(desc->parent),
                    .name = desc->name,
                    .local = transform_from_api(&(strata_transform){desc->position, desc->rotation, desc->scale})};
    if (!API_ACCEPTS(engine, transform_is_finite(&node.local), "the position, rotation and scale must be finite"))
        return failed;
    const strata_mesh_part only = {desc->geometry, desc->material}, *parts = desc->part_count ? desc->parts : &only;
    Id id;
    return (strata_node){
        API_CREATE(engine, id, apply_parts(engine->store, parts, desc->part_count ? desc->part_count : 1, &node, &id))};
}

strata_status strata_node_set_mesh(strata_engine *engine, strata_node node, const strata_mesh_part *parts, size_t count)
{
    API_REQUIRE(engine, parts && count && count <= UINT32_MAX,
                "a mesh needs a part: to take one away, use strata_node_remove_components");
    return API_RUN(engine, apply_parts(engine->store, parts, count, NULL, &API_ID(node)));
}

strata_status strata_node_get_mesh(strata_engine *engine, strata_node node, strata_mesh_part *parts, size_t capacity,
                                   size_t *count)
{
    NodeMesh found;
    API_REQUIRE_LIST(engine, parts, capacity, count);
    API_TRY(engine, mesh_app_service_get(engine->store, API_ID(node), &found));
    *count = found.mesh ? found.mesh->part_count : 0;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        const MeshPart part = mesh_value_part(found.mesh, found.variant, i);
        parts[i] = (strata_mesh_part){{part.geometry.bits}, {part.material.bits}};
    }
    return STRATA_OK;
}

strata_status strata_node_set_material(strata_engine *engine, strata_node node, size_t part, strata_material material)
{
    return API_RUN(engine, mesh_app_service_set_material(engine->store, API_ID(node), part, API_ID(material)));
}

/* Replaces them all, or with a `first` those from that number on. */
static Result write_instances(Store *store, Id node, const size_t *first, const strata_transform *transforms,
                              size_t count)
{
    Blob *blob = blob_create(store_allocator(store), count * sizeof(Transform));
    TRY(result_of_allocation(blob));
    Transform *converted = blob_edit(blob);
    for (size_t i = 0; i < count; i++) {
        converted[i] = transform_from_api(&transforms[i]);
        if (first)
            converted[i].scale = vec3_from_api(transforms[i].scale);
    }
    const Result result = first ? mesh_app_service_update_instances(store, node, *first, blob)
                                : mesh_app_service_set_instances(store, node, blob);
    blob_release(blob);
    return result;
}

strata_status strata_node_set_instances(strata_engine *engine, strata_node node, const strata_transform *transforms,
                                        size_t count)
{
    API_REQUIRE(engine, !count || (transforms && count <= INT32_MAX),
                "transforms must not be NULL, nor more than 2^31");
    API_REQUIRE(engine, api_transforms_are_finite(transforms, count), "every transform must be finite");
    return API_RUN(engine, write_instances(engine->store, API_ID(node), NULL, transforms, count));
}

strata_status strata_node_update_instances(strata_engine *engine, strata_node node, size_t first, size_t count,
                                           const strata_transform *transforms)
{
    API_REQUIRE(engine, !count || (transforms && count <= INT32_MAX),
                "transforms must not be NULL, nor more than 2^31");
    API_REQUIRE(engine, api_transforms_are_finite(transforms, count), "every transform must be finite");
    return API_RUN(engine, write_instances(engine->store, API_ID(node), &first, transforms, count));
}

strata_status strata_node_remove_instances(strata_engine *engine, strata_node node)
{
    return API_RUN(engine, mesh_app_service_set_instances(engine->store, API_ID(node), NULL));
}

strata_status strata_node_list_instances(strata_engine *engine, strata_node node, strata_transform *transforms,
                                         size_t capacity, size_t *count)
{
    NodeMesh found;
    API_REQUIRE_LIST(engine, transforms, capacity, count);
    API_TRY(engine, mesh_app_service_get(engine->store, API_ID(node), &found));
    *count = found.instances ? instance_list_count(found.instances) : 0;
    for (size_t i = 0; i < *count && i < capacity; i++)
        transforms[i] = transform_to_api(instance_list_at(found.instances, i));
    return STRATA_OK;
}

_Static_assert(sizeof(strata_instance_values) == sizeof(InstanceValues) && sizeof(strata_color) == sizeof(strata_rect),
               "each of an instance's values is four floats");

static Result write_values(Store *store, Id node, InstanceValue member, size_t first, size_t count, const void *floats)
{
    if (count && (!floats || count > INT32_MAX / 4))
        return FAIL(store, RESULT_INVALID_ARGUMENT, "the values must not be NULL, nor more than 2^29");
    return mesh_app_service_set_values(store, node, member, first, count, floats);
}

strata_status strata_node_update_instance_colors(strata_engine *engine, strata_node node, size_t first, size_t count,
                                                 const strata_color *colors)
{
    return API_RUN(engine, write_values(engine->store, API_ID(node), INSTANCE_COLOR, first, count, colors));
}

strata_status strata_node_update_instance_frames(strata_engine *engine, strata_node node, size_t first, size_t count,
                                                 const strata_rect *frames)
{
    return API_RUN(engine, write_values(engine->store, API_ID(node), INSTANCE_FRAME, first, count, frames));
}

strata_status strata_node_update_instance_data(strata_engine *engine, strata_node node, size_t first, size_t count,
                                               const float *data)
{
    return API_RUN(engine, write_values(engine->store, API_ID(node), INSTANCE_DATA, first, count, data));
}

strata_status strata_node_list_instance_values(strata_engine *engine, strata_node node, strata_instance_values *values,
                                               size_t capacity, size_t *count)
{
    NodeMesh found;
    API_REQUIRE_LIST(engine, values, capacity, count);
    API_TRY(engine, mesh_app_service_get(engine->store, API_ID(node), &found));
    *count = found.instances ? instance_list_count(found.instances) : 1;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        const InstanceValues own = instance_values_at(found.values, i);
        memcpy(&values[i], &own, sizeof own);
    }
    return STRATA_OK;
}
