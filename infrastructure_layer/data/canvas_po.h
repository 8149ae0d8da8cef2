/* The record of the canvas context. */
#pragma once

#include "infrastructure_layer/data/canvas_record.h"
#include "infrastructure_layer/external/headless/headless.h"
#include "infrastructure_layer/external/window/window.h"

typedef struct CanvasPo {
    CanvasRecord settings;
    AppWindow *window;
    HeadlessContext headless;
    /* Whatever was current on the thread before the engine's context was. */
    HeadlessContext displaced_egl;
    WindowContext *displaced_window;
    CanvasSize announced; /* the size in the last resize event */
    bool should_close;
} CanvasPo;
