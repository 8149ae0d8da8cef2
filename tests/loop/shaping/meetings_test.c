/* Every way to draw a thing, under every setting and edit that applies to all things. Each way draws the same white
 * square of 32 pixels, in the middle of a stage of 64 pixels for 2 metres, so one expected picture serves them all. */
#include "tests/support/gl_drawing.h"
#include "tests/support/gl_spy.h"

#include <math.h>

enum { SIDE = GL_FIXTURE_SIZE };

static strata_scene stage;
static strata_node camera, group, node;
static strata_geometry geometry;

static void add(strata_geometry shape, strata_alpha_mode mode)
{
    strata_material_desc white = stage_unlit((strata_color){1, 1, 1, 1});
    white.alpha_mode = mode;
    node = stage_add_built_in(stage, geometry = shape, &white);
}

static strata_geometry create_stroke(strata_topology topology, const strata_vec3 *points, size_t count,
                                     strata_stroke stroke)
{
    const strata_geometry made = strata_geometry_create(
        gl_engine, &(strata_geometry_desc){.topology = topology,
                                           .vertex_count = count,
                                           .attributes = &(strata_attribute){"a_position", 3, .data = points},
                                           .attribute_count = 1});
    assert_gl_ok(strata_geometry_set_stroke(gl_engine, made, &stroke));
    return made;
}

static strata_geometry create_square(void)
{
    return strata_geometry_create_plane(gl_engine, NULL);
}

static void billboard(void)
{
    add(strata_geometry_create_sprite(gl_engine), STRATA_ALPHA_OPAQUE);
    assert_gl_ok(strata_node_set_rotation(gl_engine, node, strata_quat_from_euler(90, 0, 0)));
}

static void wide_line(void)
{
    const strata_vec3 ends[] = {{0, -0.5F, 0}, {0, 0.5F, 0}};
    add(create_stroke(STRATA_TOPOLOGY_LINES, ends, 2, (strata_stroke){.width = 32}), STRATA_ALPHA_OPAQUE);
}

static void wide_point(void)
{
    add(create_stroke(STRATA_TOPOLOGY_POINTS, &(strata_vec3){0}, 1, (strata_stroke){1, .unit = STRATA_STROKE_METRES}),
        STRATA_ALPHA_BLEND);
}

static void emit(bool local)
{
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &(strata_emitter_desc){.burst_count = 1, .local = local}));
}

static void added_particle(void)
{
    add(strata_geometry_create_sprite(gl_engine), STRATA_ALPHA_ADD);
    emit(false);
}

static void particle_of_a_wide_line(void)
{
    wide_line();
    emit(true);
}

/* The geometry's own triangles go on to the right, and its level's do not. */
static void level_of_detail(void)
{
    const strata_vec3 corners[] = {{-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}, {0.5F, 0.5F, 0}, {-0.5F, 0.5F, 0}, {1, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 4, 2};
    add(strata_geometry_create(
            gl_engine, &(strata_geometry_desc){.vertex_count = 5,
                                               .attributes = &(strata_attribute){"a_position", 3, .data = corners},
                                               .attribute_count = 1,
                                               .index_type = STRATA_INDEX_UINT32,
                                               .indices = indices,
                                               .index_count = 9}),
        STRATA_ALPHA_OPAQUE);
    assert_gl_ok(strata_geometry_set_lods(gl_engine, geometry, &(strata_lod){70, indices, 6}, 1));
}

static void tinted_instances(void)
{
    strata_transform tiles[64];
    strata_color colors[64];
    add(create_square(), STRATA_ALPHA_OPAQUE);
    for (int i = 0; i < 64; i++) {
        tiles[i] = (strata_transform){{(i % 8 - 3.5) / 8, (floor(i / 8.0) - 3.5) / 8, 0}, .scale = {0.125F, 0.125F, 1}};
        colors[i] = (strata_color){1, 1, 1, 0.5F}; /* an opaque material ignores the alpha */
    }
    assert_gl_ok(strata_node_set_instances(gl_engine, node, tiles, 64));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, node, 0, 64, colors));
}

/* It is clear and out of view, until its hooks have run. */
static void hooked(void)
{
    assert_gl_ok(strata_shader_add_hooks(gl_engine, "back",
                                         "void vertex(inout Vertex v) { v.position.x -= 3.0; }"
                                         "void surface(inout Surface s) { s.base_color.a = 1.0; }"));
    strata_material_desc clear = stage_unlit((strata_color){1, 1, 1, 0});
    clear.alpha_mode = STRATA_ALPHA_BLEND;
    clear.hooks = "back";
    clear.margin = 3;
    node = stage_add_built_in(stage, geometry = create_square(), &clear);
    assert_gl_ok(strata_node_set_position(gl_engine, node, (strata_dvec3){3, 0, 0}));
}

