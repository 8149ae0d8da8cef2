/* The record of the shader context. */
#pragma once

typedef struct ShaderPo {
    char unused;
} ShaderPo;
