/* A small picture, and a file in memory to save it to. */
#pragma once

#include "tests/support/engine_fixture.h"

#include <stdio.h>

enum { SIDE = 16, PICTURE_BYTES = SIDE * SIDE * 4 };

typedef struct {
    uint8_t bytes[8192];
    size_t size;
    char message[512];
} File;

static inline bool file_take(const void *bytes, size_t size, void *user)
{
    File *file = user;
    ck_assert_uint_le(size, sizeof file->bytes);
    memcpy(file->bytes, bytes, file->size = size);
    return true;
}

static inline void file_log(strata_log_level level, const char *message, void *user)
{
    ck_assert_int_eq(level, STRATA_LOG_ERROR);
    snprintf(((File *)user)->message, sizeof((File *)user)->message, "%s", message);
}

static inline strata_save_desc file_desc(File *file, strata_image_format format, uint32_t quality)
{
    return (strata_save_desc){.write = file_take, .format = format, .quality = quality, .log = file_log, .user = file};
}

/* Red grows to the right and green downward, so a flip or a swap shows. The first pixel is clear. */
static inline strata_pixels gradient(uint8_t rgba[PICTURE_BYTES])
{
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        memcpy(rgba + 4 * i, (uint8_t[]){(uint8_t)(i % SIDE * 8), (uint8_t)(i / SIDE * 8), 200, (uint8_t)i}, 4);
    return (strata_pixels){.width = SIDE, .height = SIDE, .data = rgba};
}

static inline strata_image file_open(const File *file)
{
    return strata_image_create(engine, &(strata_image_desc){.bytes = file->bytes, .size = file->size});
}