static void whole_shader_on_a_particle(void)
{
    node = stage_add(stage, geometry = strata_geometry_create_sprite(gl_engine), (strata_color){1, 1, 1, 1});
    emit(true);
}

/* Those that go by pixels come first. */
enum { WAYS_IN_PIXELS = 2 };

static const struct {
    void (*add)(void);
    const char *loss; /* what saving it as an OBJ is refused for */
} WAYS[] = {{wide_line, "strokes"},
            {level_of_detail, "levels of detail"},
            {billboard, "billboards"},
            {wide_point, "strokes"},
            {added_particle, "emitters"},
            {particle_of_a_wide_line, "emitters"},
            {tinted_instances, "instances' colours"},
            {hooked, "the look"},
            {whole_shader_on_a_particle, "emitters"}};

static void begin(int way)
{
    stage = stage_create();
    camera = strata_scene_find_node(gl_engine, stage, "camera");
    group = strata_scene_add_node(gl_engine, stage, NULL);
    WAYS[way].add();
    assert_gl_ok(strata_node_set_parent(gl_engine, node, group, STRATA_KEEP_LOCAL));
}

/* So many of the square's 32 columns show. */
static void assert_columns(int columns, const char *when)
{
    assert_gl_ok(strata_director_update(gl_engine, 0));
    stage_draw();
    const int count = gl_fixture_ink().count;
    ck_assert_msg(count == 32 * columns, "%s, %d pixels show and not %d", when, count, 32 * columns);
}

static strata_sight sight(void)
{
    strata_explanation why;
    assert_gl_ok(strata_explain_node(gl_engine, node, NULL, &why));
    return why.sight;
}

static strata_section right_off(double x)
{
    return (strata_section){{{{1, 0, 0}, x}}, .plane_count = 1};
}

static void cut_group(double x)
{
    const strata_section section = right_off(x);
    assert_gl_ok(strata_node_set_section(gl_engine, group, &section));
}

START_TEST(a_section_cuts_it_in_colour_and_in_ids)
{
    begin(_i);
    assert_columns(32, "at first");
    ck_assert_int_eq(sight(), STRATA_SIGHT_VISIBLE);
    cut_group(0.25);
    assert_columns(24, "cut past its middle");
    cut_group(-0.25);
    assert_columns(8, "cut before its middle");
    ck_assert_int_eq(sight(), STRATA_SIGHT_VISIBLE);
    static uint32_t ids[SIDE * SIDE];
    assert_gl_ok(strata_capture_ids(gl_engine, &(strata_capture_desc){.scene = stage}, ids, SIDE * SIDE));
    ck_assert(ids[32 * SIDE + 23] && !ids[32 * SIDE + 24]);
    cut_group(-0.75);
    assert_columns(0, "cut away");
    ck_assert_int_eq(sight(), STRATA_SIGHT_CUT_AWAY);
}
END_TEST

START_TEST(layers_and_a_draw_range_hide_it_until_an_undo)
{
    begin(_i);
    strata_lens lens;
    assert_gl_ok(strata_node_get_camera(gl_engine, camera, &lens));
    lens.layers = 1;
    assert_gl_ok(strata_node_set_camera(gl_engine, camera, &lens));
    assert_columns(32, "at first");
    assert_gl_ok(strata_history_checkpoint(gl_engine, stage));
    assert_gl_ok(strata_node_set_layers(gl_engine, group, 2));
    assert_columns(0, "in another layer");
    assert_gl_ok(strata_history_undo(gl_engine, stage));
    assert_columns(32, "back in its layer");
    assert_gl_ok(strata_history_checkpoint(gl_engine, stage));
    assert_gl_ok(strata_geometry_set_draw_range(gl_engine, geometry, 0, 0));
    assert_columns(0, "with an empty range");
    assert_gl_ok(strata_history_undo(gl_engine, stage));
    assert_columns(32, "with its range back");
    assert_gl_ok(strata_history_checkpoint(gl_engine, stage));
    assert_gl_ok(strata_geometry_release(gl_engine, geometry));
    assert_gl_ok(strata_node_destroy(gl_engine, group));
    assert_columns(0, "destroyed");
    assert_gl_ok(strata_history_undo(gl_engine, stage));
    assert_columns(32, "revived");
}
END_TEST

typedef struct {
    unsigned char bytes[1 << 16];
    size_t size;
} File;

static bool keep(const void *bytes, size_t size, void *user)
{
    File *file = user;
    ck_assert_uint_le(size, sizeof file->bytes);
    memcpy(file->bytes, bytes, file->size = size);
    return true;
}

