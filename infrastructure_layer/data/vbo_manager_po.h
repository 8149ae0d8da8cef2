/* The record of the vbo_manager context. */
#pragma once

typedef struct VboManagerPo {
    char unused;
} VboManagerPo;
