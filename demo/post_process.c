/* The scene is drawn into a texture, and a pass of our own turns its right half into a halftone print. */
#include "demo.h"

static const char COVER[] = "#version 330 core\n"
                            "out vec2 uv;\n"
                            "void main() {\n"
                            "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
                            "    gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);\n"
                            "}\n";

static const char HALFTONE[] = "#version 330 core\n"
                               "uniform sampler2D u_scene;\n"
                               "in vec2 uv;\n"
                               "out vec4 color;\n"
                               "void main() {\n"
                               "    vec3 seen = texture(u_scene, uv).rgb;\n"
                               "    float reach = length(fract(gl_FragCoord.xy / 6.0) - 0.5);\n"
                               "    vec3 ink = smoothstep(-0.1, 0.1, reach - 0.7 * (1.0 - seen));\n"
                               "    color = vec4(uv.x < 0.5 ? seen : ink, 1);\n"
                               "}\n";

typedef struct {
    strata_target target;
    strata_vertex_array cover;
} Effect;

static void follow_canvas_size(strata_engine *engine, double elapsed_seconds, void *user)
{
    (void)elapsed_seconds;
    const Effect *effect = user;
    strata_target_resize(engine, effect->target, 0, 0);
}

static void print(strata_engine *engine, void *user)
{
    const Effect *effect = user;
    strata_gl_draw(engine, &(strata_draw_desc){.vertex_array = effect->cover, .count = 3});
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "A post-process pass");
    strata_engine *engine = demo.engine;
    const strata_scene scene = strata_scene_create(engine, "ring");
    strata_scene_add_mesh(engine, scene,
                          &(strata_mesh_desc){.geometry = strata_geometry_create_torus(engine, NULL),
                                              .material = demo_paint(engine, 0.9F, 0.15F, 0.05F)});
    strata_camera_attach_control(engine,
                                 strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 1.1, 1.3}}));

    Effect effect = {.target = strata_target_create(engine, &(strata_target_desc){.name = "scene", .samples = 4})};
    strata_graphics_set_views(
        engine, &(strata_view_desc){.scene = scene, .target = effect.target, .clear_color = {0.9F, 0.9F, 0.85F, 1}}, 1);

    const strata_program program = strata_program_create(engine, &(strata_program_desc){"halftone", COVER, HALFTONE});
    strata_program_set_texture(engine, program, "u_scene", strata_texture_find(engine, "scene color"));
    effect.cover = strata_vertex_array_create(engine, &(strata_vertex_array_desc){.name = "cover", .program = program});
    strata_graphics_add_pass(engine, &(strata_pass_desc){.name = "halftone", .run = print, .user = &effect});
    return demo_run(demo, follow_canvas_size, &effect);
}
