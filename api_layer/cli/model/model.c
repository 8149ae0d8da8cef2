#include "api_layer/cli/model/model.h"

#include "api_layer/cli/model/choice.h"
#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"

#include <math.h>
#include <stdlib.h>

/* In the order of the option's words. */
static const struct {
    const char *name;
    double metres;
} UNITS[] = {{"mm", 0.001}, {"cm", 0.01}, {"m", 1}, {"in", 0.0254}, {"ft", 0.3048}};

const char *model_axis_name(strata_up_axis axis)
{
    return (const char *const[]){"", "x", "y", "z", "-x", "-y", "-z"}[axis];
}

const char *model_unit_name(double metres)
{
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++)
        if (fabs(metres / UNITS[i].metres - 1) < 1e-6)
            return UNITS[i].name;
    return "";
}

/* NULL is the model's own folder. Under both --root and --confine, the narrower holds. */
static const char *root_for(const Options *options, const char *path)
{
    return options->confine && options->root && file_is_within(path, options->root) ? NULL : options->root;
}

/* These show the model to a person, or measure it, and say what it lacks. */
static bool goes_on_without_images(Command command)
{
    return command == COMMAND_VIEW || command == COMMAND_INFO || command == COMMAND_PICK;
}

/* A pick decodes only the masks that its rays meet, which is too late to go on without a damaged one. */
static bool needs_pixels(const Options *options)
{
    const Command command = options->command;
    return command == COMMAND_VIEW || command == COMMAND_RENDER || command == COMMAND_BENCH || options->strict ||
           (command == COMMAND_PICK && options->allow_missing);
}

strata_document *model_read(const Options *options, const char *path, strata_progress_callback progress, void *user)
{
    return strata_document_read(&(strata_read_desc){
        .path = path,
        .root_folder = root_for(options, path),
        .strict = options->strict,
        .allow_missing = options->allow_missing || goes_on_without_images(options->command),
        .allow_undecodable = options->command == COMMAND_CONVERT,
        .allow_shaders = options->allow_shaders || options->command == COMMAND_CONVERT, /* It only copies them. */
        .skip_pixels = !needs_pixels(options),
        .limits = {.max_file_bytes = options->max_file_bytes,
                   .max_json_depth = options->max_json_depth,
                   .max_nodes = options->max_nodes,
                   .max_vertices = options->max_vertices,
                   .max_pixels = options->max_pixels,
                   .max_decompressed_bytes = options->max_decompressed_bytes,
                   .max_instances = options->max_instances,
                   .max_memory = options->max_memory},
        .progress = progress,
        .user = user,
        .thread_count = (uint32_t)options->threads,
        .up = options->up.given ? STRATA_UP_X + options->up.value : STRATA_UP_DEFAULT,
        .unit_metres = options->unit.given ? UNITS[options->unit.value].metres : 0,
    });
}

static bool place_scene(Session *session, Model *model)
{
    const char *wanted = session->options->scene;
    NamedItems scenes = {model->contents.scenes, model->contents.scene_count, sizeof *model->contents.scenes};
    model->scene_index = model->contents.info.default_scene;
    if (wanted && !choice_find(model->path, "scene", wanted, scenes, &model->scene_index))
        return false;
    strata_asset asset = strata_asset_create(session->engine, model->document);
    model->scene = strata_scene_create(session->engine, model->contents.info.name);
    model->root = strata_asset_place(session->engine, asset, model->scene,
                                     &(strata_place_desc){.choose_scene = true, .scene_index = model->scene_index});
    strata_asset_release(session->engine, asset);
    return session_is_ok(session);
}

static bool choose_variant(Session *session, Model *model)
{
    const char *wanted = session->options->variant;
    NamedItems variants = {model->contents.variants, model->contents.variant_count, sizeof *model->contents.variants};
    size_t index;
    if (!wanted || !choice_find(model->path, "variant", wanted, variants, &index))
        return !wanted;
    model->variant = index + 1;
    return strata_node_set_variant(session->engine, model->root, model->contents.variants[index]) == STRATA_OK;
}

/* A time, or a sequence in which the camera stands still, asks for the first animation, if there is one. */
static bool choose_animation(Session *session, Model *model)
{
    const Options *options = session->options;
    NamedItems clips = {model->contents.animations, model->contents.animation_count,
                        sizeof *model->contents.animations};
    bool implied = options->time.given ||
                   (options_ask_for_sequence(options) && !options->turntable && !options_ask_for_views(options));
    if (options->animation && !choice_find(model->path, "animation", options->animation, clips, &model->clip))
        return false;
    model->animated = options->animation || (implied && clips.count);
    if (model->animated)
        strata_animation_play(session->engine, model->root,
                              &(strata_play_desc){.clip = model->clip, .once = true, .paused = true});
    model_pose(session, model, number_or(options->time, 0));
    return session_is_ok(session);
}

/* The planes replace a saved scene's own, whose caps keep their look. */
static bool cut_open(Session *session, const Model *model)
{
    strata_section saved = {0}, section = session->options->section;
    strata_scene_get_section(session->engine, model->scene, &saved);
    section.cap_color = saved.cap_color;
    section.no_caps = saved.no_caps;
    strata_scene_set_section(session->engine, model->scene, &section);
    return session_is_ok(session);
}

bool model_place(Session *session, const char *path, strata_document *document, Model *model)
{
    *model = (Model){.path = path, .document = document, .contents = contents_fetch(document)};
    session_set_subject(session, path);
    for (size_t i = 0; i < model->contents.warning_count; i++)
        session_warn(session, model->contents.warnings[i]);
    bool placed = (strata_document_status(document) == STRATA_OK ||
                   terminal_fail("%s", strata_document_status_message(document))) &&
                  place_scene(session, model) && choose_variant(session, model) && choose_animation(session, model);
    if (placed && session->options->normalize) {
        model->normalization = normalization_apply(session->engine, model->root, model->contents.shader_count);
        placed = session_is_ok(session);
    }
    if (placed && session->options->section.plane_count)
        placed = cut_open(session, model);
    if (!placed)
        model_remove(session, model);
    return placed;
}

void model_remove(Session *session, Model *model)
{
    if (model->scene.id)
        strata_scene_destroy(session->engine, model->scene);
    contents_free(&model->contents);
    strata_document_destroy(model->document);
    *model = (Model){0};
}

void model_pose(Session *session, const Model *model, double seconds)
{
    if (model->animated)
        strata_animation_seek(session->engine, model->root, fmax(seconds, 0));
}

double model_duration(const Model *model)
{
    return model->animated ? model->contents.animations[model->clip].duration_seconds : 0;
}

int model_run(const Options *options, bool (*use)(Session *session, const Model *model))
{
    Session session;
    Model model;
    if (!session_open(&session, options))
        return EXIT_FAILURE;
    const char *path = options->models[0];
    bool done = model_place(&session, path, model_read(options, path, NULL, NULL), &model) && use(&session, &model);
    model_remove(&session, &model);
    session_close(&session);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
