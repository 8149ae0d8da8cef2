/* The record of the environment context. */
#pragma once

typedef struct EnvironmentPo {
    char unused;
} EnvironmentPo;
