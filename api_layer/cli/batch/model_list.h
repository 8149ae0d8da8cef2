/* The models of a batch: the arguments, every .gltf and .glb under those that are folders, and --files-from. */
#pragma once

#include "api_layer/cli/options/options.h"
#include "api_layer/cli/system/text_list.h"

/* Reports a list or a folder that cannot be read and returns false; `models` still gets all the others. */
bool model_list_gather(const Options *options, TextList *models);

/* Drops a model that is listed again. Reports two that would write one file and returns false. */
bool model_list_check_outputs(TextList *models, const char *pattern);
