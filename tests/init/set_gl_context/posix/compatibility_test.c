/* The test plays an old host, whose context has the compatibility profile. */
#include "infrastructure_layer/external/platform/desktop/native_context.h"
#include "tests/support/gl_drawing.h"
#include "tests/support/gl_spy.h"
#include "tests/support/posix/hidden_features.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

/* The core profile's loader leaves these out. */
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 };
typedef void (*AlphaFunction)(GLenum function, GLfloat reference);
typedef void (*StippleFunction)(const GLubyte *pattern);

static GladGLContext gl;

static NativeContext open_host(void)
{
    const NativeDevices devices = native_context_list_devices();
    NativeContext host;
    ck_assert(native_context_create(&devices, 0, (ApiChoice){CANVAS_API_DESKTOP, CANVAS_API_DESKTOP}, &host,
                                    &(CanvasFailure){0}));
    native_context_destroy(&host);
    /* With no version asked for, EGL gives the newest that is compatible with OpenGL 1.0. */
    ck_assert(eglBindAPI(EGL_OPENGL_API));
    host.context = eglCreateContext(host.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    ck_assert(host.context && native_context_bind(&host) && gladLoadGLContext(&gl, gl_spy_unwatched));
    GLuint framebuffer, color;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.GenRenderbuffers(1, &color);
    gl.BindRenderbuffer(GL_RENDERBUFFER, color);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 16, 16);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    gl.Viewport(0, 0, 16, 16);
    return host;
}

static void assert_pair(GLenum question, GLint first, GLint second)
{
    GLint answer[4] = {0};
    gl.GetIntegerv(question, answer);
    ck_assert_msg(answer[0] == first && answer[1] == second, "state 0x%X has changed", question);
}

/* With the driver's extensions, and then with none, which leaves the engine only OpenGL 3.3's own calls. */
START_TEST(fixed_function_state_changes_no_picture_and_is_kept)
{
    gl_fixture_begin(NULL);
    const NativeContext host = open_host();
    hidden_features_set(_i ? "GL_" : NULL);
    assert_gl_ok(strata_canvas_set(gl_engine, &(strata_canvas_desc){STRATA_CANVAS_HOST, .loader = eglGetProcAddress}));
    stage_add(stage_create(), stage_create_square(NULL), (strata_color){1, 0, 0, 1});
    gl.Enable(ALPHA_TEST);
    ((AlphaFunction)gl_spy_unwatched("glAlphaFunc"))(GL_NEVER, 0);
    gl.Enable(POLYGON_STIPPLE);
    ((StippleFunction)gl_spy_unwatched("glPolygonStipple"))((GLubyte[32 * 32 / 8]){0});
    gl.PolygonMode(GL_FRONT, GL_POINT);
    gl.PolygonMode(GL_BACK, GL_LINE);
    gl.PolygonOffset(2, 3);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ZERO, GL_ONE);
    gl.Scissor(4, 5, 1, 1);

    stage_draw();
    assert_pixel(9, 3, 255, 0, 0);
    ck_assert(gl.IsEnabled(ALPHA_TEST) && gl.IsEnabled(POLYGON_STIPPLE) && gl.IsEnabled(GL_BLEND));
    assert_pair(GL_POLYGON_MODE, GL_POINT, GL_LINE);
    assert_pair(GL_POLYGON_OFFSET_UNITS, 3, 0);
    assert_pair(GL_BLEND_DST_RGB, GL_ONE, 0);
    assert_pair(GL_SCISSOR_BOX, 4, 5);
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    gl_fixture_end();
    (void)native_context_release();
    native_context_destroy(&host);
}
END_TEST

void compatibility_tests(TCase *tests)
{
    tcase_add_loop_test(tests, fixed_function_state_changes_no_picture_and_is_kept, 0, 2);
}
