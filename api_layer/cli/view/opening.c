#include "api_layer/cli/view/opening.h"

#include "api_layer/cli/model/stage.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/view/panels.h"

#include <stdlib.h>
#include <string.h>

static bool is_wanted(const Viewer *viewer, const char *path)
{
    return viewer->wanted_path && strcmp(viewer->wanted_path, path) == 0;
}

void opening_load(Viewer *viewer, const char *path)
{
    if (!is_wanted(viewer, path)) {
        free(viewer->wanted_path);
        viewer->wanted_path = memory_require(strdup(path));
        file_watch_follow(&viewer->watch, &path, 1);
    }
    loader_start(&viewer->loader, viewer->engine, &viewer->options, path);
}

/* These options name things inside the first model. Once it is up, a reload inherits from what is on show. */
static void forget_choices(Options *options, bool same_model)
{
    options->variant = options->animation = options->camera = NULL;
    options->time.given = false;
    if (same_model)
        return;
    options->scene = NULL;
    options->eye.given = options->target.given = options->near_plane.given = options->far_plane.given = false;
}

static void light_with(Viewer *viewer, const char *path)
{
    Session *session = &viewer->session;
    session_turn_to(session, NULL);
    const strata_environment environment =
        strata_environment_create(viewer->engine, &(strata_environment_desc){.path = path});
    if (environment.id == STRATA_INVALID_ID)
        return;
    if (session->environment.id)
        strata_environment_release(viewer->engine, session->environment);
    session->environment = environment;
    if (viewer->exhibit)
        stage_light(session, &viewer->exhibit->model);
    notices_dismiss(&viewer->notices, NOTICE_PROBLEM);
    notices_post(&viewer->notices, NOTICE_REMARK, "Lit by %s; L shows it", basename(path));
}

void opening_drop(Viewer *viewer, const char *path)
{
    const char *suffix = strrchr(basename(path), '.');
    if (suffix && strcasecmp(suffix, ".hdr") == 0) {
        light_with(viewer, path);
        return;
    }
    viewer->may_give_up = false;
    if (!is_wanted(viewer, path))
        forget_choices(&viewer->options, false);
    opening_load(viewer, path);
}

static void watch_files_of(Viewer *viewer, const strata_document *document)
{
    size_t count = 0;
    strata_document_list_files(document, NULL, 0, &count);
    const char **paths = memory_array(count, sizeof *paths);
    strata_document_list_files(document, paths, count, &count);
    if (count)
        file_watch_follow(&viewer->watch, paths, count);
    free(paths);
}

static void put_on_show(Viewer *viewer, Exhibit *exhibit)
{
    Exhibit *earlier = viewer->exhibit;
    const bool reloaded = earlier && strcmp(earlier->path, exhibit->path) == 0;
    exhibit_select(exhibit, NO_ENTRY);
    if (reloaded) {
        exhibit_inherit(exhibit, earlier);
        notices_post(&viewer->notices, NOTICE_REMARK, "Reloaded");
    }
    exhibit_close(earlier);
    viewer->exhibit = exhibit;
    viewer->may_give_up = viewer->searching = false;
    viewer->grab = (Grab){0};
    viewer->ui.hotspot_count = 0;
    forget_choices(&viewer->options, true);
    notices_dismiss(&viewer->notices, NOTICE_PROBLEM);
    char *title = memory_format("%s - Strata", basename(exhibit->path));
    strata_canvas_set_title(viewer->engine, title);
    free(title);
}

static void show_document(Viewer *viewer, const char *path, strata_document *document)
{
    /* The document's words go with it. */
    char *reason = *strata_document_status_message(document)
                       ? memory_require(strdup(strata_document_status_message(document)))
                       : memory_format("%s cannot be shown as the options ask: the terminal says why", path);
    watch_files_of(viewer, document);
    const strata_vec2 room = panels_clear_room(viewer);
    Exhibit *exhibit = exhibit_open(&viewer->session, path, document, room.x / room.y);
    if (exhibit) {
        put_on_show(viewer, exhibit);
    } else if (viewer->may_give_up) {
        viewer->exit_status = EXIT_FAILURE;
        strata_director_stop(viewer->engine);
    } else {
        notices_post(&viewer->notices, NOTICE_PROBLEM, "%s", reason);
    }
    free(reason);
}

void opening_advance(Viewer *viewer)
{
    char *path;
    strata_document *document;
    if (loader_take(&viewer->loader, &path, &document)) {
        show_document(viewer, path, document);
        free(path);
    }
    if (file_watch_take(&viewer->watch))
        opening_load(viewer, viewer->wanted_path);
}
