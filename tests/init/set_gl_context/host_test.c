/* The test plays a host, with an EGL context and a framebuffer of its own. */
#include "domain_layer/canvas/canvas/platform_port.h"
#include "tests/support/gl_drawing.h"
#include "tests/support/gl_spy.h"

#include <glad/gl.h>

static GladGLContext gl;
/* The host borrows the headless platform for a context of its own. */
#define HOST_PLATFORM platform_for(CANVAS_HEADLESS)
static void *host;
static CanvasApi host_api = CANVAS_API_DESKTOP;

static strata_status hand_over(void)
{
    return strata_canvas_set(gl_engine, &(strata_canvas_desc){STRATA_CANVAS_HOST, .loader = HOST_PLATFORM->loader});
}

static void open_host(void)
{
    CanvasFailure failure;
    host = calloc(1, HOST_PLATFORM->state_size);
    ck_assert(HOST_PLATFORM->open(host, &(CanvasSettings){.api = host_api}, "", (InputListener){0}, &failure));
    ck_assert(HOST_PLATFORM->acquire(host, &failure));
    ck_assert((host_api == CANVAS_API_ES ? gladLoadGLES2Context : gladLoadGLContext)(&gl, gl_spy_unwatched));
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

static void drop_context(void *context)
{
    HOST_PLATFORM->release(context);
    HOST_PLATFORM->close(context);
    free(context);
}

static void close_host(void)
{
    gl_fixture_end();
    drop_context(host);
    host_api = CANVAS_API_DESKTOP;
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
    if (host_api == CANVAS_API_DESKTOP)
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
                                 GL_COLOR_CLEAR_VALUE,
                                 GL_POLYGON_MODE /* which ES lacks */};
enum { WATCHED_COUNT = sizeof WATCHED / sizeof *WATCHED };

START_TEST(a_draw_fills_the_host_s_viewport_and_leaves_its_state_as_it_was)
{
    host_api = (CanvasApi)_i;
    const size_t watched = WATCHED_COUNT - (host_api == CANVAS_API_ES);
    open_host();
    assert_gl_ok(hand_over());
    strata_material_desc look = strata_material_default();
    look.textures[STRATA_TEXTURE_BASE_COLOR].image = strata_image_create(
        gl_engine, &(strata_image_desc){.width = 1, .height = 1, .rgba = (uint8_t[]){0, 255, 0, 255}});
    stage_add_built_in(stage_create(), stage_create_square(NULL), &look);
    leave_awkward_state();
    GLint before[WATCHED_COUNT][4] = {0}, after[WATCHED_COUNT][4] = {0};
    for (size_t i = 0; i < watched; i++)
        gl.GetIntegerv(WATCHED[i], before[i]);
    stage_draw();
    for (size_t i = 0; i < watched; i++) {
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

static strata_scene open_host_with_a_red_square(void)
{
    open_host();
    assert_gl_ok(hand_over());
    const strata_scene stage = stage_create();
    const strata_node square = stage_add(stage, stage_create_square(NULL), (strata_color){1, 0, 0, 1});
    assert_gl_ok(strata_node_set_position(gl_engine, square, (strata_dvec3){0, 1, 0}));
    return stage;
}

static void assert_red_above_and_black_below(void)
{
    assert_pixel(9, 9, 255, 0, 0);
    assert_pixel(9, 50, 0, 0, 0);
}

static GLint ask(GLenum question)
{
    GLint answer = 0;
    gl.GetIntegerv(question, &answer);
    return answer;
}

START_TEST(clip_control_and_clamping_change_no_picture_and_are_kept)
{
    const strata_scene stage = open_host_with_a_red_square();
    gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    gl.ClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    if (gl.ARB_polygon_offset_clamp)
        gl.PolygonOffsetClamp(1, 2, 3);
    if (gl.MESA_pack_invert)
        gl.PixelStorei(GL_PACK_INVERT_MESA, GL_TRUE);
    stage_draw();
    assert_red_above_and_black_below();
    float metres[4 * 4];
    assert_gl_ok(
        strata_capture_depth(gl_engine, &(strata_capture_desc){.scene = stage, .width = 4, .height = 4}, metres, 16));
    ck_assert_float_eq_tol(metres[0], 5, 1e-3);
    ck_assert(ask(GL_CLIP_ORIGIN) == GL_UPPER_LEFT && ask(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE);
    ck_assert(ask(GL_CLAMP_READ_COLOR) == GL_TRUE);
    ck_assert(!gl.ARB_polygon_offset_clamp || ask(GL_POLYGON_OFFSET_CLAMP) == 3);
    ck_assert(!gl.MESA_pack_invert || ask(GL_PACK_INVERT_MESA));
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    close_host();
}
END_TEST

START_TEST(each_attachment_and_viewport_keeps_its_state_and_only_the_first_is_drawn_to)
{
    static const GLenum questions[] = {GL_BLEND,    GL_BLEND_DST_RGB, GL_BLEND_EQUATION_RGB, GL_COLOR_WRITEMASK,
                                       GL_VIEWPORT, GL_SCISSOR_BOX,   GL_DEPTH_RANGE};
    enum { COUNT = sizeof questions / sizeof *questions };
    open_host_with_a_red_square();
    assert_gl_ok(strata_shader_add_glsl(gl_engine, "plain", PLACED_VERTEX,
                                        "#version 330 core\n"
                                        "layout(location = 0) out vec4 color[2];\n"
                                        "void main() { color[0] = color[1] = vec4(1, 0, 0, 1); }"));
    GLuint second;
    gl.GenRenderbuffers(1, &second);
    gl.BindRenderbuffer(GL_RENDERBUFFER, second);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 64, 64);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, second);
    gl.DrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    gl.Clear(GL_COLOR_BUFFER_BIT);
    gl.Enablei(GL_BLEND, 1);
    gl.BlendFunciARB(1, GL_ONE, GL_ONE);
    gl.BlendEquationiARB(2, GL_MAX);
    gl.ColorMaski(1, 1, 0, 1, 0);
    gl.ViewportIndexedf(1, 1, 2, 3, 4);
    gl.ScissorIndexed(1, 5, 6, 7, 8);
    gl.DepthRangeIndexed(2, 1, 0);
    gl.Enablei(GL_SCISSOR_TEST, 1);
    GLint states[2][3][COUNT][4] = {0};
    for (int drawn = 0; drawn < 2; drawn++) {
        for (GLuint index = 0; index < 3; index++)
            for (size_t i = 0; i < COUNT; i++)
                gl.GetIntegeri_v(questions[i], index, states[drawn][index][i]);
        stage_draw();
    }
    ck_assert_int_eq(memcmp(states[0], states[1], sizeof *states), 0);
    ck_assert(gl.IsEnabledi(GL_SCISSOR_TEST, 1) && !gl.IsEnabledi(GL_SCISSOR_TEST, 0));
    assert_red_above_and_black_below();
    gl.ReadBuffer(GL_COLOR_ATTACHMENT1);
    assert_pixel(9, 9, 0, 0, 255);
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    close_host();
}
END_TEST

START_TEST(a_host_s_transform_feedback_records_nothing_of_the_engine_s_and_goes_on)
{
    open_host_with_a_red_square();
    const GLuint program = gl.CreateProgram(), shader = gl.CreateShader(GL_VERTEX_SHADER);
    gl.ShaderSource(shader, 1, &(const char *){COVER_VERTEX}, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.TransformFeedbackVaryings(program, 1, &(const char *){"uv"}, GL_INTERLEAVED_ATTRIBS);
    gl.LinkProgram(program);
    gl.UseProgram(program);
    GLuint buffer;
    gl.GenBuffers(1, &buffer);
    gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 64, NULL, GL_STREAM_READ);
    gl.BeginTransformFeedback(GL_POINTS);
    stage_draw();
    assert_red_above_and_black_below();
    ck_assert(ask(GL_TRANSFORM_FEEDBACK_BUFFER_ACTIVE) && !ask(GL_TRANSFORM_FEEDBACK_BUFFER_PAUSED));
    gl.EndTransformFeedback();
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    close_host();
}
END_TEST

static void cause(GLenum error)
{
    const GLuint bound = (GLuint)ask(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint buffer, incomplete;
    gl.GenBuffers(1, &buffer);
    gl.BindBuffer(GL_ARRAY_BUFFER, error == GL_INVALID_OPERATION ? 0 : buffer);
    gl.GenFramebuffers(1, &incomplete);
    gl.BindFramebuffer(GL_FRAMEBUFFER, incomplete);
    if (error == GL_INVALID_FRAMEBUFFER_OPERATION)
        gl.Clear(GL_COLOR_BUFFER_BIT);
    else
        gl.BufferData(GL_ARRAY_BUFFER, error == GL_INVALID_VALUE ? -1 : PTRDIFF_MAX, NULL,
                      error == GL_INVALID_ENUM ? GL_NONE : GL_STATIC_DRAW);
    gl.BindFramebuffer(GL_FRAMEBUFFER, bound);
}

static void count_error(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message,
                        const void *errors)
{
    (void)source, (void)id, (void)severity, (void)length, (void)message;
    *(int *)errors += type == GL_DEBUG_TYPE_ERROR;
}

static const GLenum ERRORS[] = {GL_INVALID_ENUM, GL_INVALID_VALUE, GL_INVALID_OPERATION,
                                GL_INVALID_FRAMEBUFFER_OPERATION, GL_OUT_OF_MEMORY};

START_TEST(a_host_s_pending_error_is_neither_the_engine_s_nor_swallowed)
{
    static int heard;
    open_host_with_a_red_square();
    gl.DebugMessageCallback(count_error, &heard);
    gl.Enable(GL_DEBUG_OUTPUT);
    gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    cause(ERRORS[_i]);
    const int heard_before = heard;
    stage_draw();
    assert_red_above_and_black_below();
    ck_assert_uint_eq(gl.GetError(), ERRORS[_i]);
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    ck_assert_int_eq(heard, heard_before);
    close_host();
}
END_TEST

START_TEST(a_draw_that_gl_refuses_fails_and_leaves_the_host_no_error)
{
    open_host_with_a_red_square();
    GLuint with_no_attachment;
    gl.GenFramebuffers(1, &with_no_attachment);
    gl.BindFramebuffer(GL_FRAMEBUFFER, with_no_attachment);
    assert_gl_refused(strata_director_draw(gl_engine), STRATA_ERROR_GL, "complete framebuffer");
    gl.DeleteFramebuffers(1, &with_no_attachment);
    ck_assert_uint_eq(gl.GetError(), GL_NO_ERROR);
    close_host();
}
END_TEST

static void replace_host(void)
{
    void *old = host;
    HOST_PLATFORM->release(old);
    open_host();
    HOST_PLATFORM->close(old);
    free(old);
}

START_TEST(a_host_is_told_of_a_loss_until_it_has_a_new_context)
{
    open_host_with_a_red_square();
    stage_draw();
    gl_spy_reset();
    for (int i = 0; i < 2; i++)
        assert_gl_refused(strata_director_draw(gl_engine), STRATA_ERROR_CONTEXT_LOST, "new context");
    replace_host();
    if (_i)
        assert_gl_ok(hand_over());
    stage_draw();
    assert_red_above_and_black_below();
    close_host();
}
END_TEST

START_TEST(a_context_that_the_host_replaced_unannounced_is_left_alone_until_it_is_handed_over)
{
    open_host_with_a_red_square();
    stage_draw();
    gl_spy_reset();
    replace_host();
    GLuint samplers[4];
    gl.GenSamplers(4, samplers);
    assert_gl_refused(strata_director_draw(gl_engine), STRATA_ERROR_CANVAS, "strata_canvas_set");
    assert_gl_ok(hand_over());
    stage_draw();
    assert_red_above_and_black_below();
    gl_fixture_end();
    ck_assert(gl.IsSampler(samplers[0]) && gl.IsFramebuffer((GLuint)ask(GL_DRAW_FRAMEBUFFER_BINDING)));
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
    tcase_add_loop_test(tests, a_draw_fills_the_host_s_viewport_and_leaves_its_state_as_it_was, CANVAS_API_DESKTOP,
                        CANVAS_API_ES + 1);
    tcase_add_test(tests, clip_control_and_clamping_change_no_picture_and_are_kept);
    tcase_add_test(tests, each_attachment_and_viewport_keeps_its_state_and_only_the_first_is_drawn_to);
    tcase_add_test(tests, a_host_s_transform_feedback_records_nothing_of_the_engine_s_and_goes_on);
    tcase_add_loop_test(tests, a_host_s_pending_error_is_neither_the_engine_s_nor_swallowed, 0,
                        sizeof ERRORS / sizeof *ERRORS);
    tcase_add_test(tests, a_draw_that_gl_refuses_fails_and_leaves_the_host_no_error);
    tcase_add_loop_test(tests, a_host_is_told_of_a_loss_until_it_has_a_new_context, 0, 2);
    tcase_add_test(tests, a_context_that_the_host_replaced_unannounced_is_left_alone_until_it_is_handed_over);
    tcase_add_test(tests, a_host_with_no_context_is_told_to_make_one_current);
    tcase_add_test(tests, an_old_gl_is_refused_with_its_version_and_the_cure);
}
