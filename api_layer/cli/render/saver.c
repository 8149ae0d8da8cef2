#include "api_layer/cli/render/saver.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/render/destination.h"
#include "api_layer/cli/render/frame_report.h"
#include "api_layer/cli/system/interrupt.h"
#include "api_layer/cli/system/memory.h"

#include <stdlib.h>

/* It is printed by the thread that draws, whose own lines it would otherwise cut into. */
static void keep_failure(strata_log_level level, const char *message, void *user)
{
    (void)level;
    Saver *saver = user;
    free(saver->failure);
    saver->failure = memory_copy(message);
}

static void *save_picture(void *user)
{
    Saver *saver = user;
    strata_save_desc save = saver->save;
    save.log = keep_failure;
    save.user = saver;
    char scale[32];
    if (saver->picture.pixels.type == STRATA_PIXEL_GRAY16) {
        snprintf(scale, sizeof scale, "%.15g", saver->picture.depth_scale);
        save.text_key = "depth_scale";
        save.text = scale;
    }
    interrupt_borrow();
    if (strata_pixels_save(&saver->picture.pixels, &save) == STRATA_OK)
        frame_report_print(saver->line);
    interrupt_give_back();
    return NULL;
}

bool saver_start(Saver *saver, const Options *options, Picture picture, char *path, char *line)
{
    const bool may_go_on = saver_finish(saver);
    *saver = (Saver){.picture = picture};
    saver->path = path;
    saver->line = line;
    if (!may_go_on || !destination_open(options, path, &saver->save))
        return false;
    saver->thread = thread_start(save_picture, saver);
    if (!saver->thread)
        save_picture(saver);
    return true;
}

bool saver_finish(Saver *saver)
{
    thread_join(saver->thread);
    const bool saved = !saver->failure || terminal_fail("%s", saver->failure);
    free(saver->picture.memory);
    free(saver->path);
    free(saver->line);
    free(saver->failure);
    *saver = (Saver){0};
    return saved;
}
