/* The target that captures are drawn in, kept so that a batch of equal pictures makes it once. */
#pragma once

#include "infrastructure_layer/data/gl_record.h"

typedef struct CapturePo {
    GlTarget picture;
    GlPictureDesc desc; /* what it was asked to be */
    GlProgram resolver;
} CapturePo;
