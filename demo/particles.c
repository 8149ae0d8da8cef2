/* Emitters: a fire whose flames add their light, its smoke and sparks, and a fountain of 100,000 drops in one draw. A
 * click throws more sparks. */
#include "demo.h"

#include <math.h>

enum { TEXELS = 64 };

/* White, and ever clearer toward its rim. */
static strata_image create_puff(strata_engine *engine)
{
    static uint8_t texels[TEXELS][TEXELS][4];
    memset(texels, 255, sizeof texels);
    for (int y = 0; y < TEXELS; y++)
        for (int x = 0; x < TEXELS; x++) {
            const double radius = (double)TEXELS / 2;
            const double inside = fmax(1 - hypot(x + 0.5 - radius, y + 0.5 - radius) / radius, 0);
            texels[y][x][3] = (uint8_t)(255 * inside * inside * (3 - 2 * inside));
        }
    return strata_image_create(engine,
                               &(strata_image_desc){.width = TEXELS, .height = TEXELS, .rgba = &texels[0][0][0]});
}

static const strata_emitter_desc FLAMES = {.rate = 120,
                                           .lifetime_variation = 0.5F,
                                           .radius = 0.3F,
                                           .velocity = {0, 0.6F, 0},
                                           .acceleration = {0, 2, 0},
                                           .sizes = {0.5F, 0.7F, 0.1F},
                                           .size_count = 3,
                                           .colors = {{1, 0.5F, 0.1F, 0}, {1, 0.2F, 0.01F, 0.35F}, {0.6F, 0.02F, 0, 0}},
                                           .color_count = 3};

static const strata_emitter_desc SMOKE = {
    .rate = 14,
    .lifetime_seconds = 4,
    .radius = 0.2F,
    .velocity = {0, 1.2F, 0},
    .spread_degrees = 12,
    .acceleration = {-0.25F, 0.1F, 0},
    .drag = 0.4F,
    .sizes = {0.3F, 2},
    .size_count = 2,
    .colors = {{0.1F, 0.1F, 0.1F, 0}, {0.2F, 0.2F, 0.2F, 0.3F}, {0.2F, 0.2F, 0.2F, 0}},
    .color_count = 3};

static const strata_emitter_desc SPARKS = {.burst_count = 40,
                                           .burst_interval_seconds = 1.5F,
                                           .lifetime_seconds = 1.3F,
                                           .velocity = {0, 6, 0},
                                           .spread_degrees = 35,
                                           .speed_variation = 0.5F,
                                           .acceleration = {0, -6, 0},
                                           .drag = 0.7F,
                                           .sizes = {0.07F, 0.05F, 0},
                                           .size_count = 3,
                                           .colors = {{1, 0.7F, 0.2F, 1}},
                                           .color_count = 1,
                                           .stretch_seconds = 0.08F};

static const strata_emitter_desc FOUNTAIN = {.rate = 62500,
                                             .lifetime_seconds = 1.6F,
                                             .velocity = {0, 7.5F, 0},
                                             .spread_degrees = 9,
                                             .speed_variation = 0.25F,
                                             .acceleration = {0, -9.8F, 0},
                                             .sizes = {0.025F},
                                             .size_count = 1,
                                             .colors = {{0.5F, 0.7F, 1, 0.15F}, {0.1F, 0.3F, 1, 0.3F}},
                                             .color_count = 2};

/* It has been running for a while when it first shows. */
static strata_node add_emitter(strata_engine *engine, strata_scene scene, strata_mesh_desc mesh,
                               const strata_emitter_desc *emitter)
{
    const strata_node node = strata_scene_add_mesh(engine, scene, &mesh);
    strata_node_set_emitter(engine, node, emitter);
    strata_node_restart_emitter(engine, node, 4.1);
    return node;
}

static void on_frame(strata_engine *engine, double elapsed_seconds, void *sparks)
{
    (void)elapsed_seconds;
    if (strata_input_button_pressed(engine, STRATA_BUTTON_LEFT))
        strata_node_emit(engine, *(strata_node *)sparks, 200, NULL);
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Particles");
    strata_engine *engine = demo.engine;
    strata_graphics_set_clear_color(engine, (strata_color){0.03F, 0.04F, 0.08F, 1});
    const strata_scene scene = strata_scene_create(engine, "particles");

    strata_material_desc puff = strata_material_default();
    puff.unlit = true;
    puff.textures[STRATA_TEXTURE_BASE_COLOR].image = create_puff(engine);
    puff.alpha_mode = STRATA_ALPHA_BLEND;
    strata_mesh_desc mesh = {.geometry = strata_geometry_create_sprite(engine),
                             .material = strata_material_create(engine, &puff),
                             .position = {-1.5, 0.3, -0.2}};
    add_emitter(engine, scene, mesh, &SMOKE);

    puff.alpha_mode = STRATA_ALPHA_ADD;
    mesh.material = strata_material_create(engine, &puff);
    add_emitter(engine, scene, mesh, &FLAMES);
    static strata_node sparks;
    sparks = add_emitter(engine, scene, mesh, &SPARKS);
    mesh.position = (strata_dvec3){1.8, 0, 0};
    add_emitter(engine, scene, mesh, &FOUNTAIN);

    demo_add_floor(engine, scene);
    strata_scene_add_light(
        engine, scene,
        &(strata_light_desc){
            .kind = STRATA_LIGHT_POINT, .position = {-1.5, 0.8, -0.2}, .color = {1, 0.5F, 0.2F, 1}, .intensity = 6});
    strata_camera_attach_control(
        engine,
        strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 1.8, 6}, .target = {0, 1.4, 0}}));
    return demo_run(demo, on_frame, &sparks);
}
