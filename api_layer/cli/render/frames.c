#include "api_layer/cli/render/frames.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/render/caption.h"
#include "api_layer/cli/render/coco.h"
#include "api_layer/cli/render/destination.h"
#include "api_layer/cli/render/frame_report.h"
#include "api_layer/cli/render/model_outputs.h"
#include "api_layer/cli/render/movie.h"
#include "api_layer/cli/render/saved_cameras.h"
#include "api_layer/cli/render/saver.h"
#include "api_layer/cli/render/variants.h"
#include "api_layer/cli/system/memory.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Renderer *renderer;
    Setup setup;
    NodeTable nodes;
    Objects objects;
    size_t explained_node;
    bool found_empty;
    TextList notes; /* for --coco */

    /* Of the variant in hand. */
    const char *variant, *variant_in_names;
    Saver saver;
    Movie *movie;
    SavedCameras cameras;
} ModelRender;

static NameParts name_parts(const ModelRender *render, uint64_t frame, unsigned pass)
{
    return (NameParts){render->setup.model->path, frame, render->setup.sequence.count, PASS_NAMES[pass],
                       render->variant_in_names};
}

static char *expand(const ModelRender *render, const char *pattern, uint64_t frame, unsigned pass)
{
    return pattern ? name_pattern_expand(pattern, name_parts(render, frame, pass)) : NULL;
}

static void print_trace_line(const char *line, void *stream)
{
    terminal_line(stream, "%s", line);
}

static bool draw(const ModelRender *render, uint64_t frame, unsigned pass, const uint32_t *ids, Picture *picture)
{
    const Options *options = render->renderer->options;
    strata_engine *engine = render->renderer->session.engine;
    if (options->caption && pass == PASS_COLOR) {
        NameParts parts = name_parts(render, frame, pass);
        parts.variant = render->variant ? render->variant : parts.variant;
        char *caption = name_pattern_expand(options->caption, parts);
        caption_draw(engine, caption, (int)options->size.width, (int)options->size.height);
        free(caption);
    }
    if (options->trace)
        strata_explain_set_trace(engine, print_trace_line, frame_report_stream(options));
    bool taken = picture_take(&render->setup, pass, options->trace ? NULL : ids, picture);
    strata_explain_set_trace(engine, NULL, NULL);
    strata_overlay_clear(engine);
    return taken;
}

/* Once for a model, however many of its frames are empty. Under --strict that fails it. */
static bool warn_if_empty(ModelRender *render, const Picture *picture, uint64_t frame)
{
    Session *session = &render->renderer->session;
    if (render->found_empty || !picture_is_empty(&render->setup, picture))
        return session_is_ok(session);
    render->found_empty = true;
    char *subject =
        render->setup.sequence.count > 1 ? memory_format("frame %" PRIu64, frame) : memory_format("the picture");
    char *message =
        memory_format("%s is empty: the camera sees nothing of the model; --explain NODE says why", subject);
    session_warn(session, message);
    free(message);
    free(subject);
    return session_is_ok(session);
}

static bool explain(const ModelRender *render, strata_explanation *explanation)
{
    const Options *options = render->renderer->options;
    strata_explain_desc desc = {render->setup.camera, options->size.width, options->size.height};
    return !options->explain ||
           strata_explain_node(render->renderer->session.engine, render->nodes.ids[render->explained_node], &desc,
                               explanation) == STRATA_OK;
}

static bool save_in_movie(ModelRender *render, const char *path, const Picture *picture)
{
    if (!render->movie)
        render->movie = movie_begin(render->renderer->options, path, render->setup.sequence.frame_seconds);
    return render->movie && movie_add(render->movie, &picture->pixels);
}

static bool render_picture(ModelRender *render, const uint32_t *ids, FrameReport report)
{
    const Options *options = render->renderer->options;
    char *path = expand(render, options->output, report.frame, report.pass);
    Picture picture;
    bool done = draw(render, report.frame, report.pass, ids, &picture) &&
                (report.pass != options->passes.values[0] || warn_if_empty(render, &picture, report.frame));
    report.output = path;
    report.depth_scale = picture.depth_scale;
    char *line = done ? frame_report_begin(&report) : NULL;
    if (done && path && !destination_is_recording(options))
        return saver_start(&render->saver, options, picture, path, line);
    done = done && (!path || save_in_movie(render, path, &picture));
    if (done)
        frame_report_print(line);
    free(line);
    free(picture.memory);
    free(path);
    return done;
}

