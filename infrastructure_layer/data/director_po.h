/* The record of the director context. */
#pragma once

typedef struct DirectorPo {
    char unused;
} DirectorPo;
