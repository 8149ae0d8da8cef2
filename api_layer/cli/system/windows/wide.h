/* Text and paths as Windows' own calls take them, in UTF-16. Each result is a new string. */
#pragma once

#include <stdbool.h>
#include <wchar.h>

wchar_t *wide_from_text(const char *text);
char *wide_to_text(const wchar_t *wide);

/* A full path without the "\\?\" that it may have. */
char *wide_to_path(const wchar_t *wide);

/* With backslashes, from its drive or share, and without the dots and spaces that Windows drops from its end. */
char *wide_full_path(const char *path);

/* Whether a full path means a device, such as NUL or a pipe. */
bool wide_is_device(const char *full);

/* A full path after "\\?\". Without that prefix, Windows as it is installed takes no path of over 260 letters. */
wchar_t *wide_verbatim(const char *full);

/* The same, of any path. */
wchar_t *wide_path(const char *path);
