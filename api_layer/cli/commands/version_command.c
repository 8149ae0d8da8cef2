#include "api_layer/cli/commands/commands.h"

#include "api_layer/cli/output/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strata/strata.h>

static void print_renderer(const Options *options)
{
    strata_engine *engine = strata_engine_create(NULL);
    strata_canvas_desc canvas = {.kind = STRATA_CANVAS_HEADLESS,
                                 .width = 1,
                                 .height = 1,
                                 .api = options_canvas_api(options),
                                 .device = options->device};
    strata_device_info device;
    if (strata_canvas_set(engine, &canvas) == STRATA_OK && strata_canvas_get_device(engine, &device) == STRATA_OK)
        terminal_line(stdout, "Renderer: %s, %s%s; device %" PRIu32, device.renderer,
                      device.api == STRATA_CANVAS_API_ES ? "" : "OpenGL ", device.version, device.number);
    else
        terminal_line(stdout, "Renderer: none (%s)", strata_engine_last_error(engine));
    strata_engine_destroy(engine);
}

static void print_features(void)
{
    static const char *const NAMES[] = {
        [STRATA_FEATURE_JPEG] = "JPEG",       [STRATA_FEATURE_WEBP] = "WebP",       [STRATA_FEATURE_DRACO] = "Draco",
        [STRATA_FEATURE_MESHOPT] = "meshopt", [STRATA_FEATURE_TEXT] = "text",       [STRATA_FEATURE_ZSTD] = "Zstandard",
        [STRATA_FEATURE_STB] = "TGA, BMP",    [STRATA_FEATURE_OPENEXR] = "OpenEXR", [STRATA_FEATURE_ZIP] = "zip",
        [STRATA_FEATURE_ASSIMP] = "Assimp"};
    printf("Built with: PNG, Radiance");
    for (strata_feature feature = 0; feature < sizeof NAMES / sizeof *NAMES; feature++)
        if (strata_has_feature(feature))
            printf(", %s", NAMES[feature]);
    putchar('\n');
}

int version_command(const Options *options)
{
    printf("strata %s\n", strata_version());
    print_renderer(options);
    print_features();
    return EXIT_SUCCESS;
}

int devices_command(void)
{
    enum { MOST_SHOWN = 32 };
    strata_device devices[MOST_SHOWN];
    size_t count = 0;
    strata_engine *engine = strata_engine_create(NULL);
    strata_canvas_list_devices(engine, devices, MOST_SHOWN, &count);
    strata_engine_destroy(engine);
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++)
        terminal_line(stdout, "%2" PRIu32 "  %-8s  %s", devices[i].number, devices[i].software ? "software" : "gpu",
                      devices[i].name);
    if (!count)
        terminal_fail("no GL device works here; strata --version says why");
    return count ? EXIT_SUCCESS : EXIT_FAILURE;
}
