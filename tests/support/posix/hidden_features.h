/* Makes the driver pass for one that lacks some extensions of EGL or GL, for the contexts that are made from now on. */
#pragma once

/* These two are hidden as an extension is. */
#define HIDDEN_DESKTOP_GL "desktop OpenGL"
#define HIDDEN_RESET_NOTICE "notice of resets"

/* Hides each whose name begins so: "GL_" leaves a bare OpenGL 3.3 or ES 3.0. */
void hidden_features_set(const char *prefix);
