/* A call to a DLL goes through a pointer called __imp_NAME, and the linker finds these before those of opengl32's
 * import library. GLFW loads its own, so no window is spied on. */
#include "tests/support/gl_interposer.h"

#include "infrastructure_layer/external/platform/desktop/native_context.h"
#include "tests/support/gl_spy.h"

#include <string.h>
#include <windows.h>

static PROC exported(const char *name)
{
    return GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
}

/* The library's own function of that name. */
#define NEXT(function) ((__typeof__(&(function)))(GlFunction)exported(#function))

static GlFunction find_function(const char *name)
{
    PROC function = NEXT(wglGetProcAddress)(name);
    return (GlFunction)(function ? function : exported(name));
}

/* WGL finds a function only while a context is current, and after a reset none is. So each is remembered. The names are
 * literals. */
strata_gl_function gl_spy_unwatched(const char *name)
{
    enum { ROOM = 2048 };
    static _Thread_local struct {
        const char *name;
        GlFunction function;
    } known[ROOM];
    size_t i = 0;
    while (i + 1 < ROOM && known[i].name && strcmp(known[i].name, name) != 0)
        i++;
    if (native_context_current()) {
        known[i].name = name;
        known[i].function = find_function(name);
    }
    return known[i].function ? known[i].function : find_function(name);
}

void *gl_interposer_current_context(void)
{
    return native_context_current();
}

/* Each context here is a window's, and asks for notice of resets, which Wine's X server cannot give. */
void *gl_interposer_release(bool *of_a_window)
{
    *of_a_window = true;
    gl_spy_note_window_hint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    return native_context_release().context;
}

static PROC WINAPI get_address(const char *name)
{
    return (PROC)gl_spy_watched(name, gl_spy_unwatched(name));
}

static BOOL WINAPI make_current(HDC display, HGLRC context)
{
    return gl_spy_note_binding(context) || NEXT(wglMakeCurrent)(display, context);
}

static BOOL WINAPI delete_context(HGLRC context)
{
    gl_spy_note_destruction(context);
    return NEXT(wglDeleteContext)(context);
}

__typeof__(&wglGetProcAddress) __imp_wglGetProcAddress = get_address;
__typeof__(&wglMakeCurrent) __imp_wglMakeCurrent = make_current;
__typeof__(&wglDeleteContext) __imp_wglDeleteContext = delete_context;
