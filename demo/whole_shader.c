/* A whole shader of our own shades 2,000 balls in bands, and bounces each by its own data. They are one draw, and their
 * shadows bounce with them. */
#include "demo.h"

#include <math.h>

static const char VERTEX[] = "#version 330 core\n"
                             "in vec3 a_position, a_normal;\n"
                             "uniform mat4 u_mMatrix, u_vMatrix, u_pMatrix;\n"
                             "uniform vec4 u_instance_data;\n"
                             "uniform float u_time;\n"
                             "out vec3 normal;\n"
                             "void main() {\n"
                             "    float height = 2.0 + 2.0 * sin(2.0 * u_time - u_instance_data.x);\n"
                             "    vec4 place = u_mMatrix * vec4(a_position + vec3(0.0, height, 0.0), 1.0);\n"
                             "    normal = a_normal;\n"
                             "    gl_Position = u_pMatrix * u_vMatrix * place;\n"
                             "}\n";

static const char FRAGMENT[] = "#version 330 core\n"
                               "uniform vec4 u_instance_color;\n"
                               "in vec3 normal;\n"
                               "out vec4 color;\n"
                               "void main() {\n"
                               "    float band = floor(2.0 + 1.4 * dot(normalize(normal), vec3(-0.4, 0.8, 0.45)));\n"
                               "    color = vec4(u_instance_color.rgb * (0.25 + 0.25 * band), 1.0);\n"
                               "}\n";

enum { BALL_COUNT = 2000 };

static void add_balls(strata_engine *engine, strata_scene scene)
{
    static strata_transform places[BALL_COUNT];
    static strata_color colors[BALL_COUNT];
    static float data[BALL_COUNT][4];
    for (int i = 0; i < BALL_COUNT; i++) {
        const double radius = 0.1 * sqrt(i), angle = 2.39996 * i; /* as a sunflower has its seeds */
        const float outward = (float)i / (float)BALL_COUNT;
        places[i] = (strata_transform){.position = {radius * cos(angle), 0.08, radius * sin(angle)},
                                       .scale = {0.14F, 0.14F, 0.14F}};
        colors[i] = (strata_color){1 - 0.5F * outward, 0.8F - 0.7F * outward, 0.1F + 0.7F * outward, 1};
        data[i][0] = (float)(2.5 * radius);
    }
    strata_shader_add_glsl(engine, "bands", VERTEX, FRAGMENT);
    const strata_mesh_desc balls = {
        .geometry = strata_geometry_create_sphere(engine, &(strata_sphere_desc){.segments = 12, .rings = 6}),
        .material = strata_material_create_glsl(engine, &(strata_glsl_material_desc){.shader = "bands", .margin = 4})};
    const strata_node node = strata_scene_add_mesh(engine, scene, &balls);
    strata_node_set_instances(engine, node, places, BALL_COUNT);
    strata_node_update_instance_colors(engine, node, 0, BALL_COUNT, colors);
    strata_node_update_instance_data(engine, node, 0, BALL_COUNT, *data);
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "A whole shader, instanced");
    strata_engine *engine = demo.engine;
    const strata_scene scene = strata_scene_create(engine, "balls");
    demo_add_floor(engine, scene);
    add_balls(engine, scene);
    strata_scene_add_light(engine, scene, &(strata_light_desc){.intensity = 0.4F});
    strata_scene_add_light(
        engine, scene,
        &(strata_light_desc){.kind = STRATA_LIGHT_DIRECTIONAL, .direction = {0.4F, -0.8F, -0.45F}, .intensity = 3});
    strata_camera_attach_control(
        engine,
        strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 4.6, 6.4}, .target = {0, 0, 1.2}}));
    return demo_run(demo, NULL, NULL);
}
