/* The model's clips: which is in use, and where. The engine keeps the time, so none of it can fall out of step. */
#pragma once

#include "api_layer/cli/model/model.h"

/* Without clips when zeroed. */
typedef struct {
    strata_engine *engine;
    strata_node root;
    strata_clip_info *clips; /* room to list them */
    size_t clip_count, clip;
    float speed;
} Playback;

/* Takes over the pose that --animation and --time have set, if any. */
Playback playback_open(strata_engine *engine, const Model *model);
void playback_close(Playback *playback);

/* How the chosen clip stands now. All zero without clips; its weight is zero while the model is at rest. */
strata_clip_info playback_state(Playback *playback);

/* The rest do nothing without clips. */
void playback_start(Playback *playback, size_t clip, double seconds, bool playing);
void playback_toggle(Playback *playback);
void playback_scale_speed(Playback *playback, float factor);
