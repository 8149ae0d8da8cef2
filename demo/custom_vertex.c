/* A geometry of your own vertex struct, changed in every frame. */
#include "demo.h"

#include <math.h>
#include <stddef.h>

typedef struct {
    float position[2];
    uint8_t color[4];
} Vertex;

enum { VERTEX_COUNT = 200 };

typedef struct {
    Vertex vertices[VERTEX_COUNT];
    strata_geometry geometry;
    double seconds;
} Ribbon;

static void shape(Ribbon *ribbon)
{
    for (int i = 0; i < VERTEX_COUNT; i++) {
        const double along = (i - i % 2) / ((double)VERTEX_COUNT - 2.0);
        const double height = 0.4 * sin(10 * along + 3 * ribbon->seconds) + (i % 2 ? -0.3 : 0.3);
        ribbon->vertices[i] = (Vertex){{(float)(4 * along - 2), (float)height},
                                       {(uint8_t)(255 * along), i % 2 ? 10 : 120, (uint8_t)(255 * (1 - along)), 255}};
    }
}

static void wave(strata_engine *engine, double elapsed_seconds, void *user)
{
    Ribbon *ribbon = user;
    ribbon->seconds += elapsed_seconds;
    shape(ribbon);
    strata_geometry_update_vertices(engine, ribbon->geometry, 0, VERTEX_COUNT, ribbon->vertices);
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "A custom vertex struct");
    strata_engine *engine = demo.engine;

    const strata_attribute layout[] = {
        {.name = "a_position", .components = 2, .offset = offsetof(Vertex, position)},
        {.name = "a_color",
         .components = 4,
         .type = STRATA_NUMBER_UINT8,
         .normalized = true,
         .offset = offsetof(Vertex, color)},
    };
    Ribbon ribbon = {0};
    shape(&ribbon);
    ribbon.geometry = strata_geometry_create(engine, &(strata_geometry_desc){.topology = STRATA_TOPOLOGY_TRIANGLE_STRIP,
                                                                             .vertices = ribbon.vertices,
                                                                             .vertex_size = sizeof(Vertex),
                                                                             .vertex_count = VERTEX_COUNT,
                                                                             .attributes = layout,
                                                                             .attribute_count = 2});

    strata_material_desc unlit = strata_material_default();
    unlit.unlit = true;
    const strata_scene scene = strata_scene_create(engine, "ribbon");
    strata_scene_add_mesh(
        engine, scene,
        &(strata_mesh_desc){.geometry = ribbon.geometry, .material = strata_material_create(engine, &unlit)});
    strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 0, 3.5}});
    return demo_run(demo, wave, &ribbon);
}
