/* Sampling a player's tracks into its mix. It touches nothing else, so players can be mixed side by side. */
#pragma once

#include "infrastructure_layer/data/clip_set_record.h"
#include "infrastructure_layer/data/player_record.h"

/* A track of no weight still touches its cells, which is how the overrides of a clip that has left are found. */
void mix_value_sample(const Mix *mix, const ClipSet *set, const Track *tracks, size_t track_count);
/* As if every clip had just left. */
void mix_value_silence(const Mix *mix, const ClipSet *set, const Track *tracks, size_t track_count);
