/* A model on show, with all that the viewer keeps about it. Loading makes a whole new exhibit before the old one goes,
 * so a file that cannot be shown changes nothing. */
#pragma once

#include "api_layer/cli/view/navigation.h"
#include "api_layer/cli/view/playback.h"
#include "api_layer/cli/view/selection.h"

typedef struct {
    Session *session;
    char *path;
    Model model;
    strata_measure measure; /* of the whole model, as it was loaded */
    NodeTree tree;
    Selection selection;
    Navigation navigation;
    Playback playback;
    size_t reached_clip; /* the last, counted from 1, whose poses the camera's planes were widened for */
    size_t variant;      /* counted from 1; 0 is the default look */
} Exhibit;

/* Takes the document over. NULL, with the cause reported, if it cannot be shown. */
Exhibit *exhibit_open(Session *session, const char *path, strata_document *document, double aspect);
/* Accepts NULL. */
void exhibit_close(Exhibit *exhibit);

/* Carries the camera, the clip, the variant, what is hidden and what is selected over from an earlier load. */
void exhibit_inherit(Exhibit *exhibit, Exhibit *earlier);

/* NO_ENTRY selects nothing. */
void exhibit_select(Exhibit *exhibit, uint32_t entry);
void exhibit_set_variant(Exhibit *exhibit, size_t variant);

/* These three are the edits that can be undone. */
void exhibit_toggle_hidden(Exhibit *exhibit, uint32_t entry);
void exhibit_isolate(Exhibit *exhibit, uint32_t entry);
void exhibit_show_all(Exhibit *exhibit);
/* False if there is nothing to undo, or to redo. */
bool exhibit_undo(Exhibit *exhibit, bool redo);

/* Once a frame. */
void exhibit_advance(Exhibit *exhibit);
