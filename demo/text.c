/* Text in several scripts on the screen, and a label that follows a node. */
#include "demo.h"

static void write_hud(strata_engine *engine, double elapsed_seconds, void *user)
{
    (void)elapsed_seconds;
    (void)user;
    const strata_text_style large = {.size = 30};
    strata_overlay_add_text(engine, "AVATAR office, naïve Ωμέγα", 20, 14,
                            &(strata_text_style){.size = 30, .color = {1, 0.8F, 0.3F, 1}});
    strata_overlay_add_text(engine, "مرحبا بالعالم", 20, 62, &large);
    strata_overlay_add_text(engine, "你好，世界", 20, 110, &large);
    strata_overlay_add_text(engine, "Mixed: שלום 123 and back", 20, 164, &(strata_text_style){.size = 20});
    strata_overlay_add_text(engine, "A long line wraps at the width that you give it, and sits in a box of its own.",
                            20, 380,
                            &(strata_text_style){.size = 17,
                                                 .max_width = 240,
                                                 .padding = 12,
                                                 .background = {0.2F, 0.3F, 0.5F, 1},
                                                 .align = STRATA_ALIGN_CENTER,
                                                 .anchor = STRATA_ANCHOR_BOTTOM_LEFT});
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Text");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.1F, 0.11F, 0.14F, 1});
    const strata_scene scene = strata_scene_create(engine, "text");
    const strata_node cone =
        strata_scene_add_mesh(engine, scene,
                              &(strata_mesh_desc){.geometry = strata_geometry_create_cone(engine, NULL),
                                                  .material = demo_paint(engine, 0.1F, 0.6F, 0.4F),
                                                  .position = {1.1, -0.5, 0}});
    strata_node_set_label(engine, cone,
                          &(strata_label_desc){.text = "A label",
                                               .offset = {0, 0.55F, 0},
                                               .style = {.size = 20, .outline = {0, 0, 0, 1}}});
    strata_camera_attach_control(engine,
                                 strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 0.6, 3.5}}));
    return demo_run(demo, write_hud, NULL);
}
