/* A model as the options ask for it: read within their limits and placed in a scene, with its variant and pose. */
#pragma once

#include "api_layer/cli/model/contents.h"
#include "api_layer/cli/model/normalization.h"
#include "api_layer/cli/model/session.h"

typedef struct {
    const char *path;
    strata_document *document;
    Contents contents;
    strata_scene scene;
    strata_node root;
    size_t scene_index;
    size_t variant; /* counted from 1; 0 is the default materials */
    bool animated;  /* whether `clip` poses it */
    size_t clip;
    Normalization normalization; /* under --normalize */
} Model;

/* As --up and --unit spell them. A unit that --unit lacks is "". */
const char *model_axis_name(strata_up_axis axis);
const char *model_unit_name(double metres);

/* It prints nothing and uses no engine, so any thread may call it. `progress` may be NULL. */
strata_document *model_read(const Options *options, const char *path, strata_progress_callback progress, void *user);

/* Makes the model the session's subject and takes the document over. Reports a failure, and then leaves nothing. */
bool model_place(Session *session, const char *path, strata_document *document, Model *model);

/* Frees all that the model brought. */
void model_remove(Session *session, Model *model);

/* Holds an animated model at that time, or at its clip's end if that comes first. */
void model_pose(Session *session, const Model *model, double seconds);

/* Of its clip; 0 if it is not animated. */
double model_duration(const Model *model);

/* Opens a session, loads the one model of the options and runs `use` on it. Returns the exit status. */
int model_run(const Options *options, bool (*use)(Session *session, const Model *model));
