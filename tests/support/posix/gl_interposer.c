/* The dynamic linker finds these before EGL's and GLFW's own. */
#include "tests/support/gl_interposer.h"

#include "tests/support/gl_spy.h"
#include "tests/support/posix/hidden_features.h"

#define EGL_NO_X11
#define GLFW_INCLUDE_NONE
#include <EGL/egl.h>
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The library's function of the same name as one that is defined here. */
#define NEXT(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

strata_gl_function gl_spy_unwatched(const char *name)
{
    return NEXT(eglGetProcAddress)(name);
}

void *gl_interposer_current_context(void)
{
    return eglGetCurrentContext();
}

void *gl_interposer_release(bool *of_a_window)
{
    void *context = eglGetCurrentContext();
    *of_a_window = !context;
    if (context) {
        NEXT(eglMakeCurrent)(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    } else {
        context = glfwGetCurrentContext();
        NEXT(glfwMakeContextCurrent)(NULL);
    }
    return context;
}

static const char *hidden;

void hidden_features_set(const char *prefix)
{
    hidden = prefix;
}

static bool is_hidden(const char *name)
{
    return hidden && strncmp(name, hidden, strlen(hidden)) == 0;
}

/* A copy of a list of extensions, with spaces in place of the hidden ones. It lasts until the next call. */
static const char *without_hidden(const char *list)
{
    static char copy[32768];
    if (!hidden || !list)
        return list;
    (void)snprintf(copy, sizeof copy, "%s", list);
    for (char *name = copy; *(name += strspn(name, " ")); name += strcspn(name, " "))
        if (is_hidden(name))
            memset(name, ' ', strcspn(name, " "));
    return copy;
}

static const GLubyte *get_string(GLenum name)
{
    const GLubyte *text = ((PFNGLGETSTRINGPROC)gl_spy_unwatched("glGetString"))(name);
    return name == GL_EXTENSIONS ? (const GLubyte *)without_hidden((const char *)text) : text;
}

static const GLubyte *get_extension(GLenum name, GLuint index)
{
    const GLubyte *text = ((PFNGLGETSTRINGIPROC)gl_spy_unwatched("glGetStringi"))(name, index);
    return (const GLubyte *)without_hidden((const char *)text);
}

const char *eglQueryString(EGLDisplay dpy, EGLint name)
{
    const char *text = NEXT(eglQueryString)(dpy, name);
    return name == EGL_EXTENSIONS ? without_hidden(text) : text;
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context, const EGLint *attrib_list)
{
    /* conda-forge builds Mesa without ES. Check counts a test that ends so as passed. */
    if (eglQueryAPI() == EGL_OPENGL_ES_API && !strstr(eglQueryString(dpy, EGL_CLIENT_APIS), "OpenGL_ES")) {
        (void)fputs("A test is left out, since the driver says that it has no OpenGL ES\n", stderr);
        _Exit(EXIT_SUCCESS);
    }
    bool asks_for_notice = false;
    for (const EGLint *pair = attrib_list; pair && *pair != EGL_NONE; pair += 2)
        asks_for_notice |= pair[1] == EGL_LOSE_CONTEXT_ON_RESET;
    if ((asks_for_notice && is_hidden(HIDDEN_RESET_NOTICE)) ||
        (eglQueryAPI() == EGL_OPENGL_API && is_hidden(HIDDEN_DESKTOP_GL)))
        return EGL_NO_CONTEXT;
    EGLContext context = NEXT(eglCreateContext)(dpy, config, share_context, attrib_list);
    if (!context && asks_for_notice)
        gl_spy_note_refused_notice();
    return context;
}

strata_gl_function eglGetProcAddress(const char *procname)
{
    if (hidden && strcmp(procname, "glGetString") == 0)
        return (strata_gl_function)get_string;
    if (hidden && strcmp(procname, "glGetStringi") == 0)
        return (strata_gl_function)get_extension;
    return gl_spy_watched(procname, gl_spy_unwatched(procname));
}

GLFWglproc glfwGetProcAddress(const char *procname)
{
    return gl_spy_watched(procname, NEXT(glfwGetProcAddress)(procname));
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    return NEXT(eglMakeCurrent)(dpy, draw, read, gl_spy_note_binding(ctx) ? EGL_NO_CONTEXT : ctx);
}

void glfwWindowHint(int hint, int value)
{
    gl_spy_note_window_hint(hint, value);
    NEXT(glfwWindowHint)(hint, value);
}

void glfwMakeContextCurrent(GLFWwindow *window)
{
    NEXT(glfwMakeContextCurrent)(gl_spy_note_binding(window) ? NULL : window);
}

EGLBoolean eglDestroyContext(EGLDisplay dpy, EGLContext ctx)
{
    gl_spy_note_destruction(ctx);
    /* Mesa 25's no-op driver crashes in this call, even for a context that has done nothing. */
    return getenv("GALLIUM_NOOP") || NEXT(eglDestroyContext)(dpy, ctx);
}
