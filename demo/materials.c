/* A grid of materials. Roughness grows to the right, and each row adds another layer of the model. */
#include "demo.h"

enum { COLUMNS = 7 };
typedef enum { ROW_PLASTIC, ROW_METAL, ROW_CLEARCOAT, ROW_SHEEN, ROW_IRIDESCENCE, ROW_COUNT } Row;

static strata_material_desc describe(Row row, float roughness)
{
    static const strata_color colors[ROW_COUNT] = {{0.8F, 0.05F, 0.04F, 1},
                                                   {1, 0.77F, 0.34F, 1},
                                                   {0.02F, 0.1F, 0.6F, 1},
                                                   {0.12F, 0.01F, 0.14F, 1},
                                                   {0.5F, 0.5F, 0.5F, 1}};
    strata_material_desc material = strata_material_default();
    material.base_color = colors[row];
    material.roughness = roughness;
    material.metallic = row == ROW_METAL || row == ROW_CLEARCOAT || row == ROW_IRIDESCENCE ? 1 : 0;
    material.clearcoat = row == ROW_CLEARCOAT ? 1 : 0;
    material.iridescence = row == ROW_IRIDESCENCE ? 1 : 0;
    if (row == ROW_SHEEN) {
        material.roughness = 0.9F;
        material.sheen_color = (strata_color){1, 0.5F, 0.9F, 1};
        material.sheen_roughness = 0.2F + 0.8F * roughness;
    }
    return material;
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "A grid of materials");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.16F, 0.17F, 0.2F, 1});
    const strata_scene scene = strata_scene_create(engine, "materials");
    strata_scene_set_lighting(engine, scene, &(strata_lighting){.no_shadows = true});

    const strata_geometry ball = strata_geometry_create_sphere(engine, &(strata_sphere_desc){.radius = 0.46F});
    for (Row row = 0; row < ROW_COUNT; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const strata_material_desc material = describe(row, (float)column / (COLUMNS - 1));
            strata_scene_add_mesh(engine, scene,
                                  &(strata_mesh_desc){.geometry = ball,
                                                      .material = strata_material_create(engine, &material),
                                                      .position = {1.1 * (column - 3), 2 - (double)row, 0}});
        }
    strata_camera_attach_control(
        engine, strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 0, 15}, .fovy_degrees = 20}));
    return demo_run(demo, NULL, NULL);
}
