/* The record of the texture context. */
#pragma once

typedef struct TexturePo {
    char unused;
} TexturePo;
