/* The record of the pose context. */
#pragma once

typedef struct PosePo {
    char unused;
} PosePo;