START_TEST(it_outlasts_a_clone_a_save_and_a_lost_context)
{
    begin(_i);
    cut_group(0.25);
    assert_columns(24, "at first");
    assert_gl_ok(strata_history_checkpoint(gl_engine, stage));
    const strata_node live = strata_scene_add_node(gl_engine, stage, &(strata_node_desc){.transient = true});
    strata_node_clone(gl_engine, group, live);
    assert_gl_ok(strata_history_undo(gl_engine, stage));
    assert_gl_ok(strata_node_destroy(gl_engine, group));
    assert_columns(24, "as a transient clone");

    static File file;
    assert_gl_ok(strata_node_export(gl_engine, live, &(strata_export_desc){.write = keep, .user = &file}));
    assert_gl_ok(strata_scene_destroy(gl_engine, stage));
    stage = stage_create();
    strata_asset_import(gl_engine, stage,
                        &(strata_read_desc){.bytes = file.bytes, .size = file.size, .allow_shaders = true});
    assert_gl_ok(strata_engine_status(gl_engine));
    assert_columns(24, "saved and opened");

    gl_spy_reset_at(1);
    ck_assert_int_eq(strata_director_draw(gl_engine), STRATA_ERROR_CONTEXT_LOST);
    assert_columns(24, "in a new context");
}
END_TEST

START_TEST(it_is_the_same_mirrored_and_far_from_the_origin)
{
    begin(_i);
    cut_group(0.25);
    assert_gl_ok(strata_node_set_position(gl_engine, camera, (strata_dvec3){1e7, 0, 5}));
    assert_gl_ok(strata_node_set_position(gl_engine, group, (strata_dvec3){1e7, 0, 0}));
    assert_columns(24, "far away");
    assert_gl_ok(strata_node_set_scale(gl_engine, group, (strata_vec3){-1, 1, 1}));
    assert_columns(24, "mirrored");
    ck_assert_int_eq(gl_fixture_ink().left, 24);
}
END_TEST

START_TEST(it_is_explained_by_what_is_drawn_and_not_by_its_vertices)
{
    begin(_i);
    assert_gl_ok(strata_node_set_position(gl_engine, group, (strata_dvec3){1.25, 0, 0}));
    assert_columns(WAYS[_i].add == wide_line ? 0 : 8, "at the edge");
    ck_assert_int_eq(sight(), WAYS[_i].add == wide_line ? STRATA_SIGHT_OUTSIDE_VIEW : STRATA_SIGHT_VISIBLE);
}
END_TEST

/* Half of the light is left, which is 188 in sRGB. */
START_TEST(fog_dims_it)
{
    begin(_i);
    const strata_lighting foggy = {.fog = {logf(2) / 5, .color = {0, 0, 1, 1}}};
    assert_gl_ok(strata_scene_set_lighting(gl_engine, stage, &foggy));
    assert_gl_ok(strata_director_update(gl_engine, 0));
    stage_draw();
    const Rgba seen = gl_fixture_pixel(32, 32);
    ck_assert_msg(abs(seen.r - 188) <= 1, "%d %d %d", seen.r, seen.g, seen.b);
}
END_TEST

/* An effect that reads depth has a multisampled picture drawn at twice the size. */
START_TEST(it_keeps_its_size_under_an_effect)
{
    begin(_i);
    strata_scene_add_effect(
        gl_engine, stage,
        &(strata_effect_desc){
            "red", .source = "vec4 effect(vec2 uv) { return vec4(scene_color(uv).r, scene_depth(uv) < 6.0, 0, 1); }"});
    assert_gl_ok(strata_director_update(gl_engine, 0));
    static Rgba pixels[SIDE * SIDE];
    assert_gl_ok(strata_capture_color(gl_engine, &(strata_capture_desc){.scene = stage}, &pixels->r, sizeof pixels));
    int red = 0, near = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        red += pixels[i].r > 127;
        near += pixels[i].g > 127;
    }
    ck_assert_int_eq(red, 32 * 32);
    ck_assert_int_eq(
        near, WAYS[_i].add == wide_point || WAYS[_i].add == hooked || WAYS[_i].add == added_particle ? 0 : 32 * 32);
}
END_TEST

START_TEST(a_format_of_bare_surfaces_names_it_as_a_loss)
{
    static File file;
    begin(_i);
    assert_gl_refused(
        strata_node_export(gl_engine, group,
                           &(strata_export_desc){.write = keep, .user = &file, .format = STRATA_MODEL_FORMAT_OBJ}),
        STRATA_ERROR_UNSUPPORTED, WAYS[_i].loss);
}
END_TEST

