#include "api_layer/cli/output/draft.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/interrupt.h"
#include "api_layer/cli/system/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool report_failure(const char *path)
{
    return terminal_fail("%s: cannot be written: %s", path, strerror(errno));
}

/* Another process may be drafting in the same folder, so a name is taken only if it is new. */
static char *create_beside(const char *target)
{
    for (unsigned number = 0;; number++) {
        char *name = memory_format("%.*s.strata-%u.part", (int)(file_name(target) - target), target, number);
        if (file_create(name))
            return name;
        const int cause = errno;
        free(name);
        if ((errno = cause) != EEXIST)
            return NULL;
    }
}

bool draft_begin(Draft *draft, const char *path)
{
    if (!file_make_folders(path))
        return false;
    if (file_is_folder(path)) {
        terminal_fail("%s: cannot be written: it is a folder", path);
        return false;
    }
    const bool is_stream = file_stamp(path).inode && !file_identify(path, &(FileIdentity){0});
    *draft = (Draft){path, is_stream ? NULL : file_resolve(path), .interrupts = interrupt_hold()};
    draft->name = is_stream ? memory_copy(path) : create_beside(draft->target);
    if (draft->name)
        return true;
    report_failure(path);
    draft_end(draft, false);
    return false;
}

bool draft_is_interrupted(Draft *draft)
{
    if (!draft->interruption)
        draft->interruption = interrupt_take(draft->interrupts);
    return draft->interruption;
}

bool draft_end(Draft *draft, bool complete)
{
    complete &= !draft_is_interrupted(draft);
    if (draft->target && complete)
        complete = file_replace(draft->name, draft->target) || report_failure(draft->path);
    if (draft->target && draft->name && !complete)
        file_remove(draft->name);
    if (draft->interruption)
        interrupt_obey(draft->interruption);
    interrupt_release(draft->interrupts);
    free(draft->name);
    free(draft->target);
    return complete;
}

bool draft_write(const char *path, void (*write)(FILE *file, const void *user), const void *user)
{
    Draft draft;
    if (!draft_begin(&draft, path))
        return false;
    FILE *file = file_open(draft.name, true);
    bool written = file;
    if (file) {
        write(file, user);
        written = !ferror(file);
        written &= fclose(file) == 0;
    }
    return draft_end(&draft, written || report_failure(path));
}
