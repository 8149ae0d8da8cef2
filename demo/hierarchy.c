/* A hierarchy in motion: turning a node carries all that is below it. */
#include "demo.h"

typedef struct {
    strata_node year, month;
    double seconds;
} Sky;

static void turn(strata_engine *engine, double elapsed_seconds, void *user)
{
    Sky *sky = user;
    sky->seconds += elapsed_seconds;
    const strata_dvec3 up = {0, 1, 0};
    strata_node_set_rotation(engine, sky->year, strata_quat_from_axis_angle(up, 25 * sky->seconds));
    strata_node_set_rotation(engine, sky->month, strata_quat_from_axis_angle(up, 200 * sky->seconds));
}

static void add_ball(strata_engine *engine, strata_scene scene, strata_node parent, double x, float radius,
                     strata_material material)
{
    const strata_geometry ball = strata_geometry_create_sphere(engine, &(strata_sphere_desc){.radius = radius});
    strata_scene_add_mesh(
        engine, scene,
        &(strata_mesh_desc){.parent = parent, .geometry = ball, .material = material, .position = {x, 0, 0}});
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "A hierarchy in motion");
    strata_engine *engine = demo.engine;
    const strata_scene scene = strata_scene_create(engine, "sky");

    Sky sky = {.year = strata_scene_add_node(engine, scene, &(strata_node_desc){.name = "year"})};
    const strata_node planet = strata_scene_add_node(
        engine, scene, &(strata_node_desc){.name = "planet", .parent = sky.year, .position = {3, 0, 0}});
    sky.month = strata_scene_add_node(engine, scene, &(strata_node_desc){.name = "month", .parent = planet});

    add_ball(engine, scene, (strata_node){0}, 0, 1, demo_paint(engine, 1, 0.55F, 0.05F));
    add_ball(engine, scene, planet, 0, 0.45F, demo_paint(engine, 0.05F, 0.25F, 0.8F));
    add_ball(engine, scene, sky.month, 0.9, 0.15F, demo_paint(engine, 0.6F, 0.6F, 0.6F));

    strata_camera_attach_control(engine,
                                 strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 3, 6.5}}));
    return demo_run(demo, turn, &sky);
}