START_TEST(an_effect_is_saved_unless_it_is_transient)
{
    static File file;
    stage = stage_create();
    const strata_material effect = strata_scene_add_effect(
        gl_engine, stage, &(strata_effect_desc){"grey", .source = "vec4 effect(vec2 uv) { return vec4(0.5); }"});
    assert_gl_ok(strata_material_set_transient(gl_engine, effect, _i));
    assert_gl_ok(strata_scene_export(gl_engine, stage, &(strata_export_desc){.write = keep, .user = &file}));
    const strata_scene opened = strata_scene_create(gl_engine, NULL);
    strata_asset_import(gl_engine, opened,
                        &(strata_read_desc){.bytes = file.bytes, .size = file.size, .allow_shaders = true});
    size_t count;
    assert_gl_ok(strata_scene_list_effects(gl_engine, opened, NULL, 0, &count));
    ck_assert_uint_eq(count, !_i);
}
END_TEST

START_TEST(a_particle_outlasts_the_change_of_space_that_came_before_it)
{
    stage = stage_create();
    add(create_square(), STRATA_ALPHA_OPAQUE);
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &(strata_emitter_desc){0}));
    assert_columns(0, "with no particle");
    ck_assert_int_eq(sight(), STRATA_SIGHT_NO_MESH);
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &(strata_emitter_desc){.local = true}));
    assert_gl_ok(strata_node_emit(gl_engine, node, 1, NULL));
    assert_columns(32, "emitted");
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &(strata_emitter_desc){0}));
    assert_columns(0, "in the other space");
}
END_TEST

START_TEST(an_instance_of_scale_zero_is_not_bumped_into)
{
    stage = stage_create();
    add(create_square(), STRATA_ALPHA_OPAQUE);
    const strata_transform copies[] = {{.scale = {0, 0, 0}}, {.position = {0, 0, -3}}};
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, 2));
    assert_gl_ok(strata_node_update_instances(gl_engine, node, 0, 1, copies));
    strata_contact contact;
    assert_gl_ok(strata_sphere_sweep(gl_engine, &(strata_pick_desc){.scene = stage}, (strata_dvec3){0, 0, 2}, 0.5,
                                     (strata_dvec3){0, 0, -9}, &contact));
    ck_assert_uint_eq(contact.instance, 1);
    ck_assert_double_eq_tol(contact.distance, 4.5, 1e-9);
}
END_TEST

START_TEST(vertices_are_not_replaced_under_levels_of_detail)
{
    const float corners[6][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    geometry = strata_geometry_create(
        gl_engine, &(strata_geometry_desc){.vertices = corners,
                                           .vertex_size = sizeof *corners,
                                           .vertex_count = 3,
                                           .attributes = &(strata_attribute){"a_position", .components = 3},
                                           .attribute_count = 1});
    assert_gl_ok(strata_geometry_set_lods(gl_engine, geometry, &(strata_lod){9, (uint32_t[]){0, 1, 2}, 3}, 1));
    assert_gl_refused(strata_geometry_set_vertices(gl_engine, geometry, corners, 6), STRATA_ERROR_INVALID_STATE,
                      "strata_geometry_set_lods");
    assert_gl_ok(strata_geometry_set_lods(gl_engine, geometry, NULL, 0));
    assert_gl_ok(strata_geometry_set_vertices(gl_engine, geometry, corners, 6));
}
END_TEST

void meetings_tests(TCase *tests)
{
    const int ways = sizeof WAYS / sizeof *WAYS;
    gl_fixture_add(tests);
    tcase_add_loop_test(tests, a_section_cuts_it_in_colour_and_in_ids, 0, ways);
    tcase_add_loop_test(tests, layers_and_a_draw_range_hide_it_until_an_undo, 0, ways);
    tcase_add_loop_test(tests, it_outlasts_a_clone_a_save_and_a_lost_context, 0, ways);
    tcase_add_loop_test(tests, it_is_the_same_mirrored_and_far_from_the_origin, 0, ways);
    tcase_add_loop_test(tests, it_is_explained_by_what_is_drawn_and_not_by_its_vertices, 0, ways);
    tcase_add_loop_test(tests, fog_dims_it, 0, ways);
    tcase_add_loop_test(tests, it_keeps_its_size_under_an_effect, 0, WAYS_IN_PIXELS);
    tcase_add_loop_test(tests, a_format_of_bare_surfaces_names_it_as_a_loss, 0, ways);
    tcase_add_loop_test(tests, an_effect_is_saved_unless_it_is_transient, 0, 2);
    tcase_add_test(tests, a_particle_outlasts_the_change_of_space_that_came_before_it);
    tcase_add_test(tests, an_instance_of_scale_zero_is_not_bumped_into);
    tcase_add_test(tests, vertices_are_not_replaced_under_levels_of_detail);
}
