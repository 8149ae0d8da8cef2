/* How far a batch has come: a bar while it runs, if a person is watching, and a summary at its end. */
#pragma once

#include "api_layer/cli/system/text_list.h"

#include <stdbool.h>

typedef struct {
    size_t total, done, skipped;
    TextList failures;
    double start_seconds;
    bool quiet, has_bar;
} Progress;

Progress progress_begin(size_t total, size_t skipped, bool quiet);

/* `failure` is NULL for a model that went well. */
void progress_record(Progress *progress, const char *model, const char *failure);

/* Takes the bar off the line, until the next record, so that something else can be printed. */
void progress_hide(const Progress *progress);

/* Prints the summary. Returns whether every model went well. */
bool progress_end(Progress *progress);
