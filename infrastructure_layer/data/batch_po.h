/* The record of the batch context. */
#pragma once

typedef struct BatchPo {
    char unused;
} BatchPo;
