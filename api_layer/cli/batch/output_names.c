#include "api_layer/cli/batch/output_names.h"

#include "api_layer/cli/batch/name_pattern.h"
#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A run may have millions, so it keeps no path: that is worked out again when hashes agree. */
typedef struct Claim {
    const char *model; /* NULL in a free slot */
    uint64_t frame, frame_count, hash;
} Claim;

/* One claim stands for every pass and variant of its frame. */
static NameParts parts_of(const Claim *claim)
{
    return (NameParts){.model = claim->model, .frame = claim->frame, .frame_count = claim->frame_count};
}

/* Most pictures share their folder with the one before, so that is resolved only when it changes. */
static char *target_of(OutputNames *names, const Claim *claim)
{
    char *output = name_pattern_expand(names->pattern, parts_of(claim));
    const char *name = file_name(output);
    const size_t length = (size_t)(name - output);
    if (!names->folder || strlen(names->folder) != length || strncmp(names->folder, output, length) != 0) {
        free(names->folder);
        free(names->resolved_folder);
        names->folder = memory_format("%.*s", (int)length, output);
        names->resolved_folder = file_resolve(names->folder);
    }
    char *target = memory_format("%s/%s", names->resolved_folder, name);
    char *resolved = file_is_link(target) ? file_resolve(target) : memory_copy(target);
    free(target);
    free(output);
    return file_fold_case(resolved);
}

/* Linear probing. It ends at the claim on `target`, or at a free slot, as it always does for NULL. */
static Claim *find_slot(OutputNames *names, uint64_t hash, const char *target)
{
    for (size_t i = (size_t)(hash % names->capacity);; i = (i + 1) % names->capacity) {
        Claim *slot = &names->slots[i];
        char *taken = target && slot->model && slot->hash == hash ? target_of(names, slot) : NULL;
        const bool found = !slot->model || (taken && strcmp(taken, target) == 0);
        free(taken);
        if (found)
            return slot;
    }
}

static void grow(OutputNames *names)
{
    const OutputNames old = *names;
    names->capacity = 2 * old.capacity + 7;
    names->slots = memory_array(names->capacity, sizeof *names->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].model)
            *find_slot(names, old.slots[i].hash, NULL) = old.slots[i];
    free(old.slots);
}

/* Returns the earlier claim on its file, or NULL once the file is its own. */
static const Claim *add_claim(OutputNames *names, Claim claim)
{
    if (2 * names->count >= names->capacity)
        grow(names);
    char *target = target_of(names, &claim);
    for (const char *at = target; *at; at++)
        claim.hash = (claim.hash ^ (unsigned char)*at) * 0x100000001B3U; /* FNV-1a's step */
    Claim *slot = find_slot(names, claim.hash, target);
    free(target);
    if (slot->model)
        return slot;
    *slot = claim;
    names->count++;
    return NULL;
}

static char *describe_clash(const OutputNames *names, const Claim *owner, const char *model, uint64_t frame)
{
    char *output = name_pattern_expand(names->pattern, parts_of(owner));
    char *clash =
        owner->model == model
            ? memory_format("%s: frames %" PRIu64 " and %" PRIu64 " would both write %s; choose another name with -o",
                            model, owner->frame, frame, output)
            : memory_format("%s and %s would both write %s; tell them apart with {model} or {path} in the name",
                            owner->model, model, output);
    free(output);
    return clash;
}

char *output_names_claim(OutputNames *names, const char *model, uint64_t frame_count)
{
    for (uint64_t frame = 0; frame < frame_count; frame++) {
        const Claim *owner = add_claim(names, (Claim){model, frame, frame_count, 0});
        if (owner)
            return describe_clash(names, owner, model, frame);
    }
    return memory_copy("");
}

void output_names_free(OutputNames *names)
{
    free(names->slots);
    free(names->folder);
    free(names->resolved_folder);
}

static bool is_same_model(const char *a, const char *b)
{
    char *first = file_place(a), *second = file_place(b);
    const bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

bool output_names_check_models(TextList *models, const char *pattern)
{
    OutputNames names = {.pattern = pattern};
    TextList listed = *models;
    *models = (TextList){0};
    char *clash = NULL;
    for (size_t i = 0; i < listed.count && !clash; i++) {
        const Claim *owner = add_claim(&names, (Claim){.model = listed.items[i], .frame_count = 1});
        if (!owner)
            text_list_add(models, listed.items[i]);
        else if (!is_same_model(owner->model, listed.items[i]))
            clash = describe_clash(&names, owner, listed.items[i], 0);
    }
    const bool apart = !clash || terminal_fail("%s", clash);
    free(clash);
    output_names_free(&names);
    text_list_clear(&listed);
    return apart;
}
