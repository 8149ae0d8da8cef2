#include "tests/benchmarks/bench_crowd.h"

#include "tests/benchmarks/world.h"

static strata_geometry create_body(strata_engine *engine)
{
    BodyVertex vertices[BODY_VERTICES];
    uint16_t indices[BODY_INDICES];
    make_body(vertices, indices);
    const strata_attribute attributes[] = {
        {.name = "a_position", .components = 3, .offset = offsetof(BodyVertex, position)},
        {.name = "a_joints0", .components = 4, .offset = offsetof(BodyVertex, joints)},
        {.name = "a_weights0", .components = 4, .offset = offsetof(BodyVertex, weights)},
    };
    return strata_geometry_create(engine, &(strata_geometry_desc){.vertices = vertices,
                                                                  .vertex_size = sizeof *vertices,
                                                                  .vertex_count = BODY_VERTICES,
                                                                  .attributes = attributes,
                                                                  .attribute_count = 3,
                                                                  .index_type = STRATA_INDEX_UINT16,
                                                                  .indices = indices,
                                                                  .index_count = BODY_INDICES});
}

static void add_sway(strata_engine *engine, strata_node root, const strata_node joints[JOINTS])
{
    float times[KEYS];
    strata_quat rotations[JOINTS][KEYS];
    strata_channel_desc channels[JOINTS];
    for (int key = 0; key < KEYS; key++)
        times[key] = (float)key / (KEYS - 1);
    for (int joint = 0; joint < JOINTS; joint++) {
        for (int key = 0; key < KEYS; key++)
            rotations[joint][key] =
                (strata_quat){0, 0, sinf(sway_radians(joint, key) / 2), cosf(sway_radians(joint, key) / 2)};
        channels[joint] = (strata_channel_desc){.node = joints[joint],
                                                .path = STRATA_CHANNEL_ROTATION,
                                                .times_seconds = times,
                                                .key_count = KEYS,
                                                .values = &rotations[joint][0].x,
                                                .value_count = 4 * KEYS};
    }
    strata_animation_add_clip(engine, root, &(strata_clip_desc){"sway", channels, JOINTS});
}

strata_node crowd_add_character(strata_engine *engine, strata_scene scene, strata_node parent, strata_material material)
{
    const strata_node root = strata_scene_add_mesh(
        engine, scene, &(strata_mesh_desc){.parent = parent, .geometry = create_body(engine), .material = material});
    strata_node joints[JOINTS];
    for (int i = 0; i < JOINTS; i++)
        joints[i] = strata_scene_add_node(
            engine, scene,
            &(strata_node_desc){.parent = i ? joints[i - 1] : root, .position = {0, i ? BONE_LENGTH : 0, 0}});
    strata_node_set_skin(engine, root, &(strata_skin_desc){.joints = joints, .joint_count = JOINTS});
    add_sway(engine, root, joints);
    return root;
}
