/* The test plays a host, with an EGL context and a framebuffer of its own. */
#include "infrastructure_layer/external/headless/headless.h"
#include "tests/support/gl_drawing.h"

#include <glad/gl.h>

static GladGLContext gl;
static HeadlessContext host;

static strata_status hand_over(void)
{
    return strata_canvas_set(gl_engine, &(strata_canvas_desc){STRATA_CANVAS_HOST, .loader = headless_loader()});
}

static void open_host(void)
{
    ck_assert(headless_open(&host, &(CanvasFailure){0}) && headless_make_current(&host));
    ck_assert(gladLoadGLContext(&gl, headless_loader()));
    GLuint framebuffer, storage[2];
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.GenRenderbuffers(2, storage);
    for (int i = 0; i < 2; i++) {
        gl.BindRenderbuffer(GL_RENDERBUFFER, storage[i]);
        gl.RenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, 64, 64);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                   storage[i]);
    }
    gl.ClearColor(0, 0, 1, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    gl.Viewport(32, 0, 32, 64);
}

static void close_host(void)
{
    gl_fixture_end();
    (void)headless_release_current();
    headless_close(&host);
}

/* Each of these would spoil a frame that did not reset it. */
static void leave_awkward_state(void)
{
    GLuint texture, buffer, array;
    gl.GenVertexArrays(1, &array);
    gl.BindVertexArray(array);
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.ActiveTexture(GL_TEXTURE3);
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 7);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ZERO, GL_ONE);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(1, 2, 3, 4);
    gl.Enable(GL_STENCIL_TEST);
    gl.Enable(GL_RASTERIZER_DISCARD);
    gl.DepthFunc(GL_NEVER);
    gl.ColorMask(1, 0, 1, 0);
    gl.FrontFace(GL_CW);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
}

static const GLenum WATCHED[] = {GL_DRAW_FRAMEBUFFER_BINDING,
                                 GL_READ_FRAMEBUFFER_BINDING,
                                 GL_RENDERBUFFER_BINDING,
                                 GL_VIEWPORT,
                                 GL_CURRENT_PROGRAM,
                                 GL_VERTEX_ARRAY_BINDING,
                                 GL_ACTIVE_TEXTURE,
                                 GL_TEXTURE_BINDING_2D,
                                 GL_SAMPLER_BINDING,
                                 GL_ARRAY_BUFFER_BINDING,
                                 GL_UNIFORM_BUFFER_BINDING,
                                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 GL_UNPACK_SKIP_ROWS,
                                 GL_UNPACK_ALIGNMENT,
                                 GL_BLEND,
                                 GL_BLEND_SRC_RGB,
                                 GL_SCISSOR_TEST,
                                 GL_SCISSOR_BOX,
                                 GL_STENCIL_TEST,
                                 GL_RASTERIZER_DISCARD,
                                 GL_DEPTH_TEST,
                                 GL_DEPTH_FUNC,
                                 GL_DEPTH_WRITEMASK,
                                 GL_COLOR_WRITEMASK,
                                 GL_CULL_FACE,
                                 GL_FRONT_FACE,
                                 GL_POLYGON_MODE,
                                 GL_COLOR_CLEAR_VALUE};
enum { WATCHED_COUNT = sizeof WATCHED / sizeof *WATCHED };

START_TEST(a_draw_fills_the_host_s_viewport_and_leaves_its_state_as_it_was)
{
    open_host();
    assert_gl_ok(hand_over());
    strata_material_desc look = strata_material_default();
    look.textures[STRATA_TEXTURE_BASE_COLOR].image = strata_image_create(
        gl_engine, &(strata_image_desc){.width = 1, .height = 1, .rgba = (uint8_t[]){0, 255, 0, 255}});
    stage_add_built_in(stage_create(), stage_create_square(NULL), &look);
    leave_awkward_state();
    GLint before[WATCHED_COUNT][4] = {0}, after[WATCHED_COUNT][4] = {0};
    for (size_t i = 0; i < WATCHED_COUNT; i++)
        gl.GetIntegerv(WATCHED[i], before[i]);
    stage_draw();
    for (size_t i = 0; i < WATCHED_COUNT; i++) {
        gl.GetIntegerv(WATCHED[i], after[i]);
        ck_assert_msg(memcmp(before[i], after[i], sizeof *after) == 0, "state 0x%X has changed", WATCHED[i]);
    }
    Rgba pair[2];
    gl.ReadPixels(31, 30, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, pair);
    ck_assert(pair[0].b == 255 && pair[0].g == 0 && pair[1].g > 150 && pair[1].b < 100);
    ck_assert_int_eq(gl_fixture_pixel(0, 33).g, pair[1].g);
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    assert_gl_refused(strata_director_start(gl_engine, NULL), STRATA_ERROR_INVALID_STATE, "the loop is the host's");
    assert_gl_refused(strata_canvas_resize(gl_engine, 8, 8), STRATA_ERROR_INVALID_STATE, "viewport");
    close_host();
}
END_TEST

START_TEST(a_host_with_no_context_is_told_to_make_one_current)
{
    assert_gl_refused(hand_over(), STRATA_ERROR_CANVAS, "make yours current");
}
END_TEST

static const GLubyte *old_version(GLenum name)
{
    return (const GLubyte *)(name == GL_VERSION ? "2.1 Museum" : "");
}

static strata_gl_function load_old_gl(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (strata_gl_function)old_version : NULL;
}

START_TEST(an_old_gl_is_refused_with_its_version_and_the_cure)
{
    assert_gl_refused(strata_canvas_set(gl_engine, &(strata_canvas_desc){STRATA_CANVAS_HOST, .loader = load_old_gl}),
                      STRATA_ERROR_CANVAS, "2.1 Museum");
    assert_gl_error_says("install");
}
END_TEST

static void begin_without_canvas(void)
{
    gl_fixture_begin(NULL);
}

void host_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, begin_without_canvas, gl_fixture_end);
    tcase_add_test(tests, a_draw_fills_the_host_s_viewport_and_leaves_its_state_as_it_was);
    tcase_add_test(tests, a_host_with_no_context_is_told_to_make_one_current);
    tcase_add_test(tests, an_old_gl_is_refused_with_its_version_and_the_cure);
}
