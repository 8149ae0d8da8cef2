/* Files and folders: their names, and which file a path means, whatever links and spellings lead to it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The characters that end a folder's name, or a drive's, in a path. */
extern const char FILE_SEPARATORS[];

/* Parts of `path`: what follows its folders, and what follows the last dot of that, or "". */
const char *file_name(const char *path);
const char *file_suffix(const char *path);

typedef struct {
    uint64_t device, inode;
} FileIdentity;

/* False unless it is a regular file: a pipe or a device has no content to lose. */
bool file_identify(const char *path, FileIdentity *identity);
bool file_identify_standard_input(FileIdentity *identity);

/* An order to sort by; zero for the same file. */
int file_identity_compare(FileIdentity a, FileIdentity b);

/* Whether a write to `output` would land on `file`. */
bool file_is_same(const char *file, const char *output);

/* Where a write to `path` lands once its folders are made, as a new string with no link, "." or ".." in it.
 * Unlike realpath, it goes on past what does not exist yet. */
char *file_resolve(const char *path);

/* Takes a new string and gives one, in which names that this system does not tell apart are equal: on Windows, those
 * that differ in case, or in the dots and spaces at their end. It is to compare, not to open. */
char *file_fold_case(char *path);

/* Both of those: equal for all paths that lead to one place. */
char *file_place(const char *path);

/* Whether `path` lies under `folder` once both are resolved. */
bool file_is_within(const char *path, const char *folder);

/* Whether anything has this name, if only a broken link. */
bool file_exists(const char *path);
bool file_is_link(const char *path);
bool file_is_folder(const char *path);

/* Creates the folders on the way to `path`. Reports a failure. */
bool file_make_folders(const char *path);

/* As fopen, for bytes, and for a path of any length. */
FILE *file_open(const char *path, bool to_write);
void file_remove(const char *path);

/* Makes an empty file, unless the name is taken. On failure errno says why. */
bool file_create(const char *path);

/* Gives the file `from` the name `to` in one step, in place of any that has it. On failure errno says why. */
bool file_replace(const char *from, const char *to);

/* It changes whenever the file is saved, and is zeroed while the file is missing. */
typedef struct {
    uint64_t inode;
    int64_t size, seconds, nanoseconds;
} FileStamp;

FileStamp file_stamp(const char *path);

/* A file as memory, of which only the pages that are touched are read from the disk. */
typedef struct {
    void *bytes; /* NULL if the file cannot be mapped */
    size_t size;
} FileMapping;

FileMapping file_mapping_open(const char *path);
void file_mapping_close(FileMapping mapping);

bool file_is_terminal(FILE *stream);

/* Reads through the next LF into a buffer that grows. Returns the size, or -1 at the end or on a failure. */
ptrdiff_t file_read_line(FILE *stream, char **buffer, size_t *capacity);
