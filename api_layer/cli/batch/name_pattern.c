#include "api_layer/cli/batch/name_pattern.h"

#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/system/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_only_dots(const char *text, size_t length)
{
    return strspn(text, ".") >= length;
}

static void put_stem(char **out, const char *model)
{
    const char *name = file_name(model), *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    if (is_only_dots(name, length))
        memory_append(out, "_", 1);
    else
        memory_append(out, name, length);
}

/* A drive, a leading slash, "." and ".." are left out. */
static void put_folders(char **out, const char *model)
{
    for (const char *slash; (slash = strpbrk(model, FILE_SEPARATORS)); model = slash + 1) {
        size_t length = (size_t)(slash - model);
        if (!is_only_dots(model, length) && *slash != ':') {
            memory_append(out, model, length);
            memory_append(out, "/", 1);
        }
    }
}

static bool take(const char **pattern, const char *word)
{
    bool found = strncmp(*pattern, word, strlen(word)) == 0;
    *pattern += found ? strlen(word) : 0;
    return found;
}

char *name_pattern_expand(const char *pattern, NameParts parts)
{
    char *name = memory_copy(""), number[24];
    int digits = snprintf(NULL, 0, "%04" PRIu64, parts.frame_count - 1);
    while (*pattern) {
        if (parts.model && take(&pattern, "{path}")) {
            put_folders(&name, parts.model);
            put_stem(&name, parts.model);
        } else if (parts.model && take(&pattern, "{model}")) {
            put_stem(&name, parts.model);
        } else if (parts.frame_count && take(&pattern, "{frame}")) {
            memory_append(&name, number, (size_t)snprintf(number, sizeof number, "%0*" PRIu64, digits, parts.frame));
        } else if (parts.pass && take(&pattern, "{pass}")) {
            memory_append(&name, parts.pass, strlen(parts.pass));
        } else if (parts.variant && take(&pattern, "{variant}")) {
            memory_append(&name, parts.variant, strlen(parts.variant));
        } else {
            memory_append(&name, pattern++, 1);
        }
    }
    return name;
}

/* Windows takes these for devices in any folder, whatever spaces and suffix follow. */
static bool names_a_device(const char *name)
{
    static const char *const DEVICES[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$", "COM", "LPT"};
    enum { FIRST_NUMBERED = 6 };
    size_t length = strcspn(name, ".");
    while (length && name[length - 1] == ' ')
        length--;
    /* A port's number is one digit, which may be a superscript. */
    const bool is_numbered = (length == 4 && name[3] >= '0' && name[3] <= '9') ||
                             (length == 5 && name[3] == '\xC2' && strchr("\xB9\xB2\xB3", name[4]));
    char *stem = memory_format("%.*s", is_numbered ? 3 : (int)length, name);
    bool found = false;
    for (size_t i = 0; i < sizeof DEVICES / sizeof *DEVICES; i++)
        found |= is_numbered == (i >= FIRST_NUMBERED) && text_compare_caseless(stem, DEVICES[i]) == 0;
    free(stem);
    return found;
}

char *name_pattern_make_safe(const char *name)
{
    enum { LONGEST = 100 };
    size_t length = strlen(name);
    while (length > LONGEST || (name[length] & 0xC0) == 0x80) /* It is cut between characters. */
        length--;
    char *safe = memory_format("%s%.*s", names_a_device(name) ? "_" : "", (int)length, name);
    for (char *at = safe; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("/\\:*?\"<>|\x7F", *at) || (*at == '.' && at == safe) ||
            (!at[1] && strchr(". ", *at)))
            *at = '_';
    return safe;
}
