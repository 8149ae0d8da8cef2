#include "tests/system/robustness/misuse.h"

#include "tests/support/scene_digest.h"

#include <stdio.h>
#include <unistd.h>

Things good, stale, foreign;
Samples sample;
void *room;
const void *zeros;
char scratch_picture[] = "/tmp/strata-misuse-XXXXXX.png";

static uint64_t digest;
static int faults;

static const char UNIFORMS[] =
    "#version 330 core\nuniform float u_float; uniform int u_int; uniform sampler2D u_picture; out vec4 o;\n"
    "void main() { o = texture(u_picture, vec2(u_float, u_int)); }";
static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const strata_attribute POSITION = {"a_position", .components = 3}, MOVES = {"a_position", 3, .data = CORNERS};
static const strata_morph_target MORPH = {.attributes = &MOVES, .attribute_count = 1};
static const strata_channel_desc CHANNEL = {
    .path = STRATA_CHANNEL_VISIBLE, .times_seconds = CORNERS, .key_count = 1, .values = CORNERS + 3, .value_count = 1};

void a_event_callback(strata_engine *source, const strata_event *event, void *user)
{
    (void)source, (void)event, (void)user;
}

void a_trace_callback(const char *line, void *user)
{
    (void)line, (void)user;
}

strata_status a_scope_callback(strata_engine *source, void *user)
{
    (void)source, (void)user;
    return STRATA_OK;
}

static void a_pass(strata_engine *source, void *user)
{
    (void)source, (void)user;
}

static bool discard(const void *bytes, size_t size, void *user)
{
    (void)bytes, (void)size, (void)user;
    return true;
}

static void choose_plain_samples(void)
{
    static const strata_vec3 points[] = {{0, 0, 0}, {1, 0, 0}};
    static const strata_splat splat = {.scale = {1, 1, 1}};
    sample = (Samples){
        .canvas_desc = {STRATA_CANVAS_HEADLESS, 8, 8, .samples = 1},
        .geometry_desc = {.vertices = CORNERS,
                          .vertex_size = 12,
                          .vertex_count = 3,
                          .attributes = &POSITION,
                          .attribute_count = 1,
                          .morph_targets = &MORPH,
                          .morph_target_count = 1},
        .material_desc = stage_unlit((strata_color){1, 1, 1, 1}),
        .glsl_material_desc = {.shader = "uniforms"},
        .effect_desc = {"effect", .source = "vec4 effect(vec2 uv) { return vec4(1.0); }"},
        .image_desc = {.width = 1, .height = 1},
        .image_region = {0, 0, 1, 1},
        .read_desc = {.path = SOURCE_FOLDER "/demo/robot.gltf"},
        .environment_desc = {.pixels = CORNERS, .width = 2, .height = 1},
        .buffer_desc = {"thing", .size = 64},
        .program_desc = {"thing", COVER_VERTEX, UNIFORMS},
        .texture_desc = {"thing", 1, .height = 1},
        .target_desc = {"thing", 1, .height = 1},
        .capsule = {.radius = 1},
        .marker = {"thing", 0},
        .clip_desc = {"thing", &CHANNEL, 1},
        .lines_desc = {.points = points, .point_count = 2},
        .splats_desc = {.splats = &splat, .count = 1},
        .label_desc = {.text = "thing"},
        .lod = {.below_pixels = 1},
        .pass_desc = {"new pass", .run = a_pass},
        .export_desc = {.write = discard},
        .save_desc = {.write = discard},
        .pixels = {1, 1, .data = CORNERS},
        .input_event = {.kind = STRATA_INPUT_WHEEL},
        .light = strata_light_default(STRATA_LIGHT_SPOT),
        .section = {{{.normal = {0, 0, 1}}}, .plane_count = 1},
        .ray = {.direction = {0, 0, 1}},
        .dvec3 = {1, 0, 0},
        .bounds = {.max = {1, 1, 1}},
        .dmat4 = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}},
    };
}

