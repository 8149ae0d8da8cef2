#include "api_layer/cli/system/windows/wide.h"

#include "api_layer/cli/system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

static const char VERBATIM[] = "\\\\?\\", VERBATIM_SHARE[] = "\\\\?\\UNC\\", DEVICE[] = "\\\\.\\", SHARE[] = "\\\\";

static const char *after(const char *prefix, const char *text)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

wchar_t *wide_from_text(const char *text)
{
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = memory_array((size_t)count + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *wide_to_text(const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = memory_array((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

char *wide_to_path(const wchar_t *wide)
{
    char *text = wide_to_text(wide);
    const char *share = after(VERBATIM_SHARE, text), *drive = after(VERBATIM, text);
    char *path =
        share ? memory_format("%s%s", SHARE, share) : memory_copy(drive && drive[0] && drive[1] == ':' ? drive : text);
    free(text);
    return path;
}

char *wide_full_path(const char *path)
{
    wchar_t *given = wide_from_text(path);
    const DWORD count = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *wide = memory_array((size_t)count + 1, sizeof *wide);
    GetFullPathNameW(given, count, wide, NULL);
    char *full = wide_to_path(wide);
    free(wide);
    free(given);
    return full;
}

bool wide_is_device(const char *full)
{
    return after(DEVICE, full);
}

wchar_t *wide_verbatim(const char *full)
{
    if (after(DEVICE, full) || after(VERBATIM, full))
        return wide_from_text(full);
    const char *share = after(SHARE, full);
    char *text = memory_format("%s%s", share ? VERBATIM_SHARE : VERBATIM, share ? share : full);
    wchar_t *wide = wide_from_text(text);
    free(text);
    return wide;
}

wchar_t *wide_path(const char *path)
{
    char *full = wide_full_path(path);
    wchar_t *wide = wide_verbatim(full);
    free(full);
    return wide;
}
