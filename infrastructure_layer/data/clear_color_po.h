/* The record of the clear_color context. */
#pragma once

typedef struct ClearColorPo {
    char unused;
} ClearColorPo;
