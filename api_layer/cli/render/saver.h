/* Saves each picture on a second thread, while the next is drawn. One save is under way at a time, so files and their
 * lines of JSON come in order, and none follows a failure. */
#pragma once

#include "api_layer/cli/render/picture.h"
#include "api_layer/cli/system/thread.h"

/* Zero is an idle one. */
typedef struct {
    Thread *thread;
    strata_save_desc save;
    Picture picture;
    char *path, *line, *failure;
} Saver;

/* Takes over the picture's memory, `path` and `line`, which may be NULL and is printed once the file is whole.
 * Reports a failure, which may be that of the save before. */
bool saver_start(Saver *saver, const Options *options, Picture picture, char *path, char *line);

/* Waits for the save that is under way, if any. Reports its failure. */
bool saver_finish(Saver *saver);
