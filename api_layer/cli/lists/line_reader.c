#include "api_layer/cli/lists/line_reader.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\uFEFF";

typedef struct {
    LineHandler handle;
    void *user;
    size_t number;
} Lines;

/* file_read_line ends at LF alone, and a spreadsheet on a Mac may end its lines with CR alone. */
static bool handle_lines(Lines *lines, char *text)
{
    bool ok = true;
    for (char *line = text, *next; ok && line; line = next, lines->number++) {
        if ((next = strchr(line, '\r')))
            *next++ = '\0';
        if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            line += strlen(BYTE_ORDER_MARK);
        if (line[strspn(line, " \t")])
            ok = lines->handle(line, lines->number, lines->user);
    }
    return ok;
}

static bool read_lines(FILE *file, const char *path, LineHandler handle, void *user)
{
    Lines lines = {handle, user, 1};
    char *buffer = NULL;
    size_t capacity = 0;
    bool ok = true;
    for (ptrdiff_t size; ok && (size = file_read_line(file, &buffer, &capacity)) >= 0;) {
        while (size && (buffer[size - 1] == '\n' || buffer[size - 1] == '\r'))
            buffer[--size] = '\0';
        if (strlen(buffer) != (size_t)size)
            ok = terminal_fail("%s: line %zu holds a zero byte; save the list as UTF-8, one item a line", path,
                               lines.number);
        else
            ok = handle_lines(&lines, buffer);
    }
    if (ok && !feof(file))
        ok = terminal_fail("%s: cannot be read: %s", path, strerror(errno));
    free(buffer);
    return ok;
}

bool line_reader_each(const char *path, LineHandler handle, void *user)
{
    if (strcmp(path, "-") == 0)
        return read_lines(stdin, path, handle, user);
    FILE *file = file_open(path, false);
    if (!file)
        return terminal_fail("%s: cannot be read: %s", path, strerror(errno));
    bool ok = read_lines(file, path, handle, user);
    fclose(file);
    return ok;
}
