/* One scene in two views, with debug lines that show what the picture hides. */
#include "demo.h"

typedef struct {
    strata_scene scene;
    strata_node robot;
} Study;

static void draw_guides(strata_engine *engine, double elapsed_seconds, void *user)
{
    (void)elapsed_seconds;
    const Study *study = user;
    strata_debug_draw_grid(engine, study->scene, &(strata_grid_desc){.spacing = 0.25}, NULL);
    strata_debug_draw_bounds(engine, study->robot, NULL);
    strata_debug_draw_axes(engine, strata_node_require(engine, study->robot, "Right hand"), 0.4,
                           &(strata_debug_style){.width = 2, .on_top = true});
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Two views, and debug lines");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.16F, 0.17F, 0.2F, 1});
    Study study = {.scene = strata_scene_create(engine, "study")};
    study.robot = strata_asset_import(engine, study.scene, &(strata_read_desc){.path = DEMO_FOLDER "/robot.gltf"});
    strata_animation_play(engine, study.robot, &(strata_play_desc){.name = "Walk", .start_seconds = 0.25});

    const strata_camera_desc front = {.eye = {-2, 2, 3}, .target = {0, 1, 0}};
    const strata_camera_desc side = {.eye = {-5, 1, 0}, .target = {0, 1, 0}, .orthographic_height = 2.8F};
    const strata_view_desc views[] = {
        {study.scene, strata_scene_add_camera(engine, study.scene, &front), .viewport = {0, 0, 0.6F, 1}},
        {study.scene, strata_scene_add_camera(engine, study.scene, &side), .viewport = {0.6F, 0, 0.4F, 1},
         .clear = true, .clear_color = {0.1F, 0.1F, 0.12F, 1}},
    };
    strata_graphics_set_views(engine, views, 2);
    return demo_run(demo, draw_guides, &study);
}
