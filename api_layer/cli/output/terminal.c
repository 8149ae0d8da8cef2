#include "api_layer/cli/output/terminal.h"

#include <stdarg.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

/* main sets the character type to UTF-8. */
static void put_escaped(FILE *stream, const char *text, size_t size)
{
    for (const char *end = text + size; text < end;) {
        wchar_t character;
        size_t length = mbrtowc(&character, text, (size_t)(end - text), &(mbstate_t){0});
        if (length <= (size_t)(end - text) && iswprint((wint_t)character)) {
            fwrite(text, 1, length, stream);
            text += length;
        } else {
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
        }
    }
}

__attribute__((format(printf, 2, 0))) static void print_escaped(FILE *stream, const char *format, va_list arguments)
{
    char *text;
    int size = vasprintf(&text, format, arguments);
    if (size < 0) {
        fputs("(out of memory)", stream);
        return;
    }
    put_escaped(stream, text, (size_t)size);
    free(text);
}

void terminal_print(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_escaped(stream, format, arguments);
    va_end(arguments);
}

void terminal_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_escaped(stream, format, arguments);
    va_end(arguments);
    fputc('\n', stream);
}

bool terminal_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("strata: ", stderr);
    print_escaped(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}
