/* All that the viewer knows. A frame takes in what was loaded, routes the input, and draws the panels from this. */
#pragma once

#include "api_layer/cli/model/loader.h"
#include "api_layer/cli/view/file_watch.h"
#include "api_layer/cli/view/light_controls.h"
#include "api_layer/cli/view/notices.h"
#include "api_layer/cli/view/ui.h"
#include "api_layer/cli/view/viewed_model.h"

#include <math.h>

/* What the user turns on and off. */
typedef enum {
    SHOW_HELP,
    SHOW_TREE,
    SHOW_STATISTICS,
    SHOW_LIGHT,
    SHOW_GRID,
    SHOW_EDGES,
    SHOW_BOUNDS,
    SHOW_NORMALS,
    SHOW_SKELETON,
    SHOW_RULER,
    SHOW_COUNT
} Show;

/* A press of a button, which belongs to what it landed on until it ends. */
typedef struct {
    bool held, dragged;
    uint32_t button;
    Hotspot on;
    double x, y;
    bool was_playing;
} Grab;

typedef struct {
    Options options; /* the session's: the command line's, less what the user has since replaced */
    Session session;
    strata_engine *engine;
    Loader loader;
    FileWatch watch;
    char *wanted_path;                 /* the model last asked for, whether or not it could be shown */
    char *offered_root, *granted_root; /* for that model alone, or NULL */
    ViewedModel *viewed;               /* NULL until there is a model */
    bool quits_on_failure; /* until a model is shown or dropped: a window that cannot show the first one closes */
    int exit_status;

    Ui ui;
    Notices notices;
    bool shows[SHOW_COUNT];
    LightChoices light;
    bool searching; /* keys type into the tree's search */
    Grab grab;
    double last_click_seconds;
    double rows_to_scroll;
    double frame_started, frame_seconds;
} Viewer;

enum { TREE_WIDTH = 256 };

/* The size of the part about the window's centre that the tree leaves free. */
static inline strata_vec2 viewer_clear_room(const Viewer *viewer)
{
    const float taken = viewer->shows[SHOW_TREE] ? 2 * ((float)TREE_WIDTH + UI_MARGIN) : 0;
    return (strata_vec2){fmaxf(viewer->ui.width - taken, viewer->ui.width / 2), viewer->ui.height};
}
