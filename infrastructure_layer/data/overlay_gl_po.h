/* The record of the overlay_gl context. */
#pragma once

typedef struct OverlayGlPo {
    char unused;
} OverlayGlPo;
