/* The model formats, as the library lists them. The command knows no suffix of its own. */
#pragma once

#include "api_layer/cli/system/text_list.h"

#include <strata/strata.h>

/* A new array. */
strata_model_format_info *formats_list(size_t *count);

typedef enum { FORMATS_READ, FORMATS_WRITTEN } FormatUse;

/* In lower case, with their dots. Of each format's suffixes, all are read and the first is written. */
TextList formats_suffixes(FormatUse use);

bool formats_have_suffix_of(const char *path, FormatUse use);

/* The suffixes as words: ".glb or .gltf". */
typedef struct {
    char text[512];
} SuffixWords;

SuffixWords formats_spell(FormatUse use);
