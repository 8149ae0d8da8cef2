#include "api_layer/cli/model/sequence.h"

#include "api_layer/cli/lists/camera_list.h"
#include "api_layer/cli/output/terminal.h"

#include <math.h>

enum { TURNTABLE_FRAMES = 36, TURNTABLE_FPS = 12, MOST_FRAMES = 10000000 };

uint64_t sequence_fixed_count(const Options *options)
{
    if (options_ask_for_views(options))
        return options->views ? options->views : options->camera_list->count;
    if (options->frames)
        return options->frames;
    if (options->turntable)
        return TURNTABLE_FRAMES;
    return options->fps.given ? 0 : 1;
}

bool sequence_plan(const Options *options, const Model *model, Sequence *sequence)
{
    double duration = model_duration(model), count = (double)sequence_fixed_count(options);
    const bool camera_moves = options->turntable || options_ask_for_views(options);
    if (count != 1 && !camera_moves && !model->animated)
        return terminal_fail("%s: has no animation to make frames of; --turntable circles it instead", model->path);
    if (count == 0)
        count = fmax(1, round(duration * options->fps.value));
    if (count > (double)MOST_FRAMES)
        return terminal_fail("%s: its animation would take %.3g frames; lower --fps or give --frames", model->path,
                             count);

    bool plays = count > 1 && duration > 0 && !(camera_moves && options->time.given);
    double frame_seconds = 1 / number_or(options->fps, plays ? count / duration : (double)TURNTABLE_FPS);
    *sequence = (Sequence){.count = (uint64_t)count,
                           .start_seconds = number_or(options->time, 0),
                           .step_seconds = plays ? frame_seconds : 0,
                           .wrap_seconds = duration,
                           .step_degrees = options->turntable ? 360 / count : 0,
                           .surrounds = options->views,
                           .frame_seconds = frame_seconds};
    return true;
}

double sequence_seconds(const Sequence *sequence, uint64_t frame)
{
    if (sequence->step_seconds == 0)
        return sequence->start_seconds;
    return fmod(sequence->start_seconds + (double)frame * sequence->step_seconds, sequence->wrap_seconds);
}
