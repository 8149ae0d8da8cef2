#include "api_layer/cli/commands/commands.h"

#include "api_layer/cli/model/setup.h"
#include "api_layer/cli/system/clock.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/view/guides.h"
#include "api_layer/cli/view/input.h"
#include "api_layer/cli/view/opening.h"
#include "api_layer/cli/view/panels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WINDOW_WIDTH = 1200, WINDOW_HEIGHT = 750, NARROWEST_WITH_TREE = 800 };

/* The session has printed its failures and warnings. The window stays open, so each is shown and then forgotten. */
static void show_problems(Viewer *viewer)
{
    Session *session = &viewer->session;
    const TextList *warnings = &session->warnings;
    if (strata_engine_status(viewer->engine) != STRATA_OK)
        notices_post(&viewer->notices, NOTICE_PROBLEM, "%s", strata_engine_status_message(viewer->engine));
    if (warnings->count > 1 && !viewer->options.quiet)
        notices_post(&viewer->notices, NOTICE_WARNING, "%zu warnings, which the terminal lists. The first: %s",
                     warnings->count, warnings->items[0]);
    else if (warnings->count && !viewer->options.quiet)
        notices_post(&viewer->notices, NOTICE_WARNING, "%s", warnings->items[0]);
    strata_engine_clear_status(viewer->engine);
    session_set_subject(session, session->subject);
}

static void run_frame(strata_engine *engine, double elapsed_seconds, void *user)
{
    (void)engine;
    (void)elapsed_seconds;
    Viewer *viewer = user;
    viewer->frame_started = clock_seconds();
    ui_measure_window(&viewer->ui);
    opening_advance(viewer);
    input_route(viewer);
    fflush(stdout); /* What the input selected, measured or saved. Windows has no buffering by lines. */
    if (viewer->viewed)
        viewed_model_advance(viewer->viewed);
}

/* The camera has been steered and the clips have moved by now, so guides and panels show this frame's pose. */
static void draw_overlays(strata_engine *engine, const strata_event *event, void *user)
{
    (void)event;
    Viewer *viewer = user;
    if (viewer->viewed)
        guides_draw(viewer);
    show_problems(viewer);
    const double next_expiry = notices_expire(&viewer->notices);
    if (isfinite(next_expiry))
        strata_director_request_frame(engine, next_expiry);
    panels_draw(viewer);
}

static void time_frame(strata_engine *engine, const strata_event *event, void *user)
{
    (void)event;
    Viewer *viewer = user;
    if (viewer->shows[SHOW_STATISTICS])
        strata_graphics_finish(engine);
    viewer->frame_seconds = clock_seconds() - viewer->frame_started;
}

static bool open_window(Viewer *viewer)
{
    const Options *options = &viewer->options;
    const strata_canvas_desc window = {.width = options->size.given ? options->size.width : WINDOW_WIDTH,
                                       .height = options->size.given ? options->size.height : WINDOW_HEIGHT,
                                       .samples = (uint32_t)options->samples,
                                       .api = options_canvas_api(options)};
    if (!setup_session(&viewer->session) || strata_canvas_set(viewer->engine, &window) != STRATA_OK ||
        strata_director_init(viewer->engine) != STRATA_OK ||
        (options->watch && !file_watch_start(&viewer->watch, viewer->engine)))
        return false;
    if (options->model_count)
        opening_load(viewer, options->models[0]);
    ui_open(&viewer->ui, viewer->engine);
    viewer->shows[SHOW_TREE] = viewer->ui.width >= (float)NARROWEST_WITH_TREE;
    strata_event_subscribe(viewer->engine, STRATA_EVENT_BEFORE_FRAME, draw_overlays, viewer);
    strata_event_subscribe(viewer->engine, STRATA_EVENT_AFTER_FRAME, time_frame, viewer);
    return true;
}

static int run_window(Viewer *viewer)
{
    const strata_director_desc loop = {.on_frame = run_frame, .user = viewer, .on_demand = true};
    const bool ran = open_window(viewer) && strata_director_start(viewer->engine, &loop) == STRATA_OK;
    file_watch_stop(&viewer->watch);
    loader_cancel(&viewer->loader);
    viewed_model_close(viewer->viewed);
    free(viewer->wanted_path);
    free(viewer->offered_root);
    free(viewer->granted_root);
    return ran ? viewer->exit_status : EXIT_FAILURE;
}

int view_command(const Options *options)
{
    Viewer *viewer = memory_array(1, sizeof *viewer);
    viewer->options = *options;
    viewer->quits_on_failure = !options->watch;
    int status = EXIT_FAILURE;
    if (session_open(&viewer->session, &viewer->options)) {
        viewer->engine = viewer->session.engine;
        status = run_window(viewer);
        session_close(&viewer->session);
    }
    free(viewer);
    return status;
}
