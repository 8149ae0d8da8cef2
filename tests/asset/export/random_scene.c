#include "tests/asset/export/random_scene.h"

#include "tests/asset/export/random_resources.h"
#include "tests/support/model_fixture.h"

#include <math.h>
#include <stdio.h>

enum { NODE_COUNT = 14, RESOURCE_COUNT = 4, KEY_COUNT = 3 };

typedef struct {
    Dice dice;
    strata_scene scene;
    strata_node nodes[NODE_COUNT], doomed_joint;
    strata_geometry geometries[RESOURCE_COUNT];
    strata_material materials[RESOURCE_COUNT];
} Filling;

static strata_node any_node(Filling *f)
{
    return f->nodes[dice_below(&f->dice, NODE_COUNT)];
}

static strata_transform random_transform(Dice *dice)
{
    float n[10];
    dice_fill(dice, n, 10, -1, 1);
    /* The places have more digits than a float. */
    return (strata_transform){{n[0] * 1.1, n[1] * 1.1, n[2] * 1.1},
                              {n[3], n[4], n[5], n[6]},
                              {1 + n[7] / 2, 1 + n[8] / 2, n[9] < -0.8F ? -1 : 1}};
}

static void give_shear(Filling *f, strata_node node)
{
    strata_dmat4 matrix;
    strata_node_get_matrix(f->dice.engine, node, &matrix);
    matrix.m[4] += dice_between(&f->dice, 0.1F, 0.5F);
    strata_node_set_matrix(f->dice.engine, node, &matrix);
}

static void give_mesh(Filling *f, strata_node node)
{
    strata_mesh_part parts[2];
    for (size_t i = 0; i < 2; i++) {
        parts[i].geometry = f->geometries[dice_below(&f->dice, RESOURCE_COUNT)];
        parts[i].material =
            dice_one_in(&f->dice, 6) ? (strata_material){0} : f->materials[dice_below(&f->dice, RESOURCE_COUNT)];
    }
    strata_node_set_mesh(f->dice.engine, node, parts, 1 + dice_below(&f->dice, 2));
}

static void give_light(Filling *f, strata_node node)
{
    Dice *dice = &f->dice;
    strata_light light = strata_light_default((strata_light_kind)dice_below(dice, 4));
    light.color = dice_color(dice, 1.5F);
    light.ground_color = dice_color(dice, 1);
    light.intensity = dice_between(dice, 0, 2);
    light.range = dice_one_in(dice, 2) ? 0 : dice_between(dice, 2, 9);
    light.outer_cone_degrees = dice_one_in(dice, 3) ? 90 : 30;
    light.inner_cone_degrees = dice_one_in(dice, 3) ? light.outer_cone_degrees : 10;
    light.no_shadows = dice_one_in(dice, 2);
    light.layers = light.no_shadows ? 5 : 0;
    strata_node_set_light(dice->engine, node, &light);
}

static void give_lens(Filling *f, strata_node node)
{
    const strata_lens lenses[] = {
        {.fovy_degrees = 61, .aspect = 1.3F, .far_distance = INFINITY},
        {STRATA_PROJECTION_ORTHOGRAPHIC, .orthographic_height = 7, .near_distance = -3, .layers = 3},
        {STRATA_PROJECTION_INTRINSICS, .fx = 50, .fy = 60, .cx = 20, .cy = 40, .image_width = 64, .image_height = 64},
        {STRATA_PROJECTION_MATRIX, .matrix = {{1, 0, 0, 0, 0.2F, 1, 0, 0, 0.1F, 0, -1, -1, 0, 0, -0.2F, 0}}},
    };
    strata_node_set_camera(f->dice.engine, node, &lenses[dice_below(&f->dice, 4)]);
}

static void give_label(Filling *f, strata_node node)
{
    Dice *dice = &f->dice;
    strata_label_desc label = {"Valve \"7\"\nis open, é", .offset = {0, 0.25F, 0}, .on_top = dice_one_in(dice, 2)};
    if (dice_one_in(dice, 2))
        label.style.font = strata_font_create(dice->engine, &(strata_font_desc){"monospace", .bold = true});
    label.style.size = dice_between(dice, 6, 12);
    label.style.color = dice_color(dice, 1);
    label.style.background = dice_one_in(dice, 2) ? dice_color(dice, 1) : (strata_color){0};
    label.style.padding = dice_between(dice, 0, 3);
    label.style.max_width = dice_one_in(dice, 2) ? 30 : 0;
    label.style.max_lines = dice_below(dice, 3);
    label.style.align = (strata_text_align)dice_below(dice, 4);
    label.style.anchor = (strata_anchor)dice_below(dice, 10);
    label.size_metres = dice_one_in(dice, 2) ? 0.5F : 0;
    label.priority = label.style.max_lines;
    label.may_overlap = label.on_top;
    strata_node_set_label(dice->engine, node, &label);
}

