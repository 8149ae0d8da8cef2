/* Loads a model, puts a torch in its hand, and cross-fades between two of its clips. */
#include "demo.h"

typedef struct {
    strata_node robot;
    double seconds_left;
    bool waving;
} Show;

static void alternate(strata_engine *engine, double elapsed_seconds, void *user)
{
    Show *show = user;
    show->seconds_left -= elapsed_seconds;
    if (show->seconds_left > 0)
        return;
    show->seconds_left = 3;
    show->waving = !show->waving;
    strata_animation_play(engine, show->robot,
                          &(strata_play_desc){.name = show->waving ? "Wave" : "Walk", .fade_seconds = 0.6});
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Cross-fading two clips");
    strata_engine *engine = demo.engine;
    const strata_scene scene = strata_scene_create(engine, "stage");
    demo_add_floor(engine, scene);

    Show show = {.robot = strata_asset_import(engine, scene, &(strata_read_desc){.path = DEMO_FOLDER "/robot.gltf"}),
                 .seconds_left = 0.5};
    strata_animation_play(engine, show.robot, &(strata_play_desc){.name = "Walk"});

    const strata_mesh_desc torch = {
        .parent = strata_node_require(engine, show.robot, "Right hand"),
        .geometry = strata_geometry_create_cone(engine, &(strata_cone_desc){.radius = 0.12F, .height = 0.45F}),
        .material = demo_paint(engine, 1, 0.6F, 0.02F),
        .position = {0, -0.15, 0},
    };
    strata_scene_add_mesh(engine, scene, &torch);

    strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {1.4, 1.9, 3.3}, .target = {0, 1.15, 0}});
    return demo_run(demo, alternate, &show);
}
