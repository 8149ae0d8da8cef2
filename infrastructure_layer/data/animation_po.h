/* The record of the animation context. */
#pragma once

typedef struct AnimationPo {
    char unused;
} AnimationPo;
