/* Hooks and whole shaders in each pass. Both move a square of one metre by (1, 0, 0.5) and discard its left half, so
 * what is left of one at z = 1 lies from x = 1 to 1.5, at z = 1.5. Each loop test runs on hooks, then on a whole
 * shader. */
#include "tests/gl/shading/light_table.h"

#include <stdlib.h>
#include <string.h>

enum { HOOKS, WHOLE, KIND_COUNT, PIXEL_COUNT = TABLE_SIZE * TABLE_SIZE };

/* Half a pixel, so that no edge runs through a pixel's centre. */
#define NUDGE (0.5 / PIXELS_PER_METRE)

static const char MOVE_AND_CUT[] = "uniform vec3 u_move; uniform float u_time; varying float v_across;\n"
                                   "void vertex(inout Vertex v) {\n"
                                   "    v_across = v.position.x;\n"
                                   "    v.position += u_move + vec3(0.0, u_time, 0.0);\n"
                                   "}\n"
                                   "void surface(inout Surface s) { if (v_across < 0.0) discard; }\n";

/* Its names are also the engine's own. */
static const char WHOLE_VERTEX[] =
    "#version 330 core\n"
    "layout(location = 12) in vec3 a_position;\n"
    "uniform mat4 u_mMatrix, u_vMatrix, u_pMatrix; uniform vec3 u_move; uniform float u_time; out vec3 v_position;\n"
    "vec4 unit(vec3 p) { return vec4(p + u_move + vec3(0.0, u_time, 0.0), 1.0); }\n"
    "void main() { v_position = a_position; gl_Position = u_pMatrix * u_vMatrix * u_mMatrix * unit(a_position); }\n";
static const char WHOLE_FRAGMENT[] =
    "#version 330 core\n"
    "#define PI 0.0\n"
    "in vec3 v_position; uniform vec4 u_color0; layout(location = 0) out vec4 o_color;\n"
    "void main() { if (v_position.x < PI) discard; o_color = u_color0; }\n";

static const strata_color RED = {1, 0, 0, 1};

static void set_move(strata_material material, float x, float y, float z)
{
    strata_material_set_floats(table.engine, material, "u_move", (const float[]){x, y, z}, 3);
}

/* A colour whose channels are 0 or 1 is the same as light and as a pixel. */
static strata_material moved_material(int kind, strata_color color, float margin)
{
    strata_material_desc hooked = table_matte();
    hooked.base_color = (strata_color){0, 0, 0, color.a};
    hooked.emissive = color;
    hooked.alpha_mode = color.a < 1 ? STRATA_ALPHA_BLEND : STRATA_ALPHA_OPAQUE;
    hooked.hooks = "user";
    hooked.margin = margin;
    const strata_glsl_material_desc whole = {"user", {color}, .alpha_mode = hooked.alpha_mode, .margin = margin};
    const strata_material material =
        kind == HOOKS ? table_material(hooked) : strata_material_create_glsl(table.engine, &whole);
    set_move(material, 1, 0, 0.5F);
    return material;
}

static void add_shader(int kind)
{
    if (kind == HOOKS)
        strata_shader_add_hooks(table.engine, "user", MOVE_AND_CUT);
    else
        strata_shader_add_glsl(table.engine, "user", WHOLE_VERTEX, WHOLE_FRAGMENT);
}

static strata_node add_mesh(strata_geometry geometry, strata_material material, strata_dvec3 at)
{
    return strata_scene_add_mesh(table.engine, table.scene,
                                 &(strata_mesh_desc){.geometry = geometry,
                                                     .material = material,
                                                     .position = {at.x + NUDGE, at.y + NUDGE, at.z}});
}

static strata_node add_square(strata_material material, strata_dvec3 at)
{
    return add_mesh(strata_geometry_create_plane(table.engine, NULL), material, at);
}

static strata_node add_moved(int kind, strata_material *material)
{
    add_shader(kind);
    *material = moved_material(kind, RED, 1);
    return add_square(*material, (strata_dvec3){0, 0, 1});
}

