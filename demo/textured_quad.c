/* A textured quad from named GL objects, with no scene. The pass finds what it draws by name. */
#include "demo.h"

static const char VERTEX[] =
    "#version 330 core\n"
    "in vec2 a_corner;\n"
    "out vec2 uv;\n"
    "void main() { uv = a_corner; gl_Position = vec4((a_corner - 0.5) * vec2(1, 1.6), 0, 1); }\n";

static const char FRAGMENT[] = "#version 330 core\n"
                               "uniform sampler2D u_picture;\n"
                               "in vec2 uv;\n"
                               "out vec4 color;\n"
                               "void main() { color = texture(u_picture, 4.0 * uv); }\n";

static void draw_quad(strata_engine *engine, void *user)
{
    (void)user;
    strata_gl_draw(engine, &(strata_draw_desc){.vertex_array = strata_vertex_array_find(engine, "quad"),
                                               .topology = STRATA_TOPOLOGY_TRIANGLE_STRIP});
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "A textured quad");
    strata_engine *engine = demo.engine;

    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const uint8_t tiles[] = {240, 90, 40, 255, 250, 240, 220, 255, 250, 240, 220, 255, 30, 110, 160, 255};
    const strata_buffer buffer =
        strata_buffer_create(engine, &(strata_buffer_desc){.name = "corners", .data = corners, .size = sizeof corners});
    const strata_texture texture = strata_texture_create(
        engine,
        &(strata_texture_desc){
            .name = "tiles", .width = 2, .height = 2, .pixels = tiles, .sampler.magnify = STRATA_FILTER_NEAREST});
    const strata_program program = strata_program_create(engine, &(strata_program_desc){"textured", VERTEX, FRAGMENT});
    strata_program_set_texture(engine, program, "u_picture", texture);

    const strata_buffer_attribute layout = {.name = "a_corner", .buffer = buffer, .components = 2};
    strata_vertex_array_create(
        engine,
        &(strata_vertex_array_desc){.name = "quad", .program = program, .attributes = &layout, .attribute_count = 1});
    strata_graphics_add_pass(engine, &(strata_pass_desc){.name = "quad", .run = draw_quad});
    return demo_run(demo, NULL, NULL);
}
