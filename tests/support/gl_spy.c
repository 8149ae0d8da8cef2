#include "tests/support/gl_spy.h"

#include "tests/support/gl_interposer.h"
#include "tests/support/webgl_rules.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define DRIVER(type, name) ((type)gl_spy_unwatched(name))

static atomic_long alive[SPIED_KIND_COUNT], unaligned, countdown;
static atomic_bool notice_was_refused;
static void *_Atomic lost_context;
static _Thread_local bool in_lost_context, gives_notice, has_told, window_asked_for_notice;

long gl_spy_count(SpiedKind kind)
{
    return alive[kind];
}

long gl_spy_total(void)
{
    long total = 0;
    for (SpiedKind kind = 0; kind < SPIED_KIND_COUNT; kind++)
        total += alive[kind];
    return total;
}

long gl_spy_unaligned_attributes(void)
{
    return unaligned;
}

/* With no context current GL ignores every call and writes no answer, just as with a lost one. */
void gl_spy_reset(void)
{
    GLint strategy = 0;
    DRIVER(PFNGLGETINTEGERVPROC, "glGetIntegerv")(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    gives_notice = strategy == GL_LOSE_CONTEXT_ON_RESET || notice_was_refused;
    has_told = false;
    bool of_a_window;
    lost_context = gl_interposer_release(&of_a_window);
    if (of_a_window)
        gives_notice = window_asked_for_notice;
    in_lost_context = true;
    for (SpiedKind kind = 0; kind < SPIED_KIND_COUNT; kind++)
        alive[kind] = 0;
}

void gl_spy_reset_at(long nth)
{
    countdown = nth;
}

bool gl_spy_reset_is_pending(void)
{
    return countdown > 0;
}

__attribute__((constructor)) static void read_environment(void)
{
    const char *nth = getenv("GL_SPY_RESET_AT");
    countdown = nth ? strtol(nth, NULL, 10) : 0;
}

static void watch_call(void)
{
    if (!in_lost_context && countdown > 0 && --countdown == 0)
        gl_spy_reset();
}

static void count(SpiedKind kind, GLsizei n, const GLuint *names, long each)
{
    if (kind == SPIED_BUFFER && each > 0 && !in_lost_context)
        webgl_rules_note_buffers(n, names);
    for (GLsizei i = 0; i < n && !in_lost_context; i++)
        alive[kind] += names[i] ? each : 0;
}

#define WATCH_NAMES(Things, kind)                                     \
    static void gen_##Things(GLsizei n, GLuint *names)                \
    {                                                                 \
        watch_call();                                                 \
        DRIVER(PFNGLGENBUFFERSPROC, "glGen" #Things)(n, names);       \
        count(kind, n, names, 1);                                     \
    }                                                                 \
    static void delete_##Things(GLsizei n, const GLuint *names)       \
    {                                                                 \
        watch_call();                                                 \
        DRIVER(PFNGLDELETEBUFFERSPROC, "glDelete" #Things)(n, names); \
        count(kind, n, names, -1);                                    \
    }

WATCH_NAMES(Buffers, SPIED_BUFFER)
WATCH_NAMES(VertexArrays, SPIED_VERTEX_ARRAY)
WATCH_NAMES(Textures, SPIED_TEXTURE)
WATCH_NAMES(Framebuffers, SPIED_FRAMEBUFFER)
WATCH_NAMES(Samplers, SPIED_SAMPLER)
WATCH_NAMES(Renderbuffers, SPIED_RENDERBUFFER)

static GLuint create_program(void)
{
    watch_call();
    const GLuint name = DRIVER(PFNGLCREATEPROGRAMPROC, "glCreateProgram")();
    count(SPIED_PROGRAM, 1, &name, 1);
    return name;
}

static void delete_program(GLuint name)
{
    watch_call();
    DRIVER(PFNGLDELETEPROGRAMPROC, "glDeleteProgram")(name);
    count(SPIED_PROGRAM, 1, &name, -1);
}

static GLuint create_shader(GLenum stage)
{
    const GLuint name = DRIVER(PFNGLCREATESHADERPROC, "glCreateShader")(stage);
    count(SPIED_SHADER, 1, &name, 1);
    return name;
}

static void delete_shader(GLuint name)
{
    watch_call();
    DRIVER(PFNGLDELETESHADERPROC, "glDeleteShader")(name);
    count(SPIED_SHADER, 1, &name, -1);
}

static void check_alignment(GLenum type, GLsizei stride, const void *offset)
{
    const size_t size = type == GL_BYTE || type == GL_UNSIGNED_BYTE                              ? 1
                        : type == GL_SHORT || type == GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 2
                                                                                                 : 4;
    webgl_rules_check_stride(stride);
    unaligned += (size_t)stride % size != 0 || (size_t)offset % size != 0;
}

static void point_at_fractions(GLuint index, GLint size, GLenum type, GLboolean normalized, GLsizei stride,
                               const void *offset)
{
    check_alignment(type, stride, offset);
    DRIVER(PFNGLVERTEXATTRIBPOINTERPROC, "glVertexAttribPointer")(index, size, type, normalized, stride, offset);
}

static void point_at_integers(GLuint index, GLint size, GLenum type, GLsizei stride, const void *offset)
{
    check_alignment(type, stride, offset);
    DRIVER(PFNGLVERTEXATTRIBIPOINTERPROC, "glVertexAttribIPointer")(index, size, type, stride, offset);
}

static void draw_elements(GLenum mode, GLsizei n, GLenum type, const void *first, GLsizei instances)
{
    watch_call();
    webgl_rules_begin_draw();
    DRIVER(PFNGLDRAWELEMENTSINSTANCEDPROC, "glDrawElementsInstanced")(mode, n, type, first, instances);
    webgl_rules_end_draw();
}

static void draw_arrays(GLenum mode, GLint first, GLsizei n, GLsizei instances)
{
    webgl_rules_begin_draw();
    DRIVER(PFNGLDRAWARRAYSINSTANCEDPROC, "glDrawArraysInstanced")(mode, first, n, instances);
    webgl_rules_end_draw();
}

static void bind_buffer(GLenum target, GLuint buffer)
{
    webgl_rules_check_binding(target, buffer);
    DRIVER(PFNGLBINDBUFFERPROC, "glBindBuffer")(target, buffer);
}

static void activate_unit(GLenum unit)
{
    webgl_rules_check_unit(unit);
    DRIVER(PFNGLACTIVETEXTUREPROC, "glActiveTexture")(unit);
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels)
{
    watch_call();
    webgl_rules_check_read(format);
    DRIVER(PFNGLREADPIXELSPROC, "glReadPixels")(x, y, width, height, format, type, pixels);
}

static GLenum get_error(void)
{
    return in_lost_context && gives_notice ? GL_CONTEXT_LOST : DRIVER(PFNGLGETERRORPROC, "glGetError")();
}

static GLenum get_reset_status(void)
{
    watch_call();
    const bool tells = in_lost_context && gives_notice && !has_told;
    has_told |= tells;
    return tells ? GL_INNOCENT_CONTEXT_RESET : GL_NO_ERROR;
}

strata_gl_function gl_spy_watched(const char *name, strata_gl_function drivers)
{
#define ROW(name, function)                  \
    {                                        \
        name, (strata_gl_function)(function) \
    }
#define ROWS(Things) ROW("glGen" #Things, gen_##Things), ROW("glDelete" #Things, delete_##Things)
    static const struct {
        const char *name;
        strata_gl_function function;
    } WATCHED[] = {
        ROWS(Buffers),
        ROWS(VertexArrays),
        ROWS(Textures),
        ROWS(Framebuffers),
        ROWS(Samplers),
        ROWS(Renderbuffers),
        ROW("glCreateProgram", create_program),
        ROW("glDeleteProgram", delete_program),
        ROW("glCreateShader", create_shader),
        ROW("glDeleteShader", delete_shader),
        ROW("glVertexAttribPointer", point_at_fractions),
        ROW("glVertexAttribIPointer", point_at_integers),
        ROW("glDrawElementsInstanced", draw_elements),
        ROW("glDrawArraysInstanced", draw_arrays),
        ROW("glBindBuffer", bind_buffer),
        ROW("glActiveTexture", activate_unit),
        ROW("glReadPixels", read_pixels),
        ROW("glGetError", get_error),
        ROW("glGetGraphicsResetStatus", get_reset_status),
        ROW("glGetGraphicsResetStatusKHR", get_reset_status),
        ROW("glGetGraphicsResetStatusARB", get_reset_status),
    };
    for (size_t i = 0; i < sizeof WATCHED / sizeof *WATCHED; i++)
        if (strcmp(name, WATCHED[i].name) == 0)
            return WATCHED[i].function;
    return drivers;
}

bool gl_spy_note_binding(const void *context)
{
    return in_lost_context = context && context == lost_context;
}

/* A later context may have the same address. */
void gl_spy_note_destruction(const void *context)
{
    if (context == lost_context)
        lost_context = NULL;
}

/* Where the driver gives no notice of resets, as softpipe does not, it is enough to have asked. */
void gl_spy_note_refused_notice(void)
{
    notice_was_refused = true;
}

/* A virtual X server offers no notice of resets, so for a window it is enough to have asked. */
void gl_spy_note_window_hint(int hint, int value)
{
    if (hint == GLFW_CONTEXT_ROBUSTNESS)
        window_asked_for_notice = value == GLFW_LOSE_CONTEXT_ON_RESET;
}
