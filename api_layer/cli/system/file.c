/* The part of file.h that is the same on every system. */
#include "api_layer/cli/system/file.h"

#include <stdlib.h>
#include <string.h>

const char *file_name(const char *path)
{
    for (const char *separator; (separator = strpbrk(path, FILE_SEPARATORS));)
        path = separator + 1;
    return path;
}

const char *file_suffix(const char *path)
{
    const char *dot = strrchr(file_name(path), '.');
    return dot ? dot + 1 : "";
}

int file_identity_compare(FileIdentity a, FileIdentity b)
{
    if (a.device != b.device)
        return a.device < b.device ? -1 : 1;
    return (a.inode > b.inode) - (a.inode < b.inode);
}

bool file_is_same(const char *file, const char *output)
{
    FileIdentity a, b;
    char *target = file_resolve(output);
    const bool same = file_identify(file, &a) && file_identify(target, &b) && file_identity_compare(a, b) == 0;
    free(target);
    return same;
}

char *file_place(const char *path)
{
    return file_fold_case(file_resolve(path));
}

bool file_is_within(const char *path, const char *folder)
{
    char *inner = file_place(path), *outer = file_place(folder);
    const size_t length = strlen(outer);
    const bool within = strncmp(inner, outer, length) == 0 && inner[length] == '/';
    free(inner);
    free(outer);
    return within;
}