static void give_instances(Filling *f, strata_node node)
{
    strata_transform instances[2];
    for (size_t i = 0; i < 2; i++)
        instances[i] = random_transform(&f->dice);
    strata_node_set_instances(f->dice.engine, node, instances, dice_one_in(&f->dice, 4) ? 0 : 2);
}

static void give_instance_values(Filling *f, strata_node node)
{
    size_t count;
    float data[4];
    dice_fill(&f->dice, data, 4, -2, 2);
    const strata_color color = dice_color(&f->dice, 1);
    const strata_rect frame = strata_atlas_frame(3, 2, dice_below(&f->dice, 6));
    strata_node_list_instance_values(f->dice.engine, node, NULL, 0, &count);
    if (!count)
        return;
    strata_node_update_instance_colors(f->dice.engine, node, count - 1, 1, &color);
    strata_node_update_instance_frames(f->dice.engine, node, 0, 1, &frame);
    strata_node_update_instance_data(f->dice.engine, node, 0, 1, data);
}

static void give_emitter(Filling *f, strata_node node)
{
    Dice *dice = &f->dice;
    strata_emitter_desc desc = {.seed = dice_below(dice, 99),
                                .box = {1, 2, 3},
                                .velocity = {4, -5, 6},
                                .acceleration = {-7, 8, 9},
                                .size_count = 2,
                                .color_count = 1,
                                .atlas_columns = 3,
                                .atlas_rows = 4};
    float *const numbers[] = {
        &desc.rate,           &desc.burst_interval_seconds, &desc.lifetime_seconds, &desc.lifetime_variation,
        &desc.radius,         &desc.spread_degrees,         &desc.speed_variation,  &desc.drag,
        &desc.sizes[1],       &desc.size_variation,         &desc.colors[0].g,      &desc.spin_degrees_per_second,
        &desc.stretch_seconds};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        *numbers[i] = dice_between(dice, 0.1F, 1);
    desc.burst_count = dice_below(dice, 3);
    desc.local = dice_one_in(dice, 2);
    desc.random_frame = dice_one_in(dice, 2);
    strata_node_set_emitter(dice->engine, node, &desc);
}

static void give_weights(Filling *f, strata_node node)
{
    float weights[3];
    dice_fill(&f->dice, weights, 3, 0, 1);
    strata_node_set_morph_weights(f->dice.engine, node, weights, 1 + dice_below(&f->dice, 3));
}

/* Its joints may repeat, lie in different trees, and be destroyed. */
static void give_skin(Filling *f, strata_node node)
{
    strata_node joints[3];
    for (size_t i = 0; i < 3; i++)
        joints[i] = dice_one_in(&f->dice, 8) ? f->doomed_joint : any_node(f);
    strata_node_set_skin(f->dice.engine, node, &(strata_skin_desc){joints, .joint_count = 1 + dice_below(&f->dice, 3)});
}

