/* A plane sweeps through a bearing, and caps close each solid that it cuts. The floor is outside the cut subtree. */
#include "demo.h"

#include <math.h>

enum { BALLS = 10 };

typedef struct {
    strata_node bearing;
    double seconds;
} Sweep;

static void move_plane(strata_engine *engine, double elapsed_seconds, void *user)
{
    Sweep *sweep = user;
    sweep->seconds += elapsed_seconds;
    const strata_section section = {.planes = {{.normal = {0, 0.3, 1}, .distance = 1.2 * cos(1.4 * sweep->seconds)}},
                                    .plane_count = 1};
    strata_node_set_section(engine, sweep->bearing, &section);
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "A section");
    strata_engine *engine = demo.engine;
    const strata_scene scene = strata_scene_create(engine, "workshop");
    strata_node_set_position(engine, demo_add_floor(engine, scene), (strata_dvec3){0, -0.6, 0});

    const strata_geometry race =
        strata_geometry_create_torus(engine, &(strata_torus_desc){.radius = 1, .tube_radius = 0.36F});
    Sweep sweep = {
        .bearing = strata_scene_add_mesh(
            engine, scene, &(strata_mesh_desc){.geometry = race, .material = demo_paint(engine, 0.1F, 0.3F, 0.7F)})};
    const strata_geometry ball = strata_geometry_create_sphere(engine, &(strata_sphere_desc){.radius = 0.24F});
    const strata_material brass = demo_paint(engine, 0.9F, 0.55F, 0.1F);
    for (int i = 0; i < BALLS; i++) {
        const double turn = i * 2 * acos(-1) / (double)BALLS;
        const strata_mesh_desc inside = {
            .parent = sweep.bearing, .geometry = ball, .material = brass, .position = {cos(turn), 0, sin(turn)}};
        strata_scene_add_mesh(engine, scene, &inside);
    }

    const strata_camera_desc camera = {.eye = {0.9, 1.4, 3}, .target = {0, -0.1, 0}};
    strata_camera_attach_control(engine, strata_scene_add_camera(engine, scene, &camera));
    return demo_run(demo, move_plane, &sweep);
}
