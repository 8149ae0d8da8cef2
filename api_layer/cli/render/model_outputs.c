#include "api_layer/cli/render/model_outputs.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/render/destination.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"

#include <stdlib.h>
#include <string.h>

bool model_outputs_have_own_annotations(const Options *options)
{
    return strstr(options->coco, "{model}") || strstr(options->coco, "{path}");
}

/* Where the files that describe a variant's pictures land; NULL for one that is not written. */
typedef struct {
    char *annotations, *cameras;
} Descriptions;

static bool is_place(const char *place, const char *description)
{
    return description && strcmp(place, description) == 0;
}

/* That it replaces no input and no description. If `kept` is given, it gets the file's place. */
static bool check_output(const InputFiles *inputs, const Descriptions *taken, const char *pattern, NameParts parts,
                         char **kept)
{
    if (!pattern)
        return true;
    char *path = name_pattern_expand(pattern, parts);
    char *place = kept || taken->annotations || taken->cameras ? file_place(path) : NULL;
    const bool safe =
        input_files_check_output(inputs, path) &&
        ((!is_place(place, taken->annotations) && !is_place(place, taken->cameras)) ||
         terminal_fail("%s would be written twice; give -o, --coco and --save-cameras different names", path));
    if (kept)
        *kept = place;
    else
        free(place);
    free(path);
    return safe;
}

static bool check_variant(const Options *options, const InputFiles *inputs, NameParts parts)
{
    Descriptions taken = {0};
    bool safe = check_output(inputs, &taken, options->coco, parts, &taken.annotations) &&
                check_output(inputs, &taken, options->save_cameras, parts, &taken.cameras);
    for (; safe && parts.frame < destination_file_count(options, parts.frame_count); parts.frame++)
        for (size_t i = 0; safe && i < options->passes.count; i++) {
            parts.pass = PASS_NAMES[options->passes.values[i]];
            safe = check_output(inputs, &taken, options->output, parts, NULL);
        }
    free(taken.annotations);
    free(taken.cameras);
    return safe;
}

bool model_outputs_check(Renderer *renderer, const Model *model, const TextList *variants, uint64_t frame_count)
{
    const Options *options = renderer->options;
    InputFiles own = input_files_of(options, model->document);
    const InputFiles *inputs = renderer->batch_inputs.count ? &renderer->batch_inputs : &own;
    bool safe = true;
    for (size_t i = 0; safe && i < variants->count; i++)
        safe = check_variant(options, inputs, (NameParts){model->path, 0, frame_count, NULL, variants->items[i]});
    input_files_free(&own);
    /* How many frames a model has may not be known until it is read, so they are claimed only now. */
    return safe && (!destination_is_on_disk(options) || !strstr(options->output, "{frame}") ||
                    renderer_claim_frames(renderer, model->path, frame_count));
}

char *model_outputs_relative_name(const char *from, const char *to)
{
    char *start = file_resolve(from), *end = file_resolve(to), *way = memory_copy("");
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == end[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    /* On another drive, only the whole path leads there. */
    for (const char *at = start + shared; shared && (at = strchr(at, '/')); at++)
        memory_append(&way, "../", 3);
    memory_append(&way, end + shared, strlen(end + shared));
    free(start);
    free(end);
    return way;
}