/* Its channels may drive the same thing twice, or a material where glTF forbids that, and its times may repeat. */
static void give_clip(Filling *f, strata_node node)
{
    static const size_t WIDTHS[] = {3, 4, 3, 2, 1, 3, 1, 1, 4, 3, 1, 1, 2};
    Dice *dice = &f->dice;
    const float times[KEY_COUNT] = {0, dice_one_in(dice, 4) ? 0 : 0.25F, 1};
    float values[3 * 4 * KEY_COUNT];
    dice_fill(dice, values, sizeof values / sizeof *values, 0.1F, 1);
    strata_channel_desc channels[3];
    for (strata_channel_desc *c = channels; c < channels + 3; c++) {
        *c = (strata_channel_desc){any_node(f), .times_seconds = times, .values = values};
        c->path = (strata_channel_path)dice_below(dice, sizeof WIDTHS / sizeof *WIDTHS);
        c->interpolation = c->path == STRATA_CHANNEL_VISIBLE ? STRATA_INTERPOLATION_STEP : dice_below(dice, 3);
        const bool is_cubic = c->interpolation == STRATA_INTERPOLATION_CUBIC;
        c->key_count = !is_cubic && dice_one_in(dice, 5) ? 1 : KEY_COUNT;
        c->value_count = c->key_count * WIDTHS[c->path] * (is_cubic ? 3 : 1);
        if (c->path >= STRATA_CHANNEL_BASE_COLOR)
            c->material = f->materials[dice_below(dice, RESOURCE_COUNT)];
        if (c->path == STRATA_CHANNEL_LIGHT_COLOR || c->path == STRATA_CHANNEL_LIGHT_INTENSITY)
            give_light(f, c->node);
        if (c->path == STRATA_CHANNEL_FOVY_DEGREES)
            strata_node_set_camera(dice->engine, c->node, NULL);
    }
    size_t clip_count;
    strata_animation_list(dice->engine, node, NULL, 0, &clip_count);
    strata_animation_add_clip(dice->engine, node, &(strata_clip_desc){"Sway", channels, 1 + dice_below(dice, 3)});
    const strata_marker markers[] = {{"Left \"foot\"", 0}, {"", channels->key_count > 1 ? values[0] : 0}};
    if (values[1] < 0.5F && clip_count == 0)
        strata_animation_set_markers(dice->engine, node, "Sway", markers, 2);
}

static void give_extras(Filling *f, strata_node node)
{
    strata_node_set_extras(f->dice.engine, node, "{\"tag\":[1,2.50,\"three\"]}");
}

static void hide(Filling *f, strata_node node)
{
    strata_node_set_visible(f->dice.engine, node, false);
}

static void give_model(Filling *f, strata_node parent)
{
    strata_engine *owner = f->dice.engine;
    const strata_node root = strata_asset_import(owner, f->scene, &(strata_read_desc){.path = EVERYTHING_GLB});
    if (dice_one_in(&f->dice, 2))
        strata_node_set_parent(owner, root, parent, STRATA_KEEP_LOCAL);
    const strata_node copy = dice_one_in(&f->dice, 2) ? strata_node_clone(owner, root, parent) : root;
    if (dice_one_in(&f->dice, 2))
        strata_node_set_variant(owner, copy, "Flat");
    if (dice_one_in(&f->dice, 3))
        give_clip(f, root);
    if (dice_one_in(&f->dice, 3))
        strata_node_set_parent(owner, strata_node_find(owner, copy, "Plan"), parent, STRATA_KEEP_LOCAL);
}

/* Its planes lie far enough out to leave most of the picture. */
static strata_section random_section(Dice *dice)
{
    strata_section section = {.plane_count = dice_one_in(dice, 4) ? STRATA_MAX_SECTION_PLANES : 1};
    for (uint32_t i = 0; i < section.plane_count; i++) {
        float n[3];
        dice_fill(dice, n, 3, -1, 1);
        section.planes[i] = (strata_section_plane){{n[0], n[1], n[2]}, dice_between(dice, 2, 5) / 3.0};
    }
    section.cap_color = dice_one_in(dice, 2) ? dice_color(dice, 1) : (strata_color){0};
    section.no_caps = dice_one_in(dice, 3);
    return section;
}

static void give_sections(Filling *f)
{
    const strata_section whole = random_section(&f->dice), own = random_section(&f->dice);
    strata_scene_set_section(f->dice.engine, f->scene, dice_one_in(&f->dice, 2) ? &whole : NULL);
    strata_node_set_section(f->dice.engine, any_node(f), &own);
}

static void give_air(Filling *f)
{
    Dice *dice = &f->dice;
    strata_lighting lighting;
    strata_scene_get_lighting(dice->engine, f->scene, &lighting);
    lighting.sky = (strata_sky){.kind = (strata_sky_kind)dice_below(dice, 3), .sun_direction = {-1, 2, 3}};
    lighting.sky.haze = dice_between(dice, 0, 1);
    lighting.sky.zenith = dice_color(dice, 2);
    lighting.sky.horizon = dice_color(dice, 2);
    lighting.sky.ground = dice_color(dice, 1);
    lighting.sky.hidden = dice_one_in(dice, 2);
    lighting.fog.density = dice_between(dice, 0, 0.1F);
    lighting.fog.color = dice_color(dice, 1);
    lighting.fog.start_metres = dice_between(dice, 0, 3);
    lighting.fog.falloff_metres = dice_between(dice, 0, 3);
    lighting.fog.height_metres = dice_between(dice, -3, 3) / 3.0;
    strata_scene_set_lighting(dice->engine, f->scene, &lighting);
}

