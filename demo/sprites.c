/* Sprites: a meadow of 3,000 flowers in one draw. They are instances of one upright billboard, each with its own
 * colour and its own frame of an atlas. */
#include "demo.h"

#include <math.h>

enum { FLOWERS = 3000, KINDS = 4, CELL = 64 };

/* Side by side, flowers of three to six petals on grey stems. Instances' colours tint them. */
static strata_image create_atlas(strata_engine *engine)
{
    static uint8_t texels[CELL][KINDS][CELL][4];
    for (int y = 0; y < CELL; y++)
        for (int kind = 0; kind < KINDS; kind++)
            for (int x = 0; x < CELL; x++) {
                const double across = (x + 0.5) / (double)CELL - 0.5, up = 0.35 - (y + 0.5) / (double)CELL,
                             out = hypot(across, up);
                const bool is_petal = out < 0.2 + 0.1 * cos((kind + 3) * atan2(across, up));
                memset(texels[y][kind][x], is_petal && out > 0.06 ? 255 : 70, 3);
                texels[y][kind][x][3] = is_petal || (up < 0 && fabs(across) < 0.025) ? 255 : 0;
            }
    return strata_image_create(
        engine, &(strata_image_desc){.width = KINDS * CELL, .height = CELL, .rgba = &texels[0][0][0][0]});
}

static void plant(strata_engine *engine, strata_node meadow)
{
    static const strata_color TINTS[] = {
        {1, 0.1F, 0.1F, 1}, {1, 0.8F, 0.05F, 1}, {1, 1, 1, 1}, {0.3F, 0.2F, 1, 1}, {1, 0.3F, 0.7F, 1}};
    static strata_transform places[FLOWERS];
    static strata_color colors[FLOWERS];
    static strata_rect frames[FLOWERS];
    for (uint32_t i = 0; i < FLOWERS; i++) {
        const double angle = i * 2.39996, out = 7.5 * sqrt((double)i / (double)FLOWERS); /* a sunflower's spiral */
        const float size = 0.25F + 0.03F * (float)(i % 7);
        places[i] =
            (strata_transform){.position = {out * cos(angle), size / 2, out * sin(angle)}, .scale = {size, size, size}};
        colors[i] = TINTS[i % 5];
        frames[i] = strata_atlas_frame(KINDS, 1, i);
    }
    strata_node_set_instances(engine, meadow, places, FLOWERS);
    strata_node_update_instance_colors(engine, meadow, 0, FLOWERS, colors);
    strata_node_update_instance_frames(engine, meadow, 0, FLOWERS, frames);
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Sprites");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.6F, 0.75F, 0.9F, 1});
    const strata_scene scene = strata_scene_create(engine, "meadow");

    strata_material_desc petals = strata_material_default();
    petals.unlit = true;
    petals.alpha_mode = STRATA_ALPHA_MASK;
    petals.textures[STRATA_TEXTURE_BASE_COLOR].image = create_atlas(engine);
    const strata_geometry sprite = strata_geometry_create_sprite(engine);
    strata_geometry_set_facing(engine, sprite, STRATA_FACING_UPRIGHT);
    plant(engine, strata_scene_add_mesh(
                      engine, scene,
                      &(strata_mesh_desc){.geometry = sprite, .material = strata_material_create(engine, &petals)}));

    const strata_geometry ground =
        strata_geometry_create_ground(engine, &(strata_ground_desc){.width = 16, .depth = 16});
    strata_scene_add_mesh(engine, scene,
                          &(strata_mesh_desc){.geometry = ground, .material = demo_paint(engine, 0.08F, 0.25F, 0.04F)});
    strata_camera_attach_control(
        engine,
        strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {2, 1.1, 3}, .target = {0, 0.2, 0}}));
    return demo_run(demo, NULL, NULL);
}
