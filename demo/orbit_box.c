/* A box, a light, and a camera that the mouse turns. */
#include "demo.h"

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Drag to orbit, roll the wheel to zoom");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.2F, 0.2F, 0.3F, 1});

    const strata_scene scene = strata_scene_create(engine, "box");
    const strata_mesh_desc box = {.geometry = strata_geometry_create_box(engine, NULL),
                                  .material = strata_material_create(engine, NULL)};
    strata_scene_add_mesh(engine, scene, &box);
    strata_scene_add_light(engine, scene, &(strata_light_desc){.direction = {-0.5F, -1, -0.2F}});

    const strata_node camera = strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {1.5, 1.2, 2}});
    strata_camera_attach_control(engine, camera);
    return demo_run(demo, NULL, NULL);
}