static void choose_samples_with_ids(void)
{
    sample.mesh_desc.geometry = sample.mesh_part.geometry = good.geometry;
    sample.capture_desc.scene = sample.pick_desc.scene = sample.view_desc.scene = good.scene;
    sample.gizmo_desc = (strata_gizmo_desc){good.node, &good.other_node, .node_count = 1};
    sample.vertex_array_desc = (strata_vertex_array_desc){"thing", .program = good.program};
    sample.draw_desc = (strata_draw_desc){good.vertex_array, .count = 3};
    sample.retarget_desc = (strata_retarget_desc){good.root, "Wave", .name = "thing"};
    sample.skin_desc = (strata_skin_desc){&good.other_node, .joint_count = 1};
}

static void make_scene(strata_engine *owner, Things *made)
{
    made->scene = strata_scene_create(owner, "thing");
    made->geometry = strata_geometry_create(owner, &sample.geometry_desc);
    made->cloud = strata_geometry_create(
        owner, &(strata_geometry_desc){
                   .vertex_size = 12, .attributes = &POSITION, .attribute_count = 1, .vertex_capacity = 3});
    made->material = strata_material_create(owner, &sample.material_desc);
    made->node = strata_scene_add_mesh(
        owner, made->scene, &(strata_mesh_desc){"thing", .geometry = made->geometry, .material = made->material});
    made->other_node = strata_scene_add_node(owner, made->scene, NULL);
    strata_node_set_instances(owner, made->other_node, &(strata_transform){0}, 1);
    strata_node_set_camera(owner, made->node, NULL);
    strata_node_set_emitter(owner, made->other_node, &sample.emitter_desc);
    strata_geometry_desc points = sample.geometry_desc;
    points.topology = STRATA_TOPOLOGY_POINTS;
    made->points = strata_geometry_create(owner, &points);
    made->splats = strata_geometry_create_splats(owner, &sample.splats_desc);
    strata_node_set_light(owner, made->node, &sample.light);
    strata_node_set_label(owner, made->node, &sample.label_desc);
    strata_camera_set_orbit(owner, made->node, &sample.orbit);
    strata_animation_add_clip(owner, made->node, &sample.clip_desc);
    strata_animation_play(owner, made->node, NULL);
    made->asset = strata_asset_create(owner, good.document);
    made->root = strata_asset_place(owner, made->asset, made->scene, &(strata_place_desc){.position = {0, 0, 99}});
    strata_history_checkpoint(owner, made->scene);
    made->snapshot = strata_snapshot_create(owner, made->scene);
}

/* What is slow to make is made again only once it has gone. */
static void make_things(strata_engine *owner, Things *made)
{
    make_scene(owner, made);
    made->scope = strata_scope_begin(owner);
    made->glsl = strata_material_create_glsl(owner, &sample.glsl_material_desc);
    made->effect = strata_scene_add_effect(owner, made->scene, &sample.effect_desc);
    strata_scene_set_effects(owner, made->scene, NULL, 0);
    made->image = strata_image_create(owner, &sample.image_desc);
    made->observer = strata_event_subscribe(owner, STRATA_EVENT_INPUT, a_event_callback, NULL);
    if (!made->environment.id)
        made->environment = strata_environment_create(owner, &sample.environment_desc);
    if (!made->font.id)
        made->font = strata_font_create(owner, NULL);
    made->buffer = strata_buffer_create(owner, &sample.buffer_desc);
    made->program = strata_program_create(owner, &sample.program_desc);
    made->vertex_array =
        strata_vertex_array_create(owner, &(strata_vertex_array_desc){"thing", .program = made->program});
    made->texture = strata_texture_create(owner, &sample.texture_desc);
    made->target = strata_target_create(owner, &sample.target_desc);
    strata_program_set_texture(owner, made->program, "u_picture", made->texture);
    ck_assert_msg(strata_engine_status(owner) == STRATA_OK, "%s", strata_engine_status_message(owner));
}

