#include "api_layer/cli/commands/commands.h"

#include "api_layer/cli/batch/model_list.h"
#include "api_layer/cli/batch/worker_pool.h"
#include "api_layer/cli/model/sequence.h"
#include "api_layer/cli/render/destination.h"
#include "api_layer/cli/render/shoot.h"

#include <stdlib.h>

static bool is_finished(const Options *options, const char *model)
{
    uint64_t count = destination_is_recording(options) ? 1 : sequence_fixed_count(options), frame = 0;
    while (frame < count && destination_is_kept(options, model, frame, count))
        frame++;
    return count && frame == count;
}

static TextList unfinished_of(const Options *options, const TextList *models)
{
    TextList unfinished = {0};
    for (size_t i = 0; i < models->count; i++)
        if (!is_finished(options, models->items[i]))
            text_list_add(&unfinished, models->items[i]);
    return unfinished;
}

static bool render_all(const Options *options, const TextList *models)
{
    /* Captures have their own size, so the canvas is there only for its GL context. */
    Studio studio = {.options = options, .canvas_size = {.width = 1, .height = 1}, .shoot = shoot_model};
    TextList unfinished = unfinished_of(options, models);
    bool done;
    if (models->count == 1 && !options->timeout.given) {
        done = !unfinished.count || studio_run(&studio, models->items[0]);
    } else {
        Task task = studio_task(&studio);
        Progress progress = progress_begin(unfinished.count, models->count - unfinished.count, options->quiet);
        done = worker_pool_run(options, &task, &unfinished, &progress);
        done &= progress_end(&progress);
    }
    text_list_clear(&unfinished);
    return done;
}

int render_command(const Options *options)
{
    if (!destination_check(options))
        return EXIT_USAGE;
    TextList models = {0};
    bool gathered = model_list_gather(options, &models);
    int status = EXIT_USAGE;
    if (!options->output || model_list_check_outputs(&models, options->output))
        status = render_all(options, &models) && gathered ? EXIT_SUCCESS : EXIT_FAILURE;
    text_list_clear(&models);
    return status;
}
