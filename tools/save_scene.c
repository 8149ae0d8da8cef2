/* Usage: save_scene MODEL OUTPUT
 * Places a model in a scene and saves that scene, so that checks from outside can reach the scene writer.
 * `strata convert` never takes this way. */
#include <strata/strata.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: save_scene MODEL OUTPUT\n", stderr);
        return 2;
    }
    strata_engine *engine = strata_engine_create(NULL);
    const strata_scene scene = strata_scene_create(engine, NULL);
    strata_asset_import(engine, scene, &(strata_read_desc){.path = argv[1], .allow_shaders = true});
    strata_scene_export(engine, scene, &(strata_export_desc){.path = argv[2], .allow_loss = true});
    const bool failed = strata_engine_status(engine) != STRATA_OK;
    if (failed)
        fprintf(stderr, "%s: %s\n", argv[1], strata_engine_last_error(engine));
    strata_engine_destroy(engine);
    return failed;
}
