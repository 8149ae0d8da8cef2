/* The colour that each frame starts from. */
#pragma once

#include "domain_layer/structure/math/vector.h"

typedef struct ClearColorPo {
    Color color; /* sRGB, with straight alpha */
    bool chosen;
} ClearColorPo;
