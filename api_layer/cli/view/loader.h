/* Reads a model on another thread, so that the window stays alive and can show how far it has come. */
#pragma once

#include "api_layer/cli/model/model.h"

#include <pthread.h>
#include <stdatomic.h>

/* Idle when zeroed. It must stay where it is while it reads. */
typedef struct {
    char *path; /* NULL while idle */
    Options options;
    double started;
    strata_engine *engine;
    pthread_t thread;
    bool threaded;
    strata_document *document;
    atomic_int percent;
    atomic_bool cancelled, finished;
} Loader;

/* Gives up any earlier read. The engine's window is woken when it ends. */
void loader_start(Loader *loader, strata_engine *engine, const Options *options, const char *path);

/* Once the read has ended, well or not, hands over its path and its document, and is idle again. */
bool loader_take(Loader *loader, char **path, strata_document **document);

void loader_cancel(Loader *loader);
