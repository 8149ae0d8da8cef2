#include "api_layer/cli/model/choice.h"

#include "api_layer/cli/options/suggestion.h"
#include "api_layer/cli/output/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 12 };

static const char *name_at(NamedItems list, size_t index)
{
    return *(const char *const *)(const void *)((const char *)list.items + index * list.item_size);
}

static void report_miss(const char *model, const char *option, const char *wanted, NamedItems list)
{
    Suggestion suggestion = {.typed = wanted};
    terminal_print(stderr, "strata: %s: --%s \"%s\" is not in the file, which has%s", model, option, wanted,
                   list.count ? "" : " none");
    for (size_t i = 0; i < list.count; i++) {
        suggestion_consider(&suggestion, name_at(list, i));
        if (i < MOST_LISTED)
            terminal_print(stderr, "%s %zu \"%s\"", i ? "," : "", i, name_at(list, i));
    }
    if (list.count > MOST_LISTED)
        fprintf(stderr, " and %zu more", list.count - MOST_LISTED);
    if (suggestion.best)
        terminal_print(stderr, "; did you mean \"%s\"?", suggestion.best);
    fputc('\n', stderr);
}

bool choice_find(const char *model, const char *option, const char *wanted, NamedItems list, size_t *index)
{
    *index = strtoul(wanted, NULL, 10);
    if (*wanted && !wanted[strspn(wanted, "0123456789")] && *index < list.count)
        return true;
    for (*index = 0; *index < list.count; ++*index)
        if (strcmp(name_at(list, *index), wanted) == 0)
            return true;
    report_miss(model, option, wanted, list);
    return false;
}
