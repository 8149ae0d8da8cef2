/* InitShader: compiles the GLSL that was added before there was a canvas, so that its errors are known early. */
#pragma once

#include "domain_layer/structure/store.h"

/* Fails when there is no canvas, or at the first shader that does not compile. */
Result init_shader_service_apply(Store *store);
