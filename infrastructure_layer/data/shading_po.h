/* The record of the shading context. */
#pragma once

typedef struct ShadingPo {
    char unused;
} ShadingPo;
