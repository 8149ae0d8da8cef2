/* The record of the input context. */
#pragma once

typedef struct InputPo {
    char unused;
} InputPo;
