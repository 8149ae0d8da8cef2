#include "api_layer/cli/batch/model_list.h"

#include "api_layer/cli/batch/name_pattern.h"
#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/line_reader.h"
#include "api_layer/cli/system/memory.h"

#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct {
    TextList *models;
    bool ok;
} Gathering;

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool has_model_suffix(const char *name)
{
    return strcasecmp(name_suffix(name), "glb") == 0 || strcasecmp(name_suffix(name), "gltf") == 0;
}

/* Hidden entries are passed over: archives from macOS have a "._" twin for every file. */
static void add_folder(Gathering *gathering, const char *folder)
{
    char *roots[] = {memory_require(strdup(folder)), NULL};
    FTS *walk = memory_require(fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_entries));
    size_t count_before = gathering->models->count;
    for (FTSENT *entry; (entry = fts_read(walk));) {
        int kind = entry->fts_info;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            gathering->ok = terminal_fail("%s: cannot be read: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (kind != FTS_D && kind != FTS_DP && has_model_suffix(entry->fts_name))
            text_list_add(gathering->models, entry->fts_path);
    }
    if (gathering->models->count == count_before)
        gathering->ok = terminal_fail("%s: there is no .gltf or .glb file under this folder", folder);
    fts_close(walk);
    free(roots[0]);
}

static bool add_path(const char *path, size_t line_number, void *user)
{
    (void)line_number;
    Gathering *gathering = user;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        add_folder(gathering, path);
    else
        text_list_add(gathering->models, path);
    return true;
}

bool model_list_gather(const Options *options, TextList *models)
{
    Gathering gathering = {models, true};
    for (size_t i = 0; i < options->model_count; i++)
        add_path(options->models[i], 0, &gathering);
    bool listed = !options->files_from || line_reader_each(options->files_from, add_path, &gathering);
    return listed && gathering.ok;
}

typedef struct {
    char *output;
    char **model;
} Claim;

static int compare_claims(const void *first, const void *second)
{
    const Claim *a = first, *b = second;
    int order = strcmp(a->output, b->output);
    return order ? order : (a->model > b->model) - (a->model < b->model);
}

static void drop_emptied(TextList *models)
{
    size_t kept = 0;
    for (size_t i = 0; i < models->count; i++)
        if (models->items[i])
            models->items[kept++] = models->items[i];
    models->count = kept;
}

/* `claims` is sorted, so rivals are neighbours. */
static bool settle_claims(const Claim *claims, size_t count)
{
    for (size_t owner = 0, rival = 1; rival < count; rival++) {
        const char *output = claims[owner].output, *model = *claims[owner].model;
        if (strcmp(output, claims[rival].output) != 0) {
            owner = rival;
        } else if (strcmp(model, *claims[rival].model) == 0) {
            free(*claims[rival].model);
            *claims[rival].model = NULL;
        } else {
            return terminal_fail("%s and %s would both write %s; tell them apart with {model} or {path} in -o", model,
                                 *claims[rival].model, output);
        }
    }
    return true;
}

bool model_list_check_outputs(TextList *models, const char *pattern)
{
    size_t count = models->count;
    Claim *claims = memory_array(count, sizeof *claims);
    for (size_t i = 0; i < count; i++)
        claims[i] = (Claim){name_pattern_expand(pattern, models->items[i], 0, 1), &models->items[i]};
    qsort(claims, count, sizeof *claims, compare_claims);
    bool ok = settle_claims(claims, count);
    for (size_t i = 0; i < count; i++)
        free(claims[i].output);
    free(claims);
    drop_emptied(models);
    return ok;
}
