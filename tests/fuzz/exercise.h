#pragma once

#include <strata/strata.h>

/* Poses, measures, picks and saves a scene. It aborts unless what was saved can be read again. */
void exercise_scene(strata_engine *engine, strata_scene scene);

/* Reads any bytes as a model, under small limits, and exercises it. */
void exercise_model(const uint8_t *bytes, size_t size);
