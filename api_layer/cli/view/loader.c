#include "api_layer/cli/view/loader.h"

#include "api_layer/cli/system/clock.h"
#include "api_layer/cli/system/memory.h"

#include <stdlib.h>
#include <string.h>

static bool note_progress(double fraction, void *user)
{
    Loader *loader = user;

    atomic_store(&loader->percent, (int)(fraction * 100));
    return !atomic_load(&loader->cancelled);
}

static void *read_model(void *user)
{
    Loader *loader = user;
    loader->document = model_read(&loader->options, loader->path, note_progress, loader);
    atomic_store(&loader->finished, true);
    strata_canvas_wake(loader->engine);
    return NULL;
}

void loader_start(Loader *loader, strata_engine *engine, const Options *options, const char *path)
{
    char *own_path = memory_require(strdup(path));
    loader_cancel(loader);
    *loader = (Loader){.path = own_path, .options = *options, .started = clock_seconds(), .engine = engine};
    loader->threaded = pthread_create(&loader->thread, NULL, read_model, loader) == 0;
    if (!loader->threaded)
        read_model(loader);
}

static void finish(Loader *loader, char **path, strata_document **document)
{
    if (loader->threaded)
        pthread_join(loader->thread, NULL);
    *path = loader->path;
    *document = loader->document;
    *loader = (Loader){0};
}

bool loader_take(Loader *loader, char **path, strata_document **document)
{
    if (!atomic_load(&loader->finished))
        return false;
    finish(loader, path, document);
    return true;
}

void loader_cancel(Loader *loader)
{
    char *path;
    strata_document *document;
    atomic_store(&loader->cancelled, true);
    finish(loader, &path, &document);
    free(path);
    strata_document_destroy(document);
}
