/* The record of the overlay context. */
#pragma once

typedef struct OverlayPo {
    char unused;
} OverlayPo;
