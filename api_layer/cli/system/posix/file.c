#include "api_layer/cli/system/file.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { MOST_LINKS = 40 };

const char FILE_SEPARATORS[] = "/";

static bool identity_of(const struct stat *status, FileIdentity *identity)
{
    *identity = (FileIdentity){(uint64_t)status->st_dev, status->st_ino};
    return S_ISREG(status->st_mode);
}

bool file_identify(const char *path, FileIdentity *identity)
{
    struct stat status;
    return stat(path, &status) == 0 && identity_of(&status, identity);
}

bool file_identify_standard_input(FileIdentity *identity)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && identity_of(&status, identity);
}

static void replace(char **text, char *with)
{
    free(*text);
    *text = with;
}

static void drop_last_name(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
}

/* Names move one at a time from `ahead` to `resolved`. A link puts its content back in front of `ahead`. */
char *file_resolve(const char *path)
{
    char *start = *path == '/' ? NULL : getcwd(NULL, 0);
    if (*path != '/' && !start)
        return memory_copy(path);
    char *resolved = memory_format("%s", start && start[1] ? start : ""), *ahead = memory_copy(path);
    free(start);
    int links = 0;
    for (char *rest = ahead, *name; (name = strsep(&rest, "/"));) {
        if (strcmp(name, "..") == 0) {
            drop_last_name(resolved);
        } else if (*name && strcmp(name, ".") != 0) {
            char content[PATH_MAX];
            replace(&resolved, memory_format("%s/%s", resolved, name));
            const ssize_t length = readlink(resolved, content, sizeof content);
            if (length <= 0 || ++links > MOST_LINKS)
                continue;
            drop_last_name(resolved);
            if (*content == '/')
                *resolved = '\0';
            replace(&ahead, memory_format("%.*s/%s", (int)length, content, rest ? rest : ""));
            rest = ahead;
        }
    }
    free(ahead);
    return resolved;
}

char *file_fold_case(char *path)
{
    return path;
}

bool file_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

FILE *file_open(const char *path, bool to_write)
{
    return fopen(path, to_write ? "wb" : "rb");
}

bool file_create(const char *path)
{
    FILE *file = fopen(path, "wbx");
    return file && fclose(file) == 0;
}

void file_remove(const char *path)
{
    remove(path);
}

bool file_replace(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0)
        chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}

/* The time of the last change, unlike that of the last write, cannot be set back by a copy that keeps dates. */
FileStamp file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStamp){0};
    return (FileStamp){status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

bool file_make_folders(const char *path)
{
    char *folder = memory_copy(path);
    bool ok = true;
    for (char *slash = folder; ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            ok = terminal_fail("%s: cannot create the folder %s: %s", path, folder, strerror(errno));
        *slash = '/';
    }
    free(folder);
    return ok;
}

FileMapping file_mapping_open(const char *path)
{
    struct stat status;
    const bool fits = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= PTRDIFF_MAX;
    const int file = fits ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return (FileMapping){0};
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return bytes == MAP_FAILED ? (FileMapping){0} : (FileMapping){bytes, (size_t)status.st_size};
}

void file_mapping_close(FileMapping mapping)
{
    if (mapping.bytes)
        munmap(mapping.bytes, mapping.size);
}

bool file_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

ptrdiff_t file_read_line(FILE *stream, char **buffer, size_t *capacity)
{
    return getline(buffer, capacity, stream);
}
