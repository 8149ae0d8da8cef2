#include "domain_layer/asset/export/export_service.h"

#include "domain_layer/asset/export/export_port.h"
#include "domain_layer/asset/export/scene_draft.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Store *store;
    const ExportRequest *request;
    DiagnosticsListener *on_warning; /* the engine's own, with its context */
    void *warning_context;
    char first_warning[DIAGNOSTICS_MESSAGE_BYTES / 2];
    Losses losses;
    ModelWriter *write;
    const Document *document;
    double progress; /* as last reported */
} Saving;

static void note_warning(const char *text, void *context)
{
    Saving *saving = context;
    if (!*saving->first_warning)
        snprintf(saving->first_warning, sizeof saving->first_warning, "%s", text);
    if (saving->on_warning && !saving->request->strict)
        saving->on_warning(text, saving->warning_context);
}

static Result report_progress(void *context, SavingStage stage, size_t done, size_t count)
{
    Saving *saving = context;
    const ExportRequest *request = saving->request;
    saving->progress =
        fmax(saving->progress, ((double)stage + (double)done / (double)count) / (double)SAVING_STAGE_COUNT);
    return !request->progress || request->progress(saving->progress, request->user)
               ? RESULT_OK
               : FAIL(saving->store, RESULT_CANCELLED, "the save was cancelled, and nothing was written");
}

static Result hand_over(Store *store, const ExportRequest *request, const FilePiece *pieces, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += pieces[i].size;
    uint8_t *whole = allocator_allocate(store_allocator(store), size, 1);
    TRY(result_of_allocation(whole));
    for (size_t i = 0, at = 0; i < count; at += pieces[i++].size)
        memcpy(whole + at, pieces[i].bytes, pieces[i].size);
    const bool written = request->write(whole, size, request->user);
    allocator_free(store_allocator(store), whole);
    return written ? RESULT_OK : FAIL(store, RESULT_FILE, "the model's %zu bytes could not be written", size);
}

/* The last chance to write nothing. */
static Result confirm(Saving *saving)
{
    TRY(report_progress(saving, SAVING_FILES, 1, 1));
    TRY(losses_refuse(&saving->losses));
    return saving->request->strict && *saving->first_warning
               ? FAIL(saving->store, RESULT_UNSUPPORTED, "%s", saving->first_warning)
               : RESULT_OK;
}

/* Only a model that is saved from its own source keeps all that its file had, and so may replace it. */
static Result save_files(void *context, const OutputFile *files, size_t count)
{
    Saving *saving = context;
    const DocumentTexts *inputs = &saving->document->files;
    for (size_t i = 0; i < count && (count > 1 || !saving->document->source); i++)
        for (size_t k = 0; k < inputs->count; k++)
            if (file_write_replaces(files[i].path, inputs->items[k]))
                return FAIL(saving->store, RESULT_FILE,
                            "%s: would replace a file of the model itself: save under another name", files[i].path);
    TRY(confirm(saving));
    return export_port_write_files(store_allocator(saving->store), store_diagnostics(saving->store), files, count);
}

static Result save_pieces(void *context, const FilePiece *pieces, size_t count)
{
    Saving *saving = context;
    if (saving->request->path)
        return save_files(context, &(OutputFile){saving->request->path, pieces, count}, 1);
    TRY(confirm(saving));
    return hand_over(saving->store, saving->request, pieces, count);
}

static Result write_document(const Document *document, void *context)
{
    Saving *saving = context;
    const ExportRequest *request = saving->request;
    saving->document = document;
    return saving->write(store_allocator(saving->store), store_diagnostics(saving->store), document,
                         &(ModelOutput){false, save_pieces, context, &saving->losses, request->compression,
                                        request->variant, request->posed, request->choose_scene, request->scene_index,
                                        request->clip, request->time_seconds, request->path, save_files,
                                        report_progress});
}

/* Of the document if there is one, and otherwise of the subtree. */
static Result save(Store *store, const Document *document, Node top, const ExportRequest *request)
{
    Diagnostics *diagnostics = store_diagnostics(store);
    Saving saving = {store, request, diagnostics->on_warning, .warning_context = diagnostics->warning_context,
                     .losses = {.diagnostics = diagnostics, .allowed = request->allow_loss}};
    TRY(export_port_find_writer(diagnostics, request->format, request->path, &saving.write));
    diagnostics->on_warning = note_warning;
    diagnostics->warning_context = &saving;
    const Result result = document ? write_document(document, &saving)
                                   : scene_draft_use(store, top, request, &saving.losses, write_document, &saving);
    diagnostics->on_warning = saving.on_warning;
    diagnostics->warning_context = saving.warning_context;
    return result;
}

Result export_service_save_scene(Store *store, Node top, const ExportRequest *request)
{
    return save(store, NULL, top, request);
}

Result export_service_save_document(Store *store, const Document *document, const ExportRequest *request)
{
    if (document->result != RESULT_OK)
        return FAIL(store, document->result, "%s", document->failure);
    return save(store, document, (Node){0}, request);
}
