#include "domain_layer/canvas/canvas/canvas_value.h"

Result canvas_value_explain(Store *store, const CanvasFailure *failure)
{
    switch (failure->fault) {
    case CANVAS_FAULT_NO_DISPLAY:
        return FAIL(store, RESULT_CANVAS,
                    "there is no display to open a window on (%s): run in a desktop session or under xvfb-run, or use "
                    "a headless canvas",
                    failure->detail);
    case CANVAS_FAULT_NO_GL:
        return FAIL(store, RESULT_CANVAS,
                    "OpenGL 3.3 is not available (%s): install the GPU's driver, or Mesa's software renderer "
                    "(on Debian, libgl1-mesa-dri and libegl-mesa0)",
                    failure->detail);
    case CANVAS_FAULT_NOT_CURRENT:
        return FAIL(store, RESULT_CANVAS, "no OpenGL context is current: make yours current on this thread first");
    default:
        return RESULT_OUT_OF_MEMORY;
    }
}