static bool is_in_half_square(size_t pixel, double left, double middle_y)
{
    const int column = (int)(pixel % TABLE_SIZE) - TABLE_SIZE / 2, row = TABLE_SIZE / 2 - (int)(pixel / TABLE_SIZE);
    const double x = (double)column / PIXELS_PER_METRE - NUDGE, y = (double)row / PIXELS_PER_METRE - NUDGE;
    return x > left && x < left + 0.5 && fabs(y - middle_y) < 0.5;
}

static void expect_red_half_square(double left, double middle_y)
{
    table_shoot();
    int wrong = 0;
    for (size_t i = 0; i < PIXEL_COUNT; i++)
        wrong += table.pixels[i / TABLE_SIZE][i % TABLE_SIZE][0] != (is_in_half_square(i, left, middle_y) ? 255 : 0);
    ck_assert_int_eq(wrong, 0);
}

START_TEST(colours_ids_depths_and_normals_show_it_moved_and_cut)
{
    static uint32_t ids[PIXEL_COUNT];
    static float depths[PIXEL_COUNT], normals[PIXEL_COUNT][3];
    const strata_capture_desc desc = {.scene = table.scene};
    add_moved(_i, &(strata_material){0});
    expect_red_half_square(1, 0);
    strata_capture_ids(table.engine, &desc, ids, PIXEL_COUNT);
    strata_capture_depth(table.engine, &desc, depths, PIXEL_COUNT);
    strata_capture_normals(table.engine, &desc, *normals, 3 * PIXEL_COUNT);
    int wrong = 0;
    for (size_t i = 0; i < PIXEL_COUNT; i++) {
        const bool inside = is_in_half_square(i, 1, 0);
        wrong += (ids[i] != 0) != inside || fabs(depths[i] - 8.5 * inside) > 1e-4 ||
                 fabsf(normals[i][2] - (float)inside) > 1e-4F;
    }
    ck_assert_int_eq(wrong, 0);

    table_look((strata_camera_desc){.eye = {1.25, 0, 4.5}, .target = {1.25, 0, 0}});
    strata_capture_depth(table.engine, &desc, depths, PIXEL_COUNT);
    ck_assert_double_eq_tol(depths[PIXEL_COUNT / 2 + TABLE_SIZE + 1], 3, 1e-4);
}
END_TEST

static bool is_dark(double x, double y)
{
    return table_pixel(x, y)[1] < 20;
}

/* The sun shifts the shadow by -1.5. The lamp, twice as high as the caster, doubles it about x = 2. */
START_TEST(its_shadow_is_moved_and_cut_and_follows_uniforms_and_the_time)
{
    const bool is_lamp = _i >= KIND_COUNT;
    const double left = is_lamp ? 0 : -0.5, scale = is_lamp ? 2 : 1, middle = left + scale / 4;
    strata_material material;
    add_moved(_i % KIND_COUNT, &material);
    table_add_square(table_matte(), 6, (strata_dvec3){0, 0, 0});
    table_add_light(
        is_lamp ? (strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = {2, 0, 3}, .intensity = 30}
                : (strata_light_desc){.kind = STRATA_LIGHT_DIRECTIONAL, .direction = {-1, 0, -1}, .intensity = 3});
    table_shoot();
    ck_assert(is_dark(middle, 0) && !is_dark(left - 0.25, 0) && !is_dark(middle, 0.75 * scale));

    strata_director_update(table.engine, 0.75);
    table_shoot();
    ck_assert(!is_dark(middle, 0) && is_dark(middle, 0.75 * scale));

    set_move(material, 1, -1.5F, 0.5F);
    table_shoot();
    ck_assert(is_dark(middle, -0.75 * scale) && !is_dark(middle, 0.75 * scale));
}
END_TEST

