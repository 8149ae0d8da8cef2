/* The record of the camera context. */
#pragma once

typedef struct CameraPo {
    char unused;
} CameraPo;
