/* Where a model is to be saved, and how. */
#pragma once

#include "domain_layer/asset/import/asset_value.h"
#include "domain_layer/structure/store.h"

/* The fields mean what those of strata_export_desc do. */
typedef struct {
    const char *path;
    bool (*write)(const void *bytes, size_t size, void *user);
    bool (*progress)(double fraction, void *user);
    void *user;
    size_t format;
    bool posed, strict, allow_loss;
    Compression compression;
    const char *variant;
    bool choose_scene;
    size_t scene_index, clip;
    double time_seconds;
    /* A shader's two sources, or NULL. Shaders belong to a later context, so the use case gives the way to them. */
    const char *const *(*find_shader)(const Store *store, const char *name);
} ExportRequest;

/* An image or an environment that came from a file is called by its path. This leaves only the file's own name. */
const char *export_value_without_folder(const char *name);
/* The same for a model's reference to a file, unless it is relative and so says nothing of the user's computer. */
const char *export_value_portable_reference(const char *reference);