START_TEST(its_outline_and_its_edges_are_moved_and_cut)
{
    const strata_node node = add_moved(_i, &(strata_material){0});
    strata_graphics_set_outline(table.engine, &(strata_outline_desc){&node, 1, {0, 1, 0, 1}, 2});
    table_shoot();
    ck_assert(table_pixel(1, 0)[1] == 255 && table_pixel(1.5625, 0)[1] == 255);
    ck_assert(table_pixel(0.5, 0)[1] == 0 && table_pixel(1.25, 0)[1] == 0 && table_pixel(-0.5, 0)[1] == 0);

    strata_graphics_set_outline(table.engine, NULL);
    strata_graphics_set_edges(table.engine, STRATA_EDGES_WIREFRAME, (strata_color){0, 0, 1, 1});
    table_shoot();
    ck_assert(table_pixel(1.25, 0.5)[2] == 255 || table_pixel(1.25, 0.5625)[2] == 255);
    ck_assert(table_pixel(0.75, 0.5)[2] == 0 && table_pixel(0.75, 0.5625)[2] == 0);
}
END_TEST

/* It darkens the floor just as a plain half square in its place does. */
START_TEST(it_occludes_from_where_it_is_moved_to)
{
    static uint8_t plain[TABLE_SIZE][TABLE_SIZE][4];
    table_surround(0.5F);
    table.lighting.ambient_occlusion = true;
    table.lighting.ambient_occlusion_radius = 1;
    table_add_square(table_matte(), 6, (strata_dvec3){0, 0, 1.25});
    const strata_node half = add_mesh(strata_geometry_create_plane(table.engine, &(strata_plane_desc){.width = 0.5F}),
                                      table_material(table_matte()), (strata_dvec3){1.25, 0, 1.5});
    table_shoot();
    ck_assert_int_lt(table_pixel(0.875, 0)[1], table_pixel(-1.5, 0)[1] - 3);
    memcpy(plain, table.pixels, sizeof plain);
    strata_node_destroy(table.engine, half);
    add_moved(_i, &(strata_material){0});
    table_shoot();
    int wrong = 0;
    for (size_t i = 0; i < PIXEL_COUNT; i++) {
        const size_t row = i / TABLE_SIZE, column = i % TABLE_SIZE;
        wrong += !is_in_half_square(i, 1, 0) && abs(plain[row][column][1] - table.pixels[row][column][1]) > 1;
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* The red one's node is the nearer, but it is moved behind the green one: a half of green over a quarter of red. */
START_TEST(blended_ones_are_ordered_for_each_pixel)
{
    add_shader(_i);
    const strata_material red = moved_material(_i, (strata_color){1, 0, 0, 0.5F}, 3);
    set_move(red, 1, 0, -3);
    add_square(red, (strata_dvec3){0, 0, 3});
    add_square(moved_material(_i, (strata_color){0, 1, 0, 0.5F}, 1), (strata_dvec3){0, 0, 1});
    table_shoot();
    ck_assert(abs(table_pixel(1.25, 0)[0] - 64) <= 1 && abs(table_pixel(1.25, 0)[1] - 128) <= 1);
    ck_assert(table_pixel(0.75, 0)[0] == 0 && table_pixel(0.75, 0)[1] == 0);
}
END_TEST

START_TEST(two_thousand_instances_are_one_draw)
{
    static strata_transform places[2000];
    for (size_t i = 0; i < sizeof places / sizeof *places; i++)
        places[i] = (strata_transform){.position = {-2, -1, -0.001 * (double)i}, .scale = {1, 1, 1}};
    strata_node_set_instances(table.engine, add_moved(_i, &(strata_material){0}), places,
                              sizeof places / sizeof *places);
    expect_red_half_square(-1, -1);
    strata_frame_stats stats;
    strata_graphics_get_stats(table.engine, &stats);
    ck_assert(stats.visible == 2000 && stats.draw_calls == 1);
}
END_TEST

/* Each instance is raised by its datum, and is as green as its datum says. The hook's base colour has its tint already.
 */
START_TEST(each_instance_has_its_own_colour_and_data)
{
    if (_i == HOOKS)
        strata_shader_add_hooks(table.engine, "user",
                                "void vertex(inout Vertex v) { v.position.y += v.instance_data.x; }\n"
                                "void surface(inout Surface s) { s.base_color.g = s.instance_data.y; }");
    else
        strata_shader_add_glsl(table.engine, "user",
                               "attribute vec3 a_position; uniform mat4 u_mMatrix, u_vMatrix, u_pMatrix;\n"
                               "uniform vec4 u_instance_data;\n"
                               "void main() { vec3 raised = a_position + vec3(0.0, u_instance_data.x, 0.0);\n"
                               "    gl_Position = u_pMatrix * u_vMatrix * u_mMatrix * vec4(raised, 1.0); }",
                               "uniform vec4 u_instance_color, u_instance_data;\n"
                               "void main() { gl_FragColor = vec4(u_instance_color.r, u_instance_data.y, 0.0, 1.0); }");
    strata_material_desc hooked = table_unlit(RED);
    hooked.hooks = "user";
    const strata_node node = add_square(
        _i == HOOKS ? table_material(hooked)
                    : strata_material_create_glsl(table.engine, &(strata_glsl_material_desc){.shader = "user"}),
        (strata_dvec3){0, 0, 0});
    const strata_transform places[] = {{.position = {-1, 0, 0}, .scale = {1, 1, 1}},
                                       {.position = {1, 0, 0}, .scale = {1, 1, 1}}};
    strata_node_set_instances(table.engine, node, places, 2);
    strata_node_update_instance_colors(table.engine, node, 1, 1, &(strata_color){0, 0, 0, 1});
    strata_node_update_instance_data(table.engine, node, 0, 2, (const float[]){1, 0, 0, 0, -1, 1, 0, 0});
    table_shoot();
    ck_assert_mem_eq(table_pixel(-1, 1), "\xFF\x00\x00\xFF", 4);
    ck_assert_mem_eq(table_pixel(1, -1), "\x00\xFF\x00\xFF", 4);
}
END_TEST

START_TEST(an_added_whole_shader_covers_nothing)
{
    add_shader(WHOLE);
    table_add_square(table_unlit((strata_color){0, 1, 0, 1}), 2, (strata_dvec3){0, 0, 0});
    add_square(
        strata_material_create_glsl(
            table.engine, &(strata_glsl_material_desc){"user", {{1, 0, 0, 0.4F}}, .alpha_mode = STRATA_ALPHA_ADD}),
        (strata_dvec3){0, 0, 1});
    table_shoot();
    ck_assert_mem_eq(table_pixel(0.25, 0), "\x66\xFF\x00\xFF", 4);
}
END_TEST

START_TEST(a_cap_reads_zero_for_the_tangents_that_it_lacks)
{
    const float corners[4][3] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    const float tangents[4][4] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    const uint32_t faces[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    const strata_attribute attributes[] = {{"a_position", 3, .data = corners}, {"a_tangent", 4, .data = tangents}};
    const strata_geometry solid =
        strata_geometry_create(table.engine, &(strata_geometry_desc){.vertex_count = 4,
                                                                     .attributes = attributes,
                                                                     .attribute_count = 2,
                                                                     .index_type = STRATA_INDEX_UINT32,
                                                                     .indices = faces,
                                                                     .index_count = 12});
    strata_shader_add_glsl(table.engine, "user",
                           "attribute vec3 a_position; attribute vec4 a_tangent; varying vec2 v_along;\n"
                           "uniform mat4 u_mMatrix, u_vMatrix, u_pMatrix;\n"
                           "void main() { v_along = a_tangent.xy; gl_Position = u_pMatrix * u_vMatrix * u_mMatrix * "
                           "vec4(a_position, 1.0); }",
                           "varying vec2 v_along; void main() { gl_FragColor = vec4(v_along, 1.0, 1.0); }");
    add_mesh(solid, strata_material_create_glsl(table.engine, &(strata_glsl_material_desc){.shader = "user"}),
             (strata_dvec3){0, 0, 0});
    strata_scene_set_section(table.engine, table.scene, &(strata_section){{{.normal = {0, 0, 1}}}, .plane_count = 1});
    table_shoot();
    ck_assert_mem_eq(table_pixel(0, 0), "\x00\x00\xFF\xFF", 4);
}
END_TEST

/* All of it follows one joint, and its one morph target moves it a metre down. */
static strata_geometry deformable_square(void)
{
    const float corners[4][3] = {{-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}, {-0.5F, 0.5F, 0}, {0.5F, 0.5F, 0}};
    const float shift[4][3] = {{0, -1}, {0, -1}, {0, -1}, {0, -1}}, weights[4][4] = {{1}, {1}, {1}, {1}};
    const uint8_t joints[4][4] = {{0}};
    const strata_attribute attributes[] = {
        {.name = "a_position", .components = 3, .data = corners},
        {.name = "a_joints0", .components = 4, .type = STRATA_NUMBER_UINT8, .data = joints},
        {.name = "a_weights0", .components = 4, .data = weights}};
    const strata_morph_target target = {NULL, &(strata_attribute){"a_position", 3, .data = shift}, 1};
    return strata_geometry_create(table.engine, &(strata_geometry_desc){.topology = STRATA_TOPOLOGY_TRIANGLE_STRIP,
                                                                        .vertex_count = 4,
                                                                        .attributes = attributes,
                                                                        .attribute_count = 3,
                                                                        .morph_targets = &target,
                                                                        .morph_target_count = 1});
}

/* At rest it lies out of sight, where only its margin keeps it from being culled. */
START_TEST(it_follows_a_morph_and_a_skin_and_is_culled_with_its_margin)
{
    add_shader(_i);
    const strata_material material = moved_material(_i, RED, 4);
    const strata_node node = add_mesh(deformable_square(), material, (strata_dvec3){-5, 0, 0});
    set_move(material, 4, 0, 0);
    expect_red_half_square(-1, 0);
    strata_node_set_morph_weights(table.engine, node, &(float){0.5F}, 1);
    expect_red_half_square(-1, -0.5);
    const strata_node joint =
        strata_scene_add_node(table.engine, table.scene, &(strata_node_desc){.position = {-4 + NUDGE, 1.5 + NUDGE, 0}});
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    strata_node_set_skin(table.engine, node, &(strata_skin_desc){&joint, 1, identity});
    expect_red_half_square(0, 1);

    strata_material_desc hooked;
    if (_i == HOOKS && strata_material_get(table.engine, material, &hooked) == STRATA_OK) {
        hooked.margin = 0;
        strata_material_set(table.engine, material, &hooked);
    } else {
        strata_material_set_glsl(table.engine, material, &(strata_glsl_material_desc){"user", .colors = {RED}});
    }
    expect_red_half_square(9, 9);
}
END_TEST

/* The mask of an outline is larger than the picture, and layers are drawn at twice its size. */
START_TEST(a_pattern_on_the_screen_lies_alike_in_every_pass)
{
    strata_shader_add_hooks(table.engine, "user",
                            "void surface(inout Surface s) { if (gl_FragCoord.x < 40.0) discard; }");
    strata_material_desc desc = table_unlit((strata_color){1, 0, 0, 0.5F});
    desc.alpha_mode = STRATA_ALPHA_BLEND;
    desc.hooks = "user";
    const strata_node node = table_add_square(desc, 3, (strata_dvec3){0, 0, 0});
    table_add_square(desc, 3, (strata_dvec3){0, 0, 1});
    strata_graphics_set_outline(table.engine, &(strata_outline_desc){&node, 1, {0, 1, 0, 1}, 2});
    table_shoot();
    strata_capture_color(table.engine, &(strata_capture_desc){.scene = table.scene, .samples = 4},
                         (uint8_t *)table.pixels, sizeof table.pixels);
    ck_assert(abs(table.pixels[32][40][0] - 191) <= 1 && table.pixels[32][40][1] == 0);
    ck_assert(table.pixels[32][39][1] == 255 && table.pixels[32][36][0] == 0 && table.pixels[32][36][1] == 0);
}
END_TEST

/* A plane at x = 1.25 cuts what has been moved there. At 8.5 m, fog of this density lets half of the light through. */
START_TEST(sections_and_fog_act_where_it_is_moved_to)
{
    add_moved(_i, &(strata_material){0});
    strata_scene_set_section(table.engine, table.scene,
                             &(strata_section){{{{1, 0, 0}, 1.25 + NUDGE}}, .plane_count = 1, .no_caps = true});
    table.lighting.fog = (strata_fog){.density = logf(2) / 8.5F, .color = {0, 0, 1, 1}};
    table_shoot();
    ASSERT_RADIANCE(table_radiance(1.125, 0).r, 0.5);
    ASSERT_RADIANCE(table_radiance(1.125, 0).b, 0.5);
    ck_assert_uint_eq(table_pixel(1.375, 0)[0], 0);
}
END_TEST

/* The camera's planes are 1 and 21 m from it, so a depth of 0.25 is 6 m. */
START_TEST(a_depth_that_the_shader_writes_is_the_one_captured)
{
    static float depths[PIXEL_COUNT];
    table_look(
        (strata_camera_desc){.eye = {0, 0, 10}, .orthographic_height = 4, .near_distance = 1, .far_distance = 21});
    strata_shader_add_glsl(table.engine, "user", WHOLE_VERTEX,
                           "#version 330 core\nout vec4 o; void main() { o = vec4(1); gl_FragDepth = 0.25; }");
    add_square(strata_material_create_glsl(table.engine, &(strata_glsl_material_desc){.shader = "user"}),
               (strata_dvec3){0, 0, 0});
    strata_capture_depth(table.engine, &(strata_capture_desc){.scene = table.scene}, depths, PIXEL_COUNT);
    ck_assert_double_eq_tol(depths[PIXEL_COUNT / 2], 6, 1e-3);
}
END_TEST

static strata_material add_hooked(const char *source, strata_material_desc desc)
{
    strata_shader_add_hooks(table.engine, "user", source);
    desc.hooks = "user";
    const strata_material material = table_material(desc);
    add_square(material, (strata_dvec3){0, 0, 0});
    return material;
}

/* Lambert's law: the colour times the illuminance and the cosine, over pi. */
START_TEST(what_hooks_give_is_lit)
{
    static const char *const TILTED[] = {
        "void vertex(inout Vertex v) { v.normal = vec3(0.0, 0.8, 0.6); v.color.r = 0.5; }",
        "void surface(inout Surface s) { s.normal = vec3(0.0, 8.0, 6.0); s.base_color.r = 0.5; s.metallic = 0.0; }"};
    strata_material_desc desc = table_matte();
    desc.metallic = (float)_i;
    add_hooked(TILTED[_i], desc);
    table_add_light((strata_light_desc){
        .kind = STRATA_LIGHT_DIRECTIONAL, .direction = {0, 0, -1}, .intensity = 3, .no_shadows = true});
    const strata_color seen = table_measure();
    ASSERT_RADIANCE(seen.r, 0.5 * 3 * 0.6 / acos(-1));
    ASSERT_RADIANCE(seen.g, 3 * 0.6 / acos(-1));
}
END_TEST

START_TEST(a_hook_sets_a_layer_s_factors_as_the_material_would)
{
    strata_material_desc desc = table_matte();
    desc.base_color = (strata_color){0, 0, 0, 1};
    table_surround(1);
    add_hooked("void surface(inout Surface s) { s.clearcoat = 1.0; s.emissive = vec3(0.5, 0.0, 0.0); }", desc);
    const strata_color seen = table_measure();
    ASSERT_RADIANCE(seen.g, 0.04);
    ASSERT_RADIANCE(seen.r, 0.04 + 0.96 * 0.5);
}
END_TEST

START_TEST(hooks_read_their_own_attributes_and_images_beside_the_material_s)
{
    static const char SOURCE[] = "attribute float a_heat; varying float v_heat; uniform sampler2D u_ramp;\n"
                                 "float heat() { return a_heat; }\n"
                                 "void check(float x) { if (fwidth(x) > 9.0) discard; }\n"
                                 "void vertex(inout Vertex vertex) { v_heat = heat(); }\n"
                                 "void surface(inout Surface surface) {\n"
                                 "    check(v_heat);\n"
                                 "    surface.base_color.gb = vec2(v_heat, texture(u_ramp, surface.uv0).b);\n"
                                 "}\n";
    const float corners[3][3] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, heat[3] = {0, 0, 0.5F};
    const strata_attribute attributes[] = {{"a_position", 3, .data = corners}, {"a_heat", 1, .data = heat}};
    const strata_geometry triangle = strata_geometry_create(
        table.engine, &(strata_geometry_desc){.vertex_count = 3, .attributes = attributes, .attribute_count = 2});
    strata_material_desc desc = table_unlit((strata_color){0.5F, 1, 1, 1});
    desc.textures[STRATA_TEXTURE_BASE_COLOR] = table_texel(255, 0, 0, 255);
    desc.hooks = "user";
    strata_shader_add_hooks(table.engine, "user", SOURCE);
    const strata_material material = table_material(desc);
    strata_material_set_image(table.engine, material, "u_ramp", table_texel(0, 0, 51, 255).image, NULL);
    add_mesh(triangle, material, (strata_dvec3){-NUDGE, -NUDGE, 0});
    const strata_color seen = table_measure();
    ASSERT_RADIANCE(seen.r, 0.5);
    ASSERT_RADIANCE(seen.g, 0.25);
    ASSERT_RADIANCE(seen.b, 0.2);
}
END_TEST

/* The offset is along the world's X however the node is turned, and the colour tells the world's Y. */
START_TEST(hooks_know_the_world)
{
    strata_shader_add_hooks(table.engine, "user",
                            "void vertex(inout Vertex v) { v.world_offset.x = v.model[3].y; }\n"
                            "void surface(inout Surface s) { s.base_color.rg = s.world_position.xy / 2.0; }");
    strata_material_desc desc = table_unlit(RED);
    desc.hooks = "user";
    strata_node_set_rotation(table.engine, table_add_square(desc, 1, (strata_dvec3){0, 1, 0}),
                             (strata_quat){0, 0, 1, 0});
    table_shoot();
    ASSERT_RADIANCE(table_radiance(1.25, 0.75).r, 0.625);
    ASSERT_RADIANCE(table_radiance(1.25, 0.75).g, 0.375);
    ck_assert_uint_eq(table_pixel(0, 1)[1], 0);
}
END_TEST

void user_shading_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, table_begin, table_end);
    tcase_add_loop_test(tests, colours_ids_depths_and_normals_show_it_moved_and_cut, 0, KIND_COUNT);
    tcase_add_loop_test(tests, its_shadow_is_moved_and_cut_and_follows_uniforms_and_the_time, 0, 2 * KIND_COUNT);
    tcase_add_loop_test(tests, its_outline_and_its_edges_are_moved_and_cut, 0, KIND_COUNT);
    tcase_add_loop_test(tests, it_occludes_from_where_it_is_moved_to, 0, KIND_COUNT);
    tcase_add_loop_test(tests, blended_ones_are_ordered_for_each_pixel, 0, KIND_COUNT);
    tcase_add_loop_test(tests, two_thousand_instances_are_one_draw, 0, KIND_COUNT);
    tcase_add_loop_test(tests, it_follows_a_morph_and_a_skin_and_is_culled_with_its_margin, 0, KIND_COUNT);
    tcase_add_loop_test(tests, sections_and_fog_act_where_it_is_moved_to, 0, KIND_COUNT);
    tcase_add_test(tests, a_depth_that_the_shader_writes_is_the_one_captured);
    tcase_add_loop_test(tests, each_instance_has_its_own_colour_and_data, 0, KIND_COUNT);
    tcase_add_test(tests, an_added_whole_shader_covers_nothing);
    tcase_add_test(tests, a_cap_reads_zero_for_the_tangents_that_it_lacks);
    tcase_add_test(tests, a_pattern_on_the_screen_lies_alike_in_every_pass);
    tcase_add_loop_test(tests, what_hooks_give_is_lit, 0, 2);
    tcase_add_test(tests, a_hook_sets_a_layer_s_factors_as_the_material_would);
    tcase_add_test(tests, hooks_read_their_own_attributes_and_images_beside_the_material_s);
    tcase_add_test(tests, hooks_know_the_world);
}
