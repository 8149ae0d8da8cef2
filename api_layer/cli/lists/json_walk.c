#include "api_layer/cli/lists/json_walk.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

enum { DEEPEST = 64 };

typedef struct {
    const char *path;
    JsonVisitor visit;
    void *user;
    JsonStep steps[DEEPEST];
    size_t depth;
} Walk;

static int pass_on(Walk *walk, JsonValue value)
{
    if (!walk->visit(walk->steps, walk->depth, &value, walk->user))
        return false;
    if (value.kind != JSON_ARRAY && value.kind != JSON_OBJECT) {
        if (walk->depth)
            walk->steps[walk->depth - 1].index++;
        return true;
    }
    if (walk->depth == DEEPEST)
        return terminal_fail("%s: is nested more than %d deep", walk->path, DEEPEST);
    walk->steps[walk->depth++] = (JsonStep){0};
    return true;
}

static void copy_start(char *to, size_t capacity, const void *from, size_t size)
{
    size = size < capacity ? size : capacity - 1;
    memcpy(to, from, size);
    to[size] = '\0';
}

static int on_null(void *walk)
{
    return pass_on(walk, (JsonValue){.kind = JSON_NULL});
}

static int on_bool(void *walk, int truth)
{
    return pass_on(walk, (JsonValue){.kind = JSON_BOOL, .number = truth});
}

static int on_number(void *walk, const char *digits, size_t size)
{
    char *text = memcpy(memory_array(size + 1, 1), digits, size);
    const double number = strtod(text, NULL);
    free(text);
    return pass_on(walk, (JsonValue){.kind = JSON_NUMBER, .number = number});
}

static int on_text(void *walk, const unsigned char *text, size_t size)
{
    JsonValue value = {.kind = JSON_TEXT};
    copy_start(value.text, sizeof value.text, text, size);
    return pass_on(walk, value);
}

static int on_key(void *context, const unsigned char *key, size_t size)
{
    Walk *walk = context;
    copy_start(walk->steps[walk->depth - 1].key, sizeof walk->steps->key, key, size);
    return true;
}

static int on_object(void *walk)
{
    return pass_on(walk, (JsonValue){.kind = JSON_OBJECT});
}

static int on_array(void *walk)
{
    return pass_on(walk, (JsonValue){.kind = JSON_ARRAY});
}

static int on_end(void *context)
{
    Walk *walk = context;
    if (--walk->depth)
        walk->steps[walk->depth - 1].index++;
    return true;
}

static size_t count_lines(const unsigned char *bytes, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += bytes[i] == '\n';
    return count;
}

static bool parse(yajl_handle parser, FILE *file, const char *path)
{
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    unsigned char bytes[BUFSIZ];
    size_t line = 1;
    yajl_status status = yajl_status_ok;
    for (size_t size, total = 0; !status && (size = fread(bytes, 1, sizeof bytes, file)); total += size) {
        const size_t mark = !total && size >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        status = yajl_parse(parser, bytes + mark, size - mark);
        line += count_lines(bytes + mark, status ? yajl_get_bytes_consumed(parser) : size - mark);
    }
    if (ferror(file))
        return terminal_fail("%s: cannot be read: %s", path, strerror(errno));
    status = status ? status : yajl_complete_parse(parser);
    if (status == yajl_status_error) {
        unsigned char *cause = memory_require(yajl_get_error(parser, false, NULL, 0));
        terminal_fail("%s: line %zu: needs JSON in UTF-8, but has a %.*s", path, line,
                      (int)strcspn((char *)cause, "\n"), cause);
        yajl_free_error(parser, cause);
    }
    return status == yajl_status_ok;
}

bool json_walk(const char *path, JsonVisitor visit, void *user)
{
    static const yajl_callbacks CALLBACKS = {on_null,   on_bool, NULL,   NULL,     on_number, on_text,
                                             on_object, on_key,  on_end, on_array, on_end};
    FILE *file = file_open(path, false);
    if (!file)
        return terminal_fail("%s: cannot be read: %s", path, strerror(errno));
    Walk walk = {.path = path, .visit = visit, .user = user};
    yajl_handle parser = memory_require(yajl_alloc(&CALLBACKS, NULL, &walk));
    yajl_config(parser, yajl_allow_comments, 1);
    yajl_config(parser, yajl_dont_validate_strings, 1); /* They are the names of photographs, which go unread. */
    const bool read = parse(parser, file, path);
    yajl_free(parser);
    fclose(file);
    return read;
}
