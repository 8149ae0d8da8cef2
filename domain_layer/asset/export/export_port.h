/* What saving needs from outside: a writer for each format, and a file system. */
#pragma once

#include "domain_layer/asset/import/document_value.h"
#include "domain_layer/structure/diagnostics/losses.h"

typedef struct {
    const void *bytes;
    size_t size;
} FilePiece;

typedef struct {
    const char *path;
    const FilePiece *pieces;
    size_t piece_count;
} OutputFile;

/* Each has an equal share of the progress, and a format may have no use for some. */
typedef enum { SAVING_MESHES, SAVING_IMAGES, SAVING_COMPRESSION, SAVING_FILES, SAVING_STAGE_COUNT } SavingStage;

typedef struct {
    bool binary; /* Set by the row of a format that shares its writer with a text form. */
    /* Takes the file, once, as pieces that last until it returns. */
    Result (*save)(void *context, const FilePiece *pieces, size_t count);
    void *context;
    Losses *losses; /* told of each thing that the file cannot hold */
    Compression compression;
    const char *variant; /* to become the default look, or NULL */
    /* For a document that is saved again, as in strata_export_desc. */
    bool posed, choose_scene;
    size_t scene_index, clip;
    double time_seconds;
    /* A format of several files calls this in place of `save`, unless the model goes to a callback and has no path. */
    const char *path;
    Result (*save_files)(void *context, const OutputFile *files, size_t count);
    /* Between steps of work that may be long. It gives RESULT_CANCELLED if the save is to end. */
    Result (*report)(void *context, SavingStage stage, size_t done, size_t count);
} ModelOutput;

typedef Result ModelWriter(const Allocator *allocator, Diagnostics *diagnostics, const Document *document,
                           const ModelOutput *output);

/* `format` counts the formats from 1. With 0 the path's suffix decides, and with no path either it is the first. */
Result export_port_find_writer(Diagnostics *diagnostics, size_t format, const char *path, ModelWriter **writer);

/* No file takes its name until all are whole. */
Result export_port_write_files(const Allocator *allocator, Diagnostics *diagnostics, const OutputFile *files,
                               size_t count);
/* Whether a write to `path` would land on the file `other`, through whatever links and spellings. */
bool file_write_replaces(const char *path, const char *other);
