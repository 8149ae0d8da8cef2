#include "api_layer/cli/system/folder.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/system/windows/failure.h"
#include "api_layer/cli/system/windows/wide.h"

#include <stdlib.h>

typedef struct {
    char *path;
    bool is_hidden, is_folder, is_link;
} Entry;

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->path, ((const Entry *)b)->path);
}

/* Those that match, in the order of their names. */
static bool find_entries(const char *pattern, Entry **entries, size_t *count)
{
    wchar_t *wide = wide_path(pattern);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(wide, &found);
    const DWORD cause = GetLastError();
    free(wide);
    SetLastError(cause);
    if (search == INVALID_HANDLE_VALUE)
        return cause == ERROR_FILE_NOT_FOUND;
    do {
        if (wcscmp(found.cFileName, L".") == 0 || wcscmp(found.cFileName, L"..") == 0)
            continue;
        char *name = wide_to_text(found.cFileName);
        const DWORD attributes = found.dwFileAttributes;
        *entries = memory_grow(*entries, *count, sizeof **entries);
        /* A folder that is kept in the cloud is a reparse point too, but stands for no other. */
        (*entries)[(*count)++] =
            (Entry){memory_format("%.*s%s", (int)(file_name(pattern) - pattern), pattern, name),
                    name[0] == '.' || attributes & FILE_ATTRIBUTE_HIDDEN, attributes & FILE_ATTRIBUTE_DIRECTORY,
                    attributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(found.dwReserved0)};
        free(name);
    } while (FindNextFileW(search, &found));
    FindClose(search);
    if (*count)
        qsort(*entries, *count, sizeof **entries, compare_entries);
    return true;
}

/* The length of a path bounds its depth. */
bool folder_list(const char *folder, FolderListing *listing)
{
    char *pattern = memory_format("%s%s*", folder, *file_name(folder) ? "/" : "");
    Entry *entries = NULL;
    size_t count = 0;
    bool ok = find_entries(pattern, &entries, &count) ||
              terminal_fail("%s: cannot be read: %s", folder, failure_of_last_call().text);
    for (size_t i = 0; i < count; i++) {
        const Entry *entry = &entries[i];
        if (entry->is_folder && !entry->is_hidden && !entry->is_link)
            ok &= folder_list(entry->path, listing);
        else
            text_list_add(entry->is_hidden   ? &listing->hidden
                          : entry->is_folder ? &listing->linked_folders
                                             : &listing->files,
                          entry->path);
        free(entry->path);
    }
    free(entries);
    free(pattern);
    return ok;
}

void folder_expand_wildcards(const char *argument, TextList *paths)
{
    Entry *entries = NULL;
    size_t count = 0;
    const size_t before = paths->count;
    if (strpbrk(file_name(argument), "*?"))
        find_entries(argument, &entries, &count);
    for (size_t i = 0; i < count; i++) {
        if (!entries[i].is_hidden)
            text_list_add(paths, entries[i].path);
        free(entries[i].path);
    }
    free(entries);
    if (paths->count == before)
        text_list_add(paths, argument);
}