/* Some have gone already, by the call that was tested. */
static void end_things(Things *things)
{
    strata_scene_destroy(gl_engine, things->scene);
    strata_scope_end(gl_engine, things->scope);
    strata_asset_release(gl_engine, things->asset);
    strata_geometry_release(gl_engine, things->geometry);
    strata_geometry_release(gl_engine, things->cloud);
    strata_material_release(gl_engine, things->material);
    strata_material_release(gl_engine, things->glsl);
    strata_material_release(gl_engine, things->effect);
    strata_image_release(gl_engine, things->image);
    strata_event_unsubscribe(gl_engine, things->observer);
    strata_graphics_set_views(gl_engine, NULL, 0);
    strata_graphics_remove_pass(gl_engine, "new pass");
    strata_graphics_add_pass(gl_engine, &(strata_pass_desc){"old pass", .run = a_pass});
    strata_engine_clear_status(gl_engine);
}

static void report(const char *what, const char *fault)
{
    (void)fprintf(stderr, "%s %s\n", what, fault);
    faults++;
}

/* The digest is of what was authored, which an orbit would hide. */
static uint64_t take_digest(void)
{
    strata_camera_set_orbit(gl_engine, good.node, NULL);
    const uint64_t taken = scene_digest(gl_engine, good.scene);
    strata_camera_set_orbit(gl_engine, good.node, &sample.orbit);
    strata_engine_clear_status(gl_engine);
    return taken;
}

static void renew(void)
{
    end_things(&good);
    make_things(gl_engine, &good);
    choose_samples_with_ids();
    strata_recording_destroy(good.recording);
    good.recording = strata_recording_create(&sample.save_desc);
    strata_recording_add(good.recording, &sample.pixels, 1);
    digest = take_digest();
}

void expect_refusal(const char *misuse, bool refused)
{
    const bool has_engine = !strstr(misuse, "engine=") && !strstr(misuse, "strata_document_") &&
                            !strstr(misuse, "strata_pixels") && !strstr(misuse, "strata_recording") &&
                            !strstr(misuse, "strata_engine_status") && !strstr(misuse, "strata_model_format_list");
    if (!refused)
        report(misuse, "is accepted");
    else if (has_engine && strlen(strata_engine_status_message(gl_engine)) < 10)
        report(misuse, "is refused with no message");
    else if (take_digest() != digest)
        report(misuse, "is refused, but changes the scene");
    if (!refused)
        renew();
}

void tolerate(const char *use, bool refused)
{
    if (refused)
        report(use, "is refused, though optional.txt lists it");
    renew();
}

void expect_success(const char *function, bool refused)
{
    if (refused)
        report(function, strata_engine_last_error(gl_engine));
    if (strcmp(function, "strata_environment_release") == 0)
        good.environment.id = 0;
    if (strcmp(function, "strata_font_release") == 0)
        good.font.id = 0;
    renew();
}

static void prepare(strata_engine *owner)
{
    strata_canvas_set(owner, &sample.canvas_desc);
    strata_shader_add_glsl(owner, "uniforms", PLACED_VERTEX, UNIFORMS);
    strata_shader_add_glsl(owner, "thing", PLACED_VERTEX, COLOR_FRAGMENT);
}

START_TEST(every_function_refuses_null_nan_and_bad_ids_and_changes_nothing)
{
    static const max_align_t nothing[16];
    zeros = nothing;
    room = malloc(ROOM * sizeof(strata_hit));
    close(mkstemps(scratch_picture, 4));
    choose_plain_samples();
    good.document = strata_document_read(&sample.read_desc);
    strata_engine *other = strata_engine_create(NULL);
    prepare(other);
    make_things(other, &foreign);
    prepare(gl_engine);
    make_things(gl_engine, &stale);
    strata_environment_release(gl_engine, stale.environment);
    strata_font_release(gl_engine, stale.font);
    end_things(&stale);
    renew();

    int count = 0;
    for (; MISUSES[count]; count++)
        MISUSES[count]();

    strata_engine_destroy(other);
    strata_document_destroy(good.document);
    strata_recording_destroy(good.recording);
    unlink(scratch_picture);
    free(room);
    ck_assert(count > 200 && faults == 0);
}
END_TEST

void misuse_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, every_function_refuses_null_nan_and_bad_ids_and_changes_nothing);
}
