/* Between the spy and its way in on each system, which stands in for the functions that bind contexts and hand out
 * GL's. */
#pragma once

#include <strata/canvas.h>

/* The spy's function of that name, or else the driver's. */
strata_gl_function gl_spy_watched(const char *name, strata_gl_function drivers);

/* Whether it is the one that was lost, in whose place none is to be bound. */
bool gl_spy_note_binding(const void *context);
void gl_spy_note_destruction(const void *context);
void gl_spy_note_window_hint(int hint, int value);
void gl_spy_note_refused_notice(void);

void *gl_interposer_current_context(void);

/* Releases the current context behind the engine's back. Gives it, or else the window whose it was. */
void *gl_interposer_release(bool *of_a_window);
