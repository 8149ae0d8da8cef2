#include "api_layer/cli/model/input_files.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct InputFile {
    FileIdentity identity;
    char *role;  /* what the run needs it for, to complete "it is ..." */
    char *place; /* its resolved path if it is missing, and then it has no identity; else NULL */
} InputFile;

static void add(InputFiles *inputs, InputFile file)
{
    inputs->files = memory_grow(inputs->files, inputs->count, sizeof *inputs->files);
    inputs->files[inputs->count++] = file;
}

static void add_option(InputFiles *inputs, const char *option, const char *path)
{
    FileIdentity identity;
    if (path && (strcmp(path, "-") == 0 ? file_identify_standard_input(&identity) : file_identify(path, &identity)))
        add(inputs, (InputFile){identity, memory_format("the file of %s %s", option, path), NULL});
}

/* A document lists the model first, unless that came from memory. */
static void add_document(InputFiles *inputs, const char *model, const strata_document *document)
{
    size_t count = 0;
    const char **paths;
    MEMORY_FETCH(paths, count, strata_document_list_files, document);
    FileIdentity identity;
    if (file_identify(model, &identity))
        add(inputs, (InputFile){identity, memory_format("the model %s", model), NULL});
    for (size_t i = 0; i < count; i++) {
        if (strcmp(paths[i], model) == 0)
            continue;
        const bool found = file_identify(paths[i], &identity);
        inputs->has_missing |= !found;
        add(inputs, (InputFile){found ? identity : (FileIdentity){0},
                                memory_format("%s, a %spart of the model %s", paths[i], found ? "" : "missing ", model),
                                found ? NULL : file_place(paths[i])});
    }
    free(paths);
}

static int compare_files(const void *first, const void *second)
{
    const InputFile *a = first, *b = second;
    const int order = file_identity_compare(a->identity, b->identity);
    return order ? order : strcmp(a->place ? a->place : "", b->place ? b->place : "");
}

static InputFiles finish(InputFiles inputs, const Options *options)
{
    add_option(&inputs, "--env", options->env);
    add_option(&inputs, "--files-from", options->files_from);
    add_option(&inputs, "--cameras", options->cameras);
    add_option(&inputs, "--rays", options->rays);
    if (inputs.count)
        qsort(inputs.files, inputs.count, sizeof *inputs.files, compare_files);
    return inputs;
}

InputFiles input_files_of(const Options *options, const strata_document *document)
{
    InputFiles inputs = {0};
    const char *model = "";
    size_t count;
    strata_document_list_files(document, &model, 1, &count);
    add_document(&inputs, model, document);
    return finish(inputs, options);
}

/* The limits in the options do not apply: a model that they refuse keeps its textures too. */
InputFiles input_files_of_batch(const Options *options, const TextList *models)
{
    InputFiles inputs = {0};
    for (size_t i = 0; i < models->count; i++) {
        const FileMapping mapping = file_mapping_open(models->items[i]);
        strata_document *document = memory_require(strata_document_read(&(strata_read_desc){
            .path = models->items[i],
            .bytes = mapping.bytes,
            .size = mapping.size,
            .files_only = true,
            .thread_count = 1,
        }));
        add_document(&inputs, models->items[i], document);
        strata_document_destroy(document);
        file_mapping_close(mapping);
    }
    return finish(inputs, options);
}

/* Two texts a file: its identity and role, and its place. */
TextList input_files_save(const InputFiles *inputs)
{
    TextList saved = {0};
    for (size_t i = 0; i < inputs->count; i++) {
        const InputFile *file = &inputs->files[i];
        char *text =
            memory_format("%" PRIu64 " %" PRIu64 " %s", file->identity.device, file->identity.inode, file->role);
        text_list_add(&saved, text);
        text_list_add(&saved, file->place ? file->place : "");
        free(text);
    }
    return saved;
}

InputFiles input_files_restore(const TextList *saved)
{
    InputFiles inputs = {0};
    for (size_t i = 0; i + 1 < saved->count; i += 2) {
        char *rest = saved->items[i], *place = saved->items[i + 1];
        const uint64_t device = strtoull(rest, &rest, 10), inode = strtoull(rest, &rest, 10);
        add(&inputs, (InputFile){{device, inode}, memory_copy(rest + 1), *place ? memory_copy(place) : NULL});
        inputs.has_missing |= *place != '\0';
    }
    return inputs;
}

void input_files_free(InputFiles *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->files[i].role);
        free(inputs->files[i].place);
    }
    free(inputs->files);
    *inputs = (InputFiles){0};
}

static const InputFile *find(const InputFiles *inputs, const char *output)
{
    if (!inputs->count)
        return NULL;
    /* "new/../a.png" leads nowhere until its folder is made. */
    char *resolved = inputs->has_missing || strstr(output, "..") ? file_resolve(output) : NULL;
    InputFile wanted = {0};
    const bool exists = file_identify(resolved ? resolved : output, &wanted.identity);
    if (!exists && resolved)
        wanted = (InputFile){.place = resolved = file_fold_case(resolved)};
    const InputFile *file =
        exists || resolved ? bsearch(&wanted, inputs->files, inputs->count, sizeof wanted, compare_files) : NULL;
    free(resolved);
    return file;
}

bool input_files_include(const InputFiles *inputs, const char *output)
{
    return find(inputs, output) != NULL;
}

bool input_files_check_output(const InputFiles *inputs, const char *output)
{
    const InputFile *file = find(inputs, output);
    return !file ||
           terminal_fail("%s is not written, because it is %s; choose another name with -o", output, file->role);
}

bool input_files_check_one_output(const Options *options, const strata_document *document)
{
    InputFiles inputs = input_files_of(options, document);
    const bool safe = input_files_check_output(&inputs, options->output);
    input_files_free(&inputs);
    return safe;
}
