/* The record of the picking context. */
#pragma once

typedef struct PickingPo {
    char unused;
} PickingPo;
