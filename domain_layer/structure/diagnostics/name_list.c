#include "domain_layer/structure/diagnostics/name_list.h"

#include <stdio.h>
#include <string.h>

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Levenshtein's distance between the starts of two names, whatever their case. */
static size_t distance_between(const char *a, const char *b)
{
    const size_t a_length = strnlen(a, NAME_LIST_NAME_BYTES), b_length = strnlen(b, NAME_LIST_NAME_BYTES);
    size_t row[NAME_LIST_NAME_BYTES + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            const size_t replaced = diagonal + (fold(a[i]) != fold(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = least(replaced, least(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

void name_list_add(NameList *list, const char *name, const char *note)
{
    const size_t distance = distance_between(list->wanted, name);
    size_t place = least(list->total++, NAME_LIST_ROOM);
    for (; place > 0 && list->closest[place - 1].distance > distance; place--)
        if (place < NAME_LIST_ROOM)
            list->closest[place] = list->closest[place - 1];
    if (place == NAME_LIST_ROOM)
        return;
    list->closest[place].name = name;
    list->closest[place].note = note;
    list->closest[place].distance = distance;
}

/* How much of a name is shown: a long one is cut before a whole character. */
static int shown_length(const char *name)
{
    size_t length = strnlen(name, NAME_LIST_NAME_BYTES);
    while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80)
        length--;
    return (int)length;
}

const char *name_list_spell(NameList *list)
{
    const size_t shown = least(list->total, NAME_LIST_ROOM);
    char *at = list->text;
    const char *end = list->text + sizeof list->text;
    for (size_t i = 0; i < shown; i++) {
        const char *name = list->closest[i].name;
        at += snprintf(at, (size_t)(end - at), "%s'%.*s'", i ? ", " : "", shown_length(name), name);
        if (list->closest[i].note)
            at += snprintf(at, (size_t)(end - at), " (%.*s)", NAME_LIST_NOTE_BYTES, list->closest[i].note);
    }
    if (list->total > shown)
        (void)snprintf(at, (size_t)(end - at), " and %zu more", list->total - shown);
    return shown ? list->text : "none";
}
