/* Any bytes as a sequence of calls, on ids that may have gone stale or belong to the other scene. */
#include "tests/fuzz/exercise.h"

#include <math.h>

enum { KEPT = 8, MOST_CALLS = 64, MOST_NODES = 300 };

typedef struct {
    const uint8_t *next, *end;
    strata_engine *engine;
    strata_scene scenes[2];
    strata_asset asset;
    strata_node nodes[KEPT];
    strata_snapshot snapshots[KEPT];
    strata_mesh_part parts[KEPT];
} Script;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static unsigned take(Script *script, unsigned limit)
{
    return script->next < script->end ? *script->next++ % limit : 0;
}

static float take_number(Script *script)
{
    static const float NUMBERS[] = {0, 1, -1, 0.5F, 2, 45, 1e-30F, 1e7F, 3e38F, NAN};
    return NUMBERS[take(script, sizeof NUMBERS / sizeof *NUMBERS)];
}

static void edit_graph(Script *s, strata_scene scene, strata_node node, strata_node other)
{
    static const char *const NAMES[] = {NULL, "a", "Knee", "Cloth", "a/b", "\xFF"};
    strata_node *made = &s->nodes[take(s, KEPT)];
    const char *name = NAMES[take(s, 6)];
    switch (take(s, 12)) {
    case 0:
        *made = strata_scene_add_node(s->engine, scene, &(strata_node_desc){name, .parent = other});
        break;
    case 1:
        *made = strata_asset_place(s->engine, s->asset, scene, &(strata_place_desc){.parent = other});
        break;
    case 2:
        *made = strata_node_clone(s->engine, node, other);
        break;
    case 3:
        *made = strata_node_find(s->engine, node, name);
        break;
    case 4:
        *made = strata_scene_add_camera(s->engine, scene, NULL);
        break;
    case 5:
        *made = (strata_node){0};
        break;
    case 6:
        strata_node_destroy(s->engine, node);
        break;
    case 7:
        strata_node_set_parent(s->engine, node, other, take(s, 2));
        break;
    case 8:
        strata_node_set_name(s->engine, node, name);
        break;
    case 9:
        strata_node_set_visible(s->engine, node, take(s, 2));
        break;
    case 10:
        strata_node_remove_components(s->engine, node, take(s, 8));
        break;
    default:
        strata_scene_reset(s->engine, scene);
    }
}

static void edit_look(Script *s, strata_node node, strata_node other)
{
    strata_mesh_part *part = &s->parts[take(s, KEPT)];
    float n[4];
    for (int i = 0; i < 4; i++)
        n[i] = take_number(s);
    const strata_transform pose = {{n[0], n[1], 0}, {n[2], 0, 0, 1}, {1, n[3], 1}};
    switch (take(s, 13)) {
    case 0:
        part->geometry = strata_geometry_create_box(s->engine, &(strata_box_desc){.width = n[0]});
        break;
    case 1:
        part->material = strata_material_create(s->engine, NULL);
        break;
    case 2:
        strata_geometry_release(s->engine, part->geometry);
        break;
    case 3:
        strata_material_release(s->engine, part->material);
        break;
    case 4:
        strata_node_get_mesh(s->engine, node, part, 1, &(size_t){0});
        break;
    case 5:
        strata_node_set_mesh(s->engine, node, part, 1);
        break;
    case 6:
        strata_geometry_update_attribute(s->engine, part->geometry, "a_position", take(s, 4), 1, n);
        break;
    case 7:
        strata_geometry_compute_normals(s->engine, part->geometry);
        break;
    case 8:
        strata_node_set_transform(s->engine, node, &pose);
        break;
    case 9:
        strata_node_set_instances(s->engine, node, &pose, take(s, 2));
        break;
    case 10:
        strata_node_set_skin(s->engine, node, &(strata_skin_desc){&other, .joint_count = 1});
        break;
    case 11:
        strata_node_set_morph_weights(s->engine, node, n, take(s, 4));
        break;
    default:
        strata_node_set_variant(s->engine, node, take(s, 2) ? "Flat" : NULL);
    }
}

static void travel_in_time(Script *s, strata_scene scene, strata_node node)
{
    strata_snapshot *snapshot = &s->snapshots[take(s, KEPT)];
    const float number = take_number(s);
    const unsigned flags = take(s, 8);
    switch (take(s, 12)) {
    case 0:
        *snapshot = strata_snapshot_create(s->engine, scene);
        break;
    case 1:
        strata_snapshot_restore(s->engine, *snapshot);
        break;
    case 2:
        strata_snapshot_destroy(s->engine, *snapshot);
        break;
    case 3:
        strata_history_checkpoint(s->engine, scene);
        break;
    case 4:
        strata_history_undo(s->engine, scene);
        break;
    case 5:
        strata_history_redo(s->engine, scene);
        break;
    case 6:
        strata_animation_play(
            s->engine, node,
            &(strata_play_desc){.clip = flags & 1, .fade_seconds = number, .once = flags & 2, .together = flags & 4});
        break;
    case 7:
        strata_animation_stop(s->engine, node, number);
        break;
    case 8:
        strata_animation_set_speed(s->engine, node, number);
        break;
    case 9:
        strata_camera_set_orbit(s->engine, node, &(strata_orbit){.radius = number});
        break;
    case 10:
        strata_director_update(s->engine, number);
        break;
    default:
        strata_asset_release(s->engine, s->asset);
    }
}

static void call(Script *s)
{
    strata_scene *scene = &s->scenes[take(s, 2)];
    const strata_node node = s->nodes[take(s, KEPT)], other = s->nodes[take(s, KEPT)];
    const unsigned choice = take(s, 32);
    strata_scene_info info = {0};
    strata_scene_get_info(s->engine, *scene, &info);
    if (choice == 31 || info.node_count > MOST_NODES) {
        strata_scene_destroy(s->engine, *scene);
        *scene = strata_scene_create(s->engine, NULL);
    } else if (choice == 30)
        exercise_scene(s->engine, *scene);
    else if (choice % 3 == 0)
        edit_graph(s, *scene, node, other);
    else if (choice % 3 == 1)
        edit_look(s, node, other);
    else
        travel_in_time(s, *scene, node);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static strata_document *document;
    if (!document)
        document = strata_document_read(
            &(strata_read_desc){SOURCE_FOLDER "/tests/fuzz/seeds/gltf/everything.gltf", .thread_count = 1});
    Script script = {data, data + size, .engine = strata_engine_create(&(strata_engine_desc){.thread_count = 1})};
    script.asset = strata_asset_create(script.engine, document);
    for (int i = 0; i < 2; i++)
        script.scenes[i] = strata_scene_create(script.engine, NULL);
    strata_node_list_imported(
        script.engine, script.nodes[KEPT - 1] = strata_asset_place(script.engine, script.asset, script.scenes[0], NULL),
        script.nodes, KEPT - 2, &(size_t){0});
    for (int i = 0; i < MOST_CALLS && script.next < script.end; i++)
        call(&script);
    exercise_scene(script.engine, script.scenes[0]);
    strata_engine_destroy(script.engine);
    return 0;
}
