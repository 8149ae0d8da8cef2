#include "api_layer/cli/render/frame_report.h"

#include "api_layer/cli/output/terminal.h"

#include <string.h>

FILE *frame_report_stream(const Options *options)
{
    return options->json || (options->output && strcmp(options->output, "-") == 0) ? stderr : stdout;
}

/* OpenCV's camera looks down +Z with +Y down, where OpenGL's has both reversed. */
static void write_calibration(Json *json, const strata_camera_matrices *camera)
{
    if (camera->fx != 0)
        json_matrix(json, "intrinsics", (double[]){camera->fx, 0, camera->cx, 0, camera->fy, camera->cy, 0, 0, 1}, 3);
    else
        json_null(json, "intrinsics");
    double rows[16];
    for (size_t i = 0; i < 16; i++)
        rows[i] = camera->view.m[i % 4 * 4 + i / 4] * (i / 4 == 1 || i / 4 == 2 ? -1 : 1);
    json_matrix(json, "extrinsics", rows, 4);
}

static void write_camera(Json *json, const Setup *setup)
{
    const strata_camera_matrices matrices = setup_camera_matrices(setup);
    json_open_object(json, "camera");
    json_doubles(json, "eye", &matrices.world.m[12], 3);
    json_bool(json, "orthographic", matrices.projection.m[11] == 0);
    json_float(json, "near", (float)matrices.near_distance);
    json_float(json, "far", (float)matrices.far_distance);
    json_doubles(json, "view", matrices.view.m, 16);
    json_floats(json, "projection", matrices.projection.m, 16);
    write_calibration(json, &matrices);
    json_close_object(json);
}

static void write_id(Json *json, strata_capture_id id, NodeTable *nodes)
{
    uint8_t rgba[4];
    picture_color_of_id(id.id, rgba);
    json_count(json, "id", id.id);
    json_floats(json, "color", (float[]){rgba[0], rgba[1], rgba[2]}, 3);
    objects_write_source(id, nodes, json);
}

static void write_ids(Json *json, const Objects *objects, NodeTable *nodes)
{
    json_open_array(json, "ids");
    for (size_t i = 0; i < objects->id_count; i++) {
        json_open_object(json, NULL);
        write_id(json, objects->ids[i], nodes);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_objects(Json *json, const Objects *objects, NodeTable *nodes)
{
    json_open_array(json, "objects");
    for (size_t i = 0; i < objects->seen_count; i++) {
        json_open_object(json, NULL);
        write_id(json, objects->seen[i].id, nodes);
        objects_write_box(&objects->seen[i], "box", json);
        json_count(json, "pixels", objects->seen[i].pixels);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_normalization(Json *json, Normalization normalization)
{
    json_open_object(json, "normalization");
    json_point(json, "center", normalization.centre);
    json_double(json, "scale", normalization.scale);
    json_close_object(json);
}

static void write_explanation(Json *json, const FrameReport *report)
{
    json_open_object(json, "explanation");
    node_table_write_json(report->nodes, report->explained_node, json);
    json_bool(json, "visible", report->explanation.sight == STRATA_SIGHT_VISIBLE);
    json_count(json, "pixels", report->explanation.pixels);
    json_text(json, "text", report->explanation.text);
    json_close_object(json);
}

static char *json_line(const FrameReport *report)
{
    const Setup *setup = report->setup;
    const Options *options = setup->session->options;
    const TextList *warnings = &setup->session->warnings;
    Json *json = json_begin_text();
    json_text(json, "model", setup->model->path);
    json_text(json, "output", report->output);
    json_count(json, "frame", report->frame);
    json_double(json, "time", sequence_seconds(&setup->sequence, report->frame));
    json_count(json, "width", options->size.width);
    json_count(json, "height", options->size.height);
    json_text(json, "pass", PASS_NAMES[report->pass]);
    json_text(json, "variant", report->variant);
    write_camera(json, setup);
    if (options->normalize)
        write_normalization(json, setup->model->normalization);
    write_objects(json, report->objects, report->nodes);
    if (report->pass == PASS_DEPTH)
        json_double(json, "depth_scale", report->depth_scale);
    if (report->pass == PASS_ID)
        write_ids(json, report->objects, report->nodes);
    if (options->explain)
        write_explanation(json, report);
    json_texts(json, "warnings", (const char *const *)warnings->items, warnings->count);
    return json_end_text(json);
}

char *frame_report_begin(const FrameReport *report)
{
    const Options *options = report->setup->session->options;
    if (options->json)
        return json_line(report);
    if (options->explain && report->pass == options->passes.values[0])
        terminal_line(frame_report_stream(options), "%s: %s", report->setup->model->path, report->explanation.text);
    fflush(stdout);
    return NULL;
}

void frame_report_print(const char *line)
{
    if (!line)
        return;
    puts(line);
    fflush(stdout);
}