/* A picture's name, as the file of `pattern` must give it. */
static char *name_within(const ModelRender *render, const char *pattern, uint64_t frame, unsigned pass)
{
    char *file = expand(render, pattern, frame, pass);
    char *picture = expand(render, render->renderer->options->output, frame, pass);
    char *name = model_outputs_relative_name(file, picture);
    free(picture);
    free(file);
    return name;
}

/* For --coco and --save-cameras, which name the frame's colours if they are drawn. */
static bool describe_frame(ModelRender *render, uint64_t frame)
{
    const Options *options = render->renderer->options;
    const unsigned pass = options_ask_for_pass(options, PASS_COLOR) ? PASS_COLOR : options->passes.values[0];
    if (options->coco) {
        char *name = name_within(render, options->coco, frame, pass);
        coco_note_frame(&render->notes, name, options->size, render->setup.model, &render->nodes, &render->objects);
        free(name);
    }
    if (!options->save_cameras)
        return true;
    char *name = name_within(render, options->save_cameras, frame, pass);
    char *depth_name = options_ask_for_pass(options, PASS_DEPTH)
                           ? name_within(render, options->save_cameras, frame, PASS_DEPTH)
                           : NULL;
    const bool added = saved_cameras_add(&render->cameras, &render->setup, name, depth_name);
    free(depth_name);
    free(name);
    return added;
}

/* A frame whose pictures --skip-existing keeps is still described. */
static bool render_frame(ModelRender *render, uint64_t frame)
{
    const Options *options = render->renderer->options;
    Choices passes = {0};
    for (size_t i = 0; i < options->passes.count; i++)
        if (!destination_is_kept(options, name_parts(render, frame, options->passes.values[i])))
            passes.values[passes.count++] = options->passes.values[i];
    setup_go_to_frame(&render->setup, frame);

    const bool needs_objects = options->coco || (options->json && passes.count);
    uint32_t *ids = needs_objects ? picture_take_ids(&render->setup) : NULL;
    if (ids)
        objects_find(&render->objects, ids, options->size, options->coco);
    FrameReport report = {&render->setup,
                          &render->nodes,
                          .frame = frame,
                          .objects = &render->objects,
                          .variant = render->variant,
                          .explained_node = render->explained_node};
    bool done = (ids || !needs_objects) && describe_frame(render, frame) &&
                (!passes.count || explain(render, &report.explanation));
    for (size_t i = 0; done && i < passes.count; i++) {
        report.pass = passes.values[i];
        done = render_picture(render, ids, report);
    }
    free(ids);
    return done;
}

static bool render_variant(ModelRender *render)
{
    bool done = true;
    for (uint64_t frame = 0; done && frame < render->setup.sequence.count; frame++)
        done = render_frame(render, frame);
    done = saver_finish(&render->saver) && done;
    done = movie_end(render->movie, done);
    render->movie = NULL;
    char *path = expand(render, render->renderer->options->save_cameras, 0, PASS_COLOR);
    done = done && (!path || saved_cameras_write(&render->cameras, path));
    saved_cameras_free(&render->cameras);
    free(path);
    return done;
}

static bool deliver_annotations(ModelRender *render)
{
    const Options *options = render->renderer->options;
    if (!model_outputs_have_own_annotations(options)) {
        renderer_gather_notes(render->renderer, render->setup.model->path, &render->notes);
        return true;
    }
    char *path = expand(render, options->coco, 0, PASS_COLOR);
    const bool written = coco_write(path, &render->notes);
    free(path);
    return written;
}

static bool render_variants(ModelRender *render, const TextList *variants)
{
    const Options *options = render->renderer->options;
    Session *session = &render->renderer->session;
    const Model *model = render->setup.model;
    if (options->explain || options->json || options->coco)
        render->nodes = node_table_build(session, model);
    if (options->json || options->coco)
        render->objects = objects_list(session, model);
    bool done = !options->explain ||
                node_table_find(&render->nodes, model, "explain", options->explain, &render->explained_node);
    for (size_t i = 0; done && i < variants->count; i++) {
        render->variant = variants_show(session, model, i);
        render->variant_in_names = variants->items[i];
        done = render_variant(render);
    }
    return done && (!options->coco || deliver_annotations(render));
}

bool frames_render(Renderer *renderer, const Model *model)
{
    ModelRender render = {.renderer = renderer};
    TextList variants = variants_name(renderer->options, model);
    Sequence sequence;
    const bool done = sequence_plan(renderer->options, model, &sequence) &&
                      model_outputs_check(renderer, model, &variants, sequence.count) &&
                      setup_for_pictures(&render.setup, &renderer->session, model, sequence) &&
                      render_variants(&render, &variants);
    text_list_clear(&render.notes);
    objects_free(&render.objects);
    node_table_free(&render.nodes);
    text_list_clear(&variants);
    return done;
}
