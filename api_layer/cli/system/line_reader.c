#include "api_layer/cli/system/line_reader.h"

#include "api_layer/cli/output/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\uFEFF";

static bool read_lines(FILE *file, const char *path, LineHandler handle, void *user)
{
    char *buffer = NULL;
    size_t capacity = 0;
    bool ok = true;
    ssize_t size;
    for (size_t number = 1; ok && (size = getline(&buffer, &capacity, file)) >= 0; number++) {
        while (size && (buffer[size - 1] == '\n' || buffer[size - 1] == '\r'))
            buffer[--size] = '\0';
        const char *line = buffer;
        if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            line += strlen(BYTE_ORDER_MARK);
        if (strlen(buffer) != (size_t)size)
            ok = terminal_fail("%s: line %zu holds a zero byte; save the list as UTF-8, one item a line", path, number);
        else if (line[strspn(line, " \t")])
            ok = handle(line, number, user);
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
    FILE *file = fopen(path, "r");
    if (!file)
        return terminal_fail("%s: cannot be read: %s", path, strerror(errno));
    bool ok = read_lines(file, path, handle, user);
    fclose(file);
    return ok;
}
