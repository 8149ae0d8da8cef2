#include "api_layer/cli/commands/commands.h"

#include "api_layer/cli/model/setup.h"
#include "api_layer/cli/output/json.h"
#include "api_layer/cli/render/renderer.h"
#include "api_layer/cli/system/clock.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The first frames compile programs and upload buffers. */
enum { WARM_UP_FRAMES = 3, DEFAULT_FRAMES = 100, FRAMES_PER_SECOND = 60 };

/* Returns the milliseconds that it took, GL's work included. */
static double draw_frame(const Setup *setup, uint64_t frame)
{
    strata_engine *engine = setup->session->engine;
    double start = clock_seconds();
    setup_go_to_frame(setup, frame);
    strata_director_update(engine, 1.0 / (double)FRAMES_PER_SECOND);
    strata_director_draw(engine);
    strata_graphics_finish(engine);
    return 1000 * (clock_seconds() - start);
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double to_four_digits(double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.4g", value);
    return strtod(text, NULL);
}

static void print_result(const Session *session, double *times, size_t count)
{
    strata_frame_stats stats = {0};
    strata_device_info device = {.renderer = ""};
    strata_graphics_get_stats(session->engine, &stats);
    strata_canvas_get_device(session->engine, &device);
    qsort(times, count, sizeof *times, compare_times);
    double median = (times[(count - 1) / 2] + times[count / 2]) / 2, fastest = times[0], slowest = times[count - 1];
    if (!session->options->json) {
        printf("%.4g ms a frame: the median of %zu, from %.4g to %.4g, on %s\n", median, count, fastest, slowest,
               device.renderer);
        printf("%" PRIu64 " draw calls, %" PRIu64 " triangles, %" PRIu64 " meshes visible, %" PRIu64 " culled\n",
               stats.draw_calls, stats.triangles, stats.visible, stats.culled);
        return;
    }
    Json *json = json_begin();
    json_double(json, "frame_ms", to_four_digits(median));
    json_double(json, "fastest_ms", to_four_digits(fastest));
    json_double(json, "slowest_ms", to_four_digits(slowest));
    json_count(json, "frames", count);
    json_count(json, "draw_calls", stats.draw_calls);
    json_count(json, "triangles", stats.triangles);
    json_count(json, "visible", stats.visible);
    json_count(json, "culled", stats.culled);
    json_count(json, "uploaded_bytes", stats.uploaded_bytes);
    json_text(json, "renderer", device.renderer);
    json_end(json);
}

/* Frame 0 is the warm-up's, so the last of n frames is n sixtieths of a second on. */
static Sequence plan_frames(const Options *options, const Model *model, size_t count)
{
    double duration = model_duration(model);
    return (Sequence){.count = count + 1,
                      .start_seconds = number_or(options->time, 0),
                      .step_seconds = options->animation && duration > 0 ? 1.0 / (double)FRAMES_PER_SECOND : 0,
                      .wrap_seconds = duration,
                      .step_degrees = options->turntable ? 360.0 / (double)count : 0};
}

static bool time_frames(Renderer *renderer, const Model *model)
{
    const Options *options = renderer->options;
    Session *session = &renderer->session;
    size_t count = options->frames ? (size_t)options->frames : DEFAULT_FRAMES;
    Setup setup;
    if ((options->output && !input_files_check_one_output(options, model->document)) ||
        !setup_for_pictures(&setup, session, model, plan_frames(options, model, count)))
        return false;
    for (int i = 0; i < WARM_UP_FRAMES; i++)
        draw_frame(&setup, 0);
    double *times = memory_array(count, sizeof *times);
    for (size_t i = 0; i < count && session_is_ok(session); i++)
        times[i] = draw_frame(&setup, i + 1);
    if (options->output && session_is_ok(session))
        session->failed =
            !file_make_folders(options->output) || strata_canvas_save(session->engine, options->output) != STRATA_OK;
    if (session_is_ok(session))
        print_result(session, times, count);
    free(times);
    return session_is_ok(session);
}

int bench_command(const Options *options)
{
    Renderer renderer = {.options = options, .canvas_size = options->size, .draw_model = time_frames};
    return renderer_run(&renderer, options->models[0]) ? EXIT_SUCCESS : EXIT_FAILURE;
}
