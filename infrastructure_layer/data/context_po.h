/* The record of the context context. */
#pragma once

typedef struct ContextPo {
    char unused;
} ContextPo;
