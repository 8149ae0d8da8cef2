/* The record of the material context. */
#pragma once

typedef struct MaterialPo {
    char unused;
} MaterialPo;
