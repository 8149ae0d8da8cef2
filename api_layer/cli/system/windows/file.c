#include "api_layer/cli/system/file.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/system/windows/failure.h"
#include "api_layer/cli/system/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LONGEST_PATH = 32768, ANY_SHARING = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
enum { RENAME_ATTEMPTS = 10, MILLISECONDS_BETWEEN_ATTEMPTS = 50, PERMISSION_WORDS = 1024 };

const char FILE_SEPARATORS[] = "/\\:";

static bool is_device(const char *path)
{
    char *full = wide_full_path(path);
    const bool device = wide_is_device(full);
    free(full);
    return device;
}

/* A pipe would take it for a client, so no device is opened. */
static HANDLE open_full(const char *full, DWORD access)
{
    if (wide_is_device(full))
        return INVALID_HANDLE_VALUE;
    wchar_t *wide = wide_verbatim(full);
    HANDLE file = CreateFileW(wide, access, ANY_SHARING, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    free(wide);
    return file;
}

static HANDLE open_file(const char *path, DWORD access)
{
    char *full = wide_full_path(path);
    HANDLE file = open_full(full, access);
    free(full);
    return file;
}

static bool ask_about(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    HANDLE file = open_file(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const bool known = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return known;
}

static uint64_t whole_of(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static bool identity_of(const BY_HANDLE_FILE_INFORMATION *facts, FileIdentity *identity)
{
    *identity = (FileIdentity){facts->dwVolumeSerialNumber, whole_of(facts->nFileIndexHigh, facts->nFileIndexLow)};
    return !(facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool file_identify(const char *path, FileIdentity *identity)
{
    BY_HANDLE_FILE_INFORMATION facts;
    return ask_about(path, &facts) && identity_of(&facts, identity);
}

bool file_identify_standard_input(FileIdentity *identity)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    BY_HANDLE_FILE_INFORMATION facts;
    return GetFileType(input) == FILE_TYPE_DISK && GetFileInformationByHandle(input, &facts) &&
           identity_of(&facts, identity);
}

/* With its links resolved, as a new string; NULL if there is no such file. */
static char *real_path(const char *full)
{
    HANDLE file = open_full(full, 0);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    wchar_t real[LONGEST_PATH];
    const DWORD length = GetFinalPathNameByHandleW(file, real, LONGEST_PATH, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    return length && length < LONGEST_PATH ? wide_to_path(real) : memory_copy(full);
}

char *file_resolve(const char *path)
{
    char *full = wide_full_path(*path ? path : "."), *real = NULL;
    size_t known = strlen(full);
    /* The deepest part that exists. A folder keeps its backslash, without which the top of a drive is not found. */
    for (; known >= strlen("C:") && !real; known -= !real)
        if (!full[known] || full[known] == '\\') {
            char *part = memory_format("%.*s", (int)known + 1, full);
            real = real_path(part);
            free(part);
        }
    char *resolved = real ? memory_format("%s%s", real, full + known) : memory_copy(full), *end = resolved;
    for (const char *at = resolved; *at; at++)
        if (*at != '\\' || at < resolved + 2 || (at[1] && at[1] != '\\'))
            *end++ = *at == '\\' ? '/' : *at;
    *end = '\0';
    free(real);
    free(full);
    return resolved;
}

/* Windows compares names in upper case, in which some pairs of small letters are one. */
char *file_fold_case(char *path)
{
    wchar_t *wide = wide_from_text(path);
    size_t length = wcslen(CharUpperW(wide));
    while (length && wcschr(L". ", wide[length - 1]))
        wide[--length] = '\0';
    char *folded = wide_to_text(wide);
    free(wide);
    free(path);
    return folded;
}

static DWORD attributes_of(const char *path)
{
    if (is_device(path))
        return FILE_ATTRIBUTE_DEVICE;
    wchar_t *wide = wide_path(path);
    const DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    return attributes;
}

static bool has_attribute(const char *path, DWORD attribute)
{
    const DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

bool file_exists(const char *path)
{
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

bool file_is_link(const char *path)
{
    return has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT);
}

bool file_is_folder(const char *path)
{
    return has_attribute(path, FILE_ATTRIBUTE_DIRECTORY);
}

FileStamp file_stamp(const char *path)
{
    enum { TICKS_PER_SECOND = 10000000, NANOSECONDS_PER_TICK = 100 };
    BY_HANDLE_FILE_INFORMATION facts = {0};
    if (!is_device(path) && !ask_about(path, &facts))
        return (FileStamp){0};
    const int64_t ticks = (int64_t)whole_of(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    /* Devices and some network drives number no files, and 0 is for one that is missing. */
    return (FileStamp){whole_of(facts.nFileIndexHigh, facts.nFileIndexLow) | UINT64_C(1) << 63,
                       (int64_t)whole_of(facts.nFileSizeHigh, facts.nFileSizeLow), ticks / TICKS_PER_SECOND,
                       ticks % TICKS_PER_SECOND * NANOSECONDS_PER_TICK};
}

/* A server and its share are no folders to make, so only the last folder's failure counts. */
bool file_make_folders(const char *path)
{
    char *folder = wide_full_path(path);
    const char *last = wide_is_device(folder) ? NULL : strrchr(folder, '\\');
    bool ok = true;
    for (char *slash = folder; last && slash < last;) {
        slash = strchr(slash + 1, '\\');
        char *part = memory_format("%.*s", (int)(slash + 1 - folder), folder);
        wchar_t *wide = wide_verbatim(part);
        if (GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES && !CreateDirectoryW(wide, NULL) &&
            GetLastError() != ERROR_ALREADY_EXISTS && slash == last)
            ok = terminal_fail("%s: cannot create the folder %s: %s", path, part, failure_of_last_call().text);
        free(wide);
        free(part);
    }
    free(folder);
    return ok;
}

/* "N" keeps it from the programs that this one starts: while one of them held it, it could not be renamed. */
FILE *file_open(const char *path, bool to_write)
{
    wchar_t *wide = wide_path(path);
    FILE *file = _wfopen(wide, to_write ? L"wbN" : L"rbN");
    free(wide);
    return file;
}

/* Windows' older C library has no "x" for fopen. */
bool file_create(const char *path)
{
    wchar_t *wide = wide_path(path);
    const int file = _wopen(wide, _O_CREAT | _O_EXCL | _O_WRONLY, _S_IREAD | _S_IWRITE);
    free(wide);
    return file >= 0 && _close(file) == 0;
}

void file_remove(const char *path)
{
    wchar_t *wide = wide_path(path);
    DeleteFileW(wide);
    free(wide);
}

/* A virus scanner or an indexer holds a new file for a moment, and Windows renames no file that is held. */
static bool rename_patiently(const wchar_t *from, const wchar_t *to)
{
    for (int attempt = 1; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); attempt++) {
        const DWORD cause = GetLastError();
        errno = cause == ERROR_SHARING_VIOLATION ? EBUSY : cause == ERROR_ACCESS_DENIED ? EACCES : EINVAL;
        if (attempt == RENAME_ATTEMPTS || errno == EINVAL)
            return false;
        Sleep(MILLISECONDS_BETWEEN_ATTEMPTS);
    }
    return true;
}

bool file_replace(const char *from, const char *to)
{
    wchar_t *draft = wide_path(from), *target = wide_path(to);
    DWORD permissions[PERMISSION_WORDS];
    if (GetFileSecurityW(target, DACL_SECURITY_INFORMATION, permissions, sizeof permissions, &(DWORD){0}))
        SetFileSecurityW(draft, DACL_SECURITY_INFORMATION, permissions);
    const bool replaced = rename_patiently(draft, target);
    free(draft);
    free(target);
    return replaced;
}

FileMapping file_mapping_open(const char *path)
{
    HANDLE file = open_file(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE)
        return (FileMapping){0};
    LARGE_INTEGER size;
    HANDLE mapping = GetFileSizeEx(file, &size) ? CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL) : NULL;
    void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (mapping)
        CloseHandle(mapping);
    CloseHandle(file);
    return (FileMapping){bytes, bytes ? (size_t)size.QuadPart : 0};
}

void file_mapping_close(FileMapping mapping)
{
    if (mapping.bytes)
        UnmapViewOfFile(mapping.bytes);
}

/* isatty would take NUL for a terminal. */
bool file_is_terminal(FILE *stream)
{
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &(DWORD){0});
}

ptrdiff_t file_read_line(FILE *stream, char **buffer, size_t *capacity)
{
    size_t size = 0;
    for (int byte = 0; byte != '\n' && (byte = _getc_nolock(stream)) != EOF;) {
        if (size + 2 > *capacity)
            *buffer = memory_require(realloc(*buffer, *capacity = 2 * size + BUFSIZ));
        (*buffer)[size++] = (char)byte;
        (*buffer)[size] = '\0';
    }
    return size ? (ptrdiff_t)size : -1;
}
