#include "api_layer/cli/commands/commands.h"

#include "api_layer/cli/batch/name_pattern.h"
#include "api_layer/cli/model/model.h"
#include "api_layer/cli/output/terminal.h"

#include <strings.h>

/* The whole file is written again, unless an option picks one scene, look or pose out of it. */
static bool convert(Session *session, const Model *model)
{
    const Options *options = session->options;
    const strata_export_desc desc = {.path = options->output, .posed = model->animated, .strict = options->strict};
    if (options->scene || options->variant || model->animated)
        strata_scene_export(session->engine, model->scene, &desc);
    else
        strata_document_export(session->engine, model->document, &desc);
    return session_is_sound(session);
}

int convert_command(const Options *options)
{
    const char *suffix = name_suffix(options->output);
    if (strcasecmp(suffix, "glb") == 0 || strcasecmp(suffix, "gltf") == 0)
        return model_run(options, convert);
    terminal_fail("-o %s: end the name in .glb or .gltf", options->output);
    return EXIT_USAGE;
}