static void give_lighting(Filling *f)
{
    Dice *dice = &f->dice;
    strata_lighting lighting = {.environment =
                                    dice_one_in(dice, 2) ? random_environment(dice) : (strata_environment){0}};
    lighting.studio = (strata_studio)dice_below(dice, 3);
    lighting.intensity = dice_between(dice, 0.5F, 2);
    lighting.rotation_degrees = dice_between(dice, -180, 180);
    lighting.background = dice_one_in(dice, 2);
    lighting.background_blur = dice_between(dice, 0, 1);
    lighting.exposure = dice_between(dice, 0.5F, 2);
    lighting.tone_map = (strata_tone_map)dice_below(dice, STRATA_TONE_MAP_NONE + 1);
    lighting.no_shadows = dice_one_in(dice, 3);
    const uint32_t effects = dice_below(dice, 16);
    lighting.auto_exposure = effects & 1;
    lighting.ambient_occlusion = effects & 2;
    lighting.ambient_occlusion_radius = dice_between(dice, 0, 2);
    lighting.ground = effects & 4;
    lighting.ground_is_fixed = effects & 8;
    lighting.ground_height = dice_between(dice, -3, 0) / 3.0;
    lighting.refine_frames = dice_below(dice, 3);
    lighting.bloom = dice_between(dice, 0, 2);
    strata_scene_set_lighting(dice->engine, f->scene, &lighting);
}

static void give_effect(Filling *f)
{
    strata_effect_desc desc = {"swap", "vec4 effect(vec2 uv) { return scene_color(uv).bgra; }",
                               .before_tone_map = dice_one_in(&f->dice, 2)};
    desc.radius_pixels = dice_between(&f->dice, 0, 9);
    strata_material_release(f->dice.engine, strata_scene_add_effect(f->dice.engine, f->scene, &desc));
}

static void add_nodes(Filling *f)
{
    for (uint32_t i = 0; i < NODE_COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "node %u", i);
        const strata_node parent = i && dice_one_in(&f->dice, 2) ? f->nodes[dice_below(&f->dice, i)] : (strata_node){0};
        f->nodes[i] =
            strata_scene_add_node(f->dice.engine, f->scene, &(strata_node_desc){i % 5 ? name : NULL, .parent = parent});
        const strata_transform transform = random_transform(&f->dice);
        strata_node_set_transform(f->dice.engine, f->nodes[i], &transform);
        if (i % 7 == 3)
            strata_node_set_layers(f->dice.engine, f->nodes[i], 1U << 31 | i);
    }
}

void random_scene_fill(strata_engine *owner, strata_scene filled, uint64_t seed)
{
    static const struct {
        void (*give)(Filling *f, strata_node node);
        uint32_t one_in;
    } GIFTS[] = {{give_mesh, 2},
                 {give_shear, 6},
                 {give_light, 7},
                 {give_lens, 7},
                 {give_label, 8},
                 {give_instances, 8},
                 {give_weights, 5},
                 {give_skin, 4},
                 {give_clip, 5},
                 {give_extras, 6},
                 {hide, 16},
                 {give_model, 12},
                 {give_instance_values, 6},
                 {give_emitter, 12}};
    Filling f = {{owner, {seed}}, .scene = filled};
    for (size_t i = 0; i < RESOURCE_COUNT; i++) {
        f.geometries[i] = random_geometry(&f.dice);
        f.materials[i] = random_material(&f.dice);
    }
    add_nodes(&f);
    f.doomed_joint = strata_scene_add_node(owner, filled, NULL);
    for (size_t i = 0; i < NODE_COUNT; i++)
        for (size_t k = 0; k < sizeof GIFTS / sizeof *GIFTS; k++)
            if (dice_one_in(&f.dice, GIFTS[k].one_in))
                GIFTS[k].give(&f, f.nodes[i]);
    strata_node_destroy(owner, f.doomed_joint);
    if (!dice_one_in(&f.dice, 4))
        give_lighting(&f);
    const strata_node camera = strata_scene_add_camera(owner, filled, &(strata_camera_desc){.eye = {1, 2, 6}});
    if (dice_one_in(&f.dice, 2))
        give_lens(&f, camera);
    strata_camera_activate(owner, camera);
    if (dice_one_in(&f.dice, 4))
        give_effect(&f);
    if (dice_one_in(&f.dice, 3))
        give_sections(&f);
    if (dice_one_in(&f.dice, 3))
        give_air(&f);
}
