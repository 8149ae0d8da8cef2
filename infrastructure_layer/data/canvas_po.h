/* The record of the canvas context. */
#pragma once

typedef struct CanvasPo {
    char unused;
} CanvasPo;
