/* Levels of detail: 2,500 rings of 9,216 triangles each. Those far off are drawn with a few dozen. Space turns the
 * levels off and on, which changes the count and hardly the picture. */
#include "demo.h"

enum { SIDE = 50 };

static void on_frame(strata_engine *engine, double elapsed_seconds, void *user)
{
    (void)elapsed_seconds;
    const strata_geometry ring = *(const strata_geometry *)user;
    size_t levels = 0;
    strata_geometry_list_lods(engine, ring, NULL, 0, &levels);
    if (strata_input_key_pressed(engine, STRATA_KEY_SPACE) && levels)
        strata_geometry_set_lods(engine, ring, NULL, 0);
    else if (strata_input_key_pressed(engine, STRATA_KEY_SPACE))
        strata_geometry_generate_lods(engine, ring, 1);

    strata_frame_stats stats;
    strata_graphics_get_stats(engine, &stats);
    char text[80];
    snprintf(text, sizeof text, "%zu levels: %.2f million triangles", levels, (double)stats.triangles / 1e6);
    strata_overlay_add_text(engine, text, 12, 10, NULL);
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Levels of detail");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.1F, 0.12F, 0.16F, 1});
    const strata_scene scene = strata_scene_create(engine, "rings");
    strata_scene_set_lighting(engine, scene, &(strata_lighting){.no_shadows = true});

    static strata_geometry ring;
    ring = strata_geometry_create_torus(engine, &(strata_torus_desc){.segments = 96, .tube_segments = 48});
    strata_geometry_generate_lods(engine, ring, 1);

    static strata_transform places[SIDE * SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            places[row * SIDE + column] =
                (strata_transform){{2 * column - SIDE, 0, -2 * row},
                                   strata_quat_from_euler((float)(37 * row + 61 * column), 60, 0),
                                   {1, 1, 1}};
    const strata_node field = strata_scene_add_mesh(
        engine, scene, &(strata_mesh_desc){.geometry = ring, .material = demo_paint(engine, 0.9F, 0.45F, 0.1F)});
    strata_node_set_instances(engine, field, places, sizeof places / sizeof *places);
    strata_camera_attach_control(
        engine,
        strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0.6, 2, 3}, .target = {0, 0.3, -3}}));
    return demo_run(demo, on_frame, &ring);
}
