/* The record of the render context. */
#pragma once

typedef struct RenderPo {
    char unused;
} RenderPo;
