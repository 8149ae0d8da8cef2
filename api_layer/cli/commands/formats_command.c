#include "api_layer/cli/commands/commands.h"

#include "api_layer/cli/model/formats.h"
#include "api_layer/cli/output/json.h"

#include <stdio.h>
#include <stdlib.h>

static void write_format(Json *json, const strata_model_format_info *format)
{
    size_t suffix_count = 0;
    while (format->suffixes[suffix_count])
        suffix_count++;
    json_open_object(json, NULL);
    json_text(json, "name", format->name);
    json_texts(json, "suffixes", format->suffixes, suffix_count);
    json_bool(json, "read", format->can_read);
    json_bool(json, "write", format->can_write);
    json_close_object(json);
}

static void print_format(const strata_model_format_info *format)
{
    printf("%-12s %-5s %-6s", format->name, format->can_read ? "read" : "", format->can_write ? "write" : "");
    for (const char *const *suffix = format->suffixes; *suffix; suffix++)
        printf(" %s", *suffix);
    putchar('\n');
}

int formats_command(const Options *options)
{
    size_t count;
    strata_model_format_info *formats = formats_list(&count);
    if (options->json) {
        Json *json = json_begin();
        json_open_array(json, "formats");
        for (size_t i = 0; i < count; i++)
            write_format(json, &formats[i]);
        json_close_array(json);
        json_end(json);
    } else {
        for (size_t i = 0; i < count; i++)
            print_format(&formats[i]);
    }
    free(formats);
    return EXIT_SUCCESS;
}
