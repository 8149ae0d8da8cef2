/* A sun, a spot and a circling lamp, each with its shadows. */
#include "demo.h"

#include <math.h>

typedef struct {
    strata_node lamp;
    double seconds;
} Night;

static void circle(strata_engine *engine, double elapsed_seconds, void *user)
{
    Night *night = user;
    night->seconds += elapsed_seconds;
    strata_node_set_position(engine, night->lamp,
                             (strata_dvec3){2.6 * cos(night->seconds), 1.2, 2 * sin(night->seconds)});
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Lights and shadows");
    strata_engine *engine = demo.engine;
    const strata_scene scene = strata_scene_create(engine, "night");
    demo_add_floor(engine, scene);

    const strata_material chalk = strata_material_create(engine, NULL);
    const strata_geometry shapes[] = {strata_geometry_create_cylinder(engine, &(strata_cylinder_desc){.radius = 0.35F}),
                                      strata_geometry_create_sphere(engine, NULL),
                                      strata_geometry_create_cone(engine, NULL)};
    for (int i = 0; i < 3; i++)
        strata_scene_add_mesh(
            engine, scene,
            &(strata_mesh_desc){.geometry = shapes[i], .material = chalk, .position = {1.5 * (i - 1), 0.5, 0}});

    const strata_light_desc moon = {
        .kind = STRATA_LIGHT_DIRECTIONAL, .direction = {-1, -1, 0.6F}, .color = {0.4F, 0.55F, 1, 1}, .intensity = 0.8F};
    const strata_light_desc spot = {.kind = STRATA_LIGHT_SPOT,
                                    .position = {-3, 3.5, 2},
                                    .direction = {1.8F, -3.2F, -2},
                                    .intensity = 60,
                                    .inner_cone_degrees = 14,
                                    .outer_cone_degrees = 22};
    const strata_light_desc lamp = {.kind = STRATA_LIGHT_POINT, .color = {1, 0.45F, 0.12F, 1}, .intensity = 12};
    strata_scene_add_light(engine, scene, &moon);
    strata_scene_add_light(engine, scene, &spot);
    Night night = {.lamp = strata_scene_add_light(engine, scene, &lamp)};

    strata_camera_attach_control(engine,
                                 strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 3.5, 5}}));
    return demo_run(demo, circle, &night);
}
