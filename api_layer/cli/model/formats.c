#include "api_layer/cli/model/formats.h"

#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/system/text.h"

#include <stdlib.h>
#include <string.h>

strata_model_format_info *formats_list(size_t *count)
{
    strata_model_format_list(NULL, 0, count);
    strata_model_format_info *formats = memory_array(*count, sizeof *formats);
    strata_model_format_list(formats, *count, count);
    return formats;
}

TextList formats_suffixes(FormatUse use)
{
    TextList suffixes = {0};
    size_t count;
    strata_model_format_info *formats = formats_list(&count);
    for (const strata_model_format_info *format = formats; format < formats + count; format++)
        for (size_t i = 0; format->suffixes[i]; i++)
            if (use == FORMATS_READ ? format->can_read : format->can_write && i == 0)
                text_list_add(&suffixes, format->suffixes[i]);
    free(formats);
    return suffixes;
}

bool formats_have_suffix_of(const char *path, FormatUse use)
{
    TextList suffixes = formats_suffixes(use);
    bool found = false;
    for (size_t i = 0; i < suffixes.count; i++)
        found |= text_compare_caseless(file_suffix(path), file_suffix(suffixes.items[i])) == 0;
    text_list_clear(&suffixes);
    return found;
}

SuffixWords formats_spell(FormatUse use)
{
    TextList suffixes = formats_suffixes(use);
    SuffixWords words = {""};
    for (size_t i = 0; i < suffixes.count; i++) {
        const char *separator = i + 1 < suffixes.count ? ", " : " or ";
        const size_t length = strlen(words.text);
        snprintf(words.text + length, sizeof words.text - length, "%s%s", i ? separator : "", suffixes.items[i]);
    }
    text_list_clear(&suffixes);
    return words;
}
