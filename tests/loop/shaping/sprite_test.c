/* Billboards, instances' own values, adding, and particles, as pixels. The stage is 64 pixels for 2 metres. */
#include "tests/support/gl_drawing.h"

static const strata_color WHITE = {1, 1, 1, 1};

static strata_node add_sprite(strata_scene stage, strata_alpha_mode mode)
{
    strata_material_desc material = stage_unlit(WHITE);
    material.alpha_mode = mode;
    return stage_add_built_in(stage, strata_geometry_create_sprite(gl_engine), &material);
}

static void assert_ink(int width, int height)
{
    stage_draw();
    const Ink ink = gl_fixture_ink();
    ck_assert_int_eq(ink.count, width * height);
    ck_assert_int_eq(ink.right - ink.left, width);
}

static strata_transform copy_at(double x, double z, float size)
{
    return (strata_transform){.position = {x, 0, z}, .scale = {size, size, size}};
}

START_TEST(a_billboard_keeps_its_scale_and_its_roll_and_no_other_turn)
{
    const strata_node node = add_sprite(stage_create(), STRATA_ALPHA_OPAQUE);
    assert_gl_ok(strata_node_set_scale(gl_engine, node, (strata_vec3){-1, 0.5F, 1}));
    assert_gl_ok(strata_node_set_rotation(gl_engine, node, strata_quat_from_euler(130, 40, 0)));
    assert_ink(32, 16);
    assert_gl_ok(strata_node_set_rotation(gl_engine, node, strata_quat_from_euler(90, 0, 90)));
    assert_ink(16, 32);
}
END_TEST

START_TEST(an_upright_billboard_is_foreshortened_from_above)
{
    const strata_scene stage = stage_create();
    const strata_geometry plane = strata_geometry_create_plane(gl_engine, NULL);
    const strata_material_desc white = stage_unlit(WHITE);
    stage_add_built_in(stage, plane, &white);
    /* From the side, and 60 degrees up. */
    const strata_node camera = strata_scene_add_camera(
        gl_engine, stage, &(strata_camera_desc){.eye = {1, 1.7320508, 0}, .orthographic_height = 2});
    assert_gl_ok(strata_camera_activate(gl_engine, camera));
    const strata_snapshot fixed = strata_snapshot_create(gl_engine, stage);
    assert_gl_ok(strata_geometry_set_facing(gl_engine, plane, STRATA_FACING_UPRIGHT));
    assert_ink(32, 16);
    assert_gl_ok(strata_geometry_set_facing(gl_engine, plane, STRATA_FACING_VIEW));
    assert_ink(32, 32);
    assert_gl_ok(strata_snapshot_restore(gl_engine, fixed));
    stage_draw();
    ck_assert_int_eq(gl_fixture_ink().count, 0);
}
END_TEST

START_TEST(a_billboard_is_not_culled_while_its_turned_shape_is_in_view)
{
    const strata_node node = add_sprite(stage_create(), STRATA_ALPHA_OPAQUE);
    stage_draw();
    assert_gl_ok(strata_node_set_rotation(gl_engine, node, strata_quat_from_euler(90, 0, 0)));
    assert_gl_ok(strata_node_set_position(gl_engine, node, (strata_dvec3){1.25, 0, 0}));
    assert_ink(8, 32);
}
END_TEST

START_TEST(each_instance_has_its_own_colour_and_frame_in_one_draw)
{
    const uint8_t texels[] = {255, 255, 255, 255, 0, 255, 255, 255};
    strata_material_desc material = stage_unlit(WHITE);
    material.textures[STRATA_TEXTURE_BASE_COLOR] = (strata_material_texture){
        strata_image_create(gl_engine, &(strata_image_desc){.width = 2, .height = 1, .rgba = texels}),
        .sampler.magnify = STRATA_FILTER_NEAREST};
    const strata_scene stage = stage_create();
    const strata_node node = stage_add_built_in(stage, strata_geometry_create_sprite(gl_engine), &material);
    strata_transform copies[100] = {copy_at(-0.5, 0, 0.5F), copy_at(0.5, 0, 0.5F)};
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, _i ? 100 : 2));
    assert_gl_ok(strata_node_update_instances(gl_engine, node, 0, _i ? 100 : 2, copies));
    stage_draw();
    const strata_snapshot plain = strata_snapshot_create(gl_engine, stage);
    const strata_rect frames[] = {strata_atlas_frame(2, 1, 0), strata_atlas_frame(2, 1, 3)};
    assert_gl_ok(strata_node_update_instance_frames(gl_engine, node, 0, 2, frames));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, node, 1, 1, &(strata_color){1, 1, 0, 1}));
    ck_assert_uint_eq(stage_draw().draw_calls, 1);
    assert_pixel(20, 32, 255, 255, 255);
    assert_pixel(44, 32, 0, 255, 0);

    assert_gl_ok(strata_node_update_instance_colors(gl_engine, node, 0, 1, &(strata_color){1, 0, 0, 1}));
    ck_assert_uint_eq(stage_draw().uploaded_bytes, sizeof(strata_instance_values));
    assert_pixel(20, 32, 255, 0, 0);
    assert_gl_ok(strata_snapshot_restore(gl_engine, plain));
    stage_draw();
    assert_pixel(20, 32, 0, 255, 255);
    assert_pixel(44, 32, 255, 255, 255);
}
END_TEST

START_TEST(blended_sprites_go_back_to_front_in_one_draw_and_added_ones_sum)
{
    const strata_node node = add_sprite(stage_create(), _i ? STRATA_ALPHA_ADD : STRATA_ALPHA_BLEND);
    const strata_transform copies[] = {copy_at(0, 0.2, 1), copy_at(0, -0.2, 1), copy_at(0, 0.4, 1)};
    const strata_color colors[] = {{1, 1, 0, 0.4F}, {0, 1, 1, 0.2F}, {1, 1, 1, 0}};
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, 3));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, node, 0, 3, colors));
    ck_assert_uint_eq(stage_draw().draw_calls, 1);
    const int behind = _i ? 51 : 31; /* 255 x 0.2, and that x 0.6 */
    assert_pixel_near(32, 32, 102, 102 + behind, behind, 1);
}
END_TEST

START_TEST(a_scale_of_zero_is_gone_and_no_instances_draw_none)
{
    const strata_node node = add_sprite(stage_create(), STRATA_ALPHA_OPAQUE);
    const strata_transform copies[] = {copy_at(-0.5, 0, 0.5F), copy_at(0.5, 0, 0)};
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, 2));
    assert_gl_ok(strata_node_update_instances(gl_engine, node, 1, 1, &copies[1]));
    assert_ink(16, 16);
    assert_gl_ok(strata_node_set_instances(gl_engine, node, NULL, 0));
    ck_assert_uint_eq(stage_draw().draw_calls, 0);
    assert_gl_ok(strata_node_remove_instances(gl_engine, node));
    assert_ink(32, 32);
    assert_gl_ok(strata_node_set_instances(gl_engine, node, &(strata_transform){.position = {0.25, 0, 0}}, 1));
    assert_ink(32, 32);
}
END_TEST

START_TEST(particles_stay_behind_their_node_unless_they_are_local)
{
    const strata_node node = add_sprite(stage_create(), STRATA_ALPHA_BLEND);
    const strata_emitter_desc emitter = {.burst_count = 1,
                                         .velocity = {0, 1, 0},
                                         .sizes = {0.5F, 0},
                                         .size_count = 2,
                                         .colors = {{0, 1, 0, 1}},
                                         .color_count = 1,
                                         .local = _i};
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &emitter));
    ck_assert_uint_eq(stage_draw().draw_calls, 0);
    assert_gl_ok(strata_director_update(gl_engine, 0.5));
    assert_gl_ok(strata_node_set_position(gl_engine, node, (strata_dvec3){0.5, 0, 0}));
    assert_ink(8, 8);
    assert_pixel(_i ? 48 : 32, 16, 0, 255, 0);
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, NULL));
    assert_ink(32, 32);
    ck_assert_uint_eq(gl_fixture_count(STRATA_OBJECT_BUFFER, "particles"), 0);
}
END_TEST

START_TEST(blended_particles_are_sorted_and_a_trail_stretches_them)
{
    const strata_node node = add_sprite(stage_create(), STRATA_ALPHA_BLEND);
    strata_emitter_desc emitter = {.colors = {{1, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}},
                                   .color_count = 4,
                                   .sizes = {0.25F},
                                   .size_count = 1};
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &emitter));
    assert_gl_ok(strata_node_emit(gl_engine, node, 1, &(strata_dvec3){0, 0, 0.3}));
    assert_gl_ok(strata_director_update(gl_engine, 0.8));
    assert_gl_ok(strata_node_emit(gl_engine, node, 1, &(strata_dvec3){0, 0, -0.3}));
    stage_draw();
    assert_pixel(32, 32, 0, 0, 255);

    emitter.velocity = (strata_vec3){3, 0, 4};
    emitter.stretch_seconds = 0.25F;
    emitter.burst_count = 1;
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &emitter));
    assert_gl_ok(strata_node_restart_emitter(gl_engine, node, 0));
    assert_ink(8 + 24, 8);
}
END_TEST

START_TEST(a_hundred_thousand_particles_are_one_draw_and_allocate_nothing)
{
    const strata_node node = add_sprite(stage_create(), STRATA_ALPHA_BLEND);
    const strata_emitter_desc emitter = {.rate = 100000, .radius = 0.5F, .sizes = {0.001F}, .size_count = 1};
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &emitter));
    for (int frame = 0; frame < 2; frame++) {
        assert_gl_ok(strata_node_set_position(gl_engine, node, (strata_dvec3){0.1 * frame, 0, 0}));
        assert_gl_ok(strata_director_update(gl_engine, 0.01));
        stage_draw();
    }
    const size_t requests = gl_allocations.requests;
    for (int frame = 0; frame < 2; frame++) {
        assert_gl_ok(strata_director_update(gl_engine, frame ? 0.02 : 1));
        const strata_frame_stats stats = stage_draw();
        ck_assert(stats.draw_calls == 1 && stats.triangles == 200000);
    }
    ck_assert_uint_eq(gl_allocations.requests, requests);
}
END_TEST

static bool picks(strata_scene stage, strata_node camera, float x, float y, strata_hit *hit)
{
    assert_gl_ok(strata_pick_seen(gl_engine, &(strata_pick_desc){.scene = stage}, camera, (strata_vec2){x, y},
                                  (strata_vec2){64, 64}, hit));
    return hit->node.id != 0;
}

/* From the side and above, where the unturned bars are edge on. */
START_TEST(a_pick_hits_a_billboard_just_where_it_is_drawn)
{
    const strata_scene stage = stage_create();
    const strata_geometry plane = strata_geometry_create_plane(gl_engine, NULL);
    const strata_material_desc white = stage_unlit(WHITE);
    const strata_node node = stage_add_built_in(stage, plane, &white);
    const strata_node camera = strata_scene_add_camera(gl_engine, stage, &(strata_camera_desc){.eye = {3, 2, 0}});
    strata_transform bars[40] = {{{0, 0, 0.3}, strata_quat_from_euler(0, 0, 25), {-1.7F, 0.4F, 1}}};
    assert_gl_ok(strata_node_set_instances(gl_engine, node, bars, _i ? 40 : 1));
    assert_gl_ok(strata_camera_activate(gl_engine, camera));
    strata_hit hit;
    ck_assert(!picks(stage, camera, 20, 32, &hit));
    assert_gl_ok(strata_geometry_set_facing(gl_engine, plane, _i ? STRATA_FACING_UPRIGHT : STRATA_FACING_VIEW));
    stage_draw();
    uint32_t width, height;
    int hits = 0, differing = 0;
    const Rgba *pixels = gl_fixture_pixels(&width, &height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            const bool is_hit = picks(stage, camera, (float)x + 0.5F, (float)y + 0.5F, &hit);
            hits += is_hit;
            differing += is_hit != (pixels[y * width + x].r > 0);
        }
    ck_assert_msg(hits > 100 && differing <= 2, "%d hits, and %d pixels differ", hits, differing);
}
END_TEST

/* A row of 512, a pixel apart, of which the camera sees 64. Each one's red is its number's last bit. */
START_TEST(instances_keep_their_colours_as_they_come_into_view_and_other_runs_go)
{
    enum { COUNT = 512 };
    static strata_transform copies[COUNT];
    static strata_color colors[COUNT];
    const strata_scene stage = stage_create();
    const strata_node passer = add_sprite(stage, STRATA_ALPHA_OPAQUE), row = add_sprite(stage, STRATA_ALPHA_OPAQUE);
    assert_gl_ok(strata_node_set_instances(gl_engine, passer,
                                           &(strata_transform){{-0.9, 0.5, 0}, .scale = {0.1F, 0.1F, 0.1F}}, 1));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, passer, 0, 1, &(strata_color){0, 0, 1, 1}));
    for (int i = 0; i < COUNT; i++) {
        copies[i] = (strata_transform){{(i + 0.5) / 32 - 1, 0, 0}, .scale = {1 / 32.0F, 0.1F, 0.1F}};
        colors[i] = (strata_color){(float)(i % 2), (float)(i % 3 == 0), 0, 1};
    }
    assert_gl_ok(strata_node_set_instances(gl_engine, row, copies, COUNT));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, row, 0, COUNT, colors));
    const strata_node camera =
        strata_scene_add_camera(gl_engine, stage, &(strata_camera_desc){.eye = {0, 0, 1}, .orthographic_height = 2});
    assert_gl_ok(strata_camera_activate(gl_engine, camera));
    const int shifts[] = {0, 1, 5, 12, 19, 30, 23, 9, 0};
    for (size_t step = 0; step < sizeof shifts / sizeof *shifts; step++) {
        assert_gl_ok(strata_node_set_position(gl_engine, camera, (strata_dvec3){shifts[step] / 32.0, 0, 1}));
        stage_draw();
        uint32_t width, height;
        const Rgba *middle = gl_fixture_pixels(&width, &height) + 32 * 64;
        for (int x = 0, i = shifts[step]; x < 64; x++, i++)
            if (middle[x].r != 255 * (i % 2) || middle[x].g != 255 * (i % 3 == 0) || middle[x].b)
                ck_abort_msg("in step %zu, instance %d has another's colour", step, i);
    }
    assert_pixel(3, 16, 0, 0, 255);
}
END_TEST

START_TEST(a_hook_reads_an_instance_s_data_or_a_particle_s_life)
{
    assert_gl_ok(strata_shader_add_hooks(
        gl_engine, "aged", "void surface(inout Surface s) { s.base_color.g = float(s.instance_data.x == 0.25); }"));
    strata_material_desc material = stage_unlit((strata_color){1, 0, 0, 1});
    material.hooks = "aged";
    const strata_node node = stage_add_built_in(stage_create(), strata_geometry_create_sprite(gl_engine), &material);
    assert_gl_ok(
        _i ? strata_node_set_emitter(gl_engine, node, &(strata_emitter_desc){.burst_count = 1, .lifetime_seconds = 2})
           : strata_node_update_instance_data(gl_engine, node, 0, 1, (float[]){0.25F, 0, 0, 0}));
    assert_gl_ok(strata_director_update(gl_engine, 0.5));
    assert_ink(32, 32);
    assert_pixel(32, 32, 255, 255, 0);
}
END_TEST

START_TEST(added_light_shows_in_a_clear_picture_and_its_particles_have_their_node_s_id)
{
    static Rgba colors[64 * 64];
    static uint32_t ids[64 * 64];
    const strata_scene stage = stage_create();
    const strata_node node = add_sprite(stage, STRATA_ALPHA_ADD);
    const strata_emitter_desc emitter = {.burst_count = 2, .colors = {{1, 0, 0, 0.2F}}, .color_count = 1};
    assert_gl_ok(strata_node_set_emitter(gl_engine, node, &emitter));
    assert_gl_ok(strata_director_update(gl_engine, 0));
    assert_gl_ok(strata_graphics_set_clear_color(gl_engine, (strata_color){0}));
    const strata_capture_desc desc = {stage, .samples = 1};
    assert_gl_ok(strata_capture_color(gl_engine, &desc, &colors->r, sizeof colors));
    ck_assert(colors[32 * 64 + 32].r == 255 && colors[32 * 64 + 32].a == 102 && colors[0].a == 0);
    strata_capture_id row;
    size_t count;
    assert_gl_ok(strata_capture_ids(gl_engine, &desc, ids, 64 * 64));
    assert_gl_ok(strata_capture_list_ids(gl_engine, stage, &row, 1, &count));
    ck_assert(ids[32 * 64 + 32] == row.id && ids[0] == 0);
}
END_TEST

START_TEST(values_past_the_last_instance_are_refused_and_go_with_their_instances)
{
    const strata_node node = add_sprite(stage_create(), STRATA_ALPHA_OPAQUE);
    const strata_transform copies[] = {copy_at(0, 0, 0), copy_at(0, 0, 1)};
    const strata_color reds[] = {{1, 0, 0, 1}, {1, 0, 0, 1}};
    assert_gl_refused(strata_node_update_instance_colors(gl_engine, node, 0, 2, reds), STRATA_ERROR_INVALID_ARGUMENT,
                      "strata_node_set_instances first");
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, 2));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, node, 0, 2, reds));
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, 1));
    assert_gl_ok(strata_node_update_instances(gl_engine, node, 0, 1, copies));
    strata_explanation why;
    assert_gl_ok(strata_explain_node(gl_engine, node, NULL, &why));
    ck_assert_int_eq(why.sight, STRATA_SIGHT_ZERO_SCALE);
    assert_gl_ok(strata_node_set_instances(gl_engine, node, copies, 2));
    strata_instance_values values[2];
    size_t count;
    assert_gl_ok(strata_node_list_instance_values(gl_engine, node, values, 2, &count));
    ck_assert(count == 2 && values[0].color.g == 0 && values[1].color.g == 1 && values[1].frame.width == 1);
}
END_TEST

static strata_status update_and_draw(void)
{
    const strata_status status = strata_director_update(gl_engine, 0);
    return status ? status : strata_director_draw(gl_engine);
}

START_TEST(a_frame_that_runs_out_of_memory_is_drawn_whole_the_next_time)
{
    const strata_scene stage = stage_create();
    const strata_node smoke = add_sprite(stage, STRATA_ALPHA_BLEND), flag = add_sprite(stage, STRATA_ALPHA_OPAQUE);
    assert_gl_ok(strata_node_set_emitter(gl_engine, smoke, &(strata_emitter_desc){.burst_count = 1}));
    assert_gl_ok(strata_node_set_position(gl_engine, flag, (strata_dvec3){1, 0, 0}));
    assert_gl_ok(strata_node_update_instance_colors(gl_engine, flag, 0, 1, &(strata_color){1, 0, 0, 1}));
    gl_fixture_sweep(update_and_draw);
    assert_pixel(32, 32, 255, 255, 255);
    assert_pixel(60, 32, 255, 0, 0);
}
END_TEST

void sprite_tests(TCase *tests)
{
    gl_fixture_add(tests);
    tcase_add_test(tests, a_billboard_keeps_its_scale_and_its_roll_and_no_other_turn);
    tcase_add_test(tests, an_upright_billboard_is_foreshortened_from_above);
    tcase_add_test(tests, a_billboard_is_not_culled_while_its_turned_shape_is_in_view);
    tcase_add_loop_test(tests, each_instance_has_its_own_colour_and_frame_in_one_draw, 0, 2);
    tcase_add_loop_test(tests, blended_sprites_go_back_to_front_in_one_draw_and_added_ones_sum, 0, 2);
    tcase_add_test(tests, a_scale_of_zero_is_gone_and_no_instances_draw_none);
    tcase_add_loop_test(tests, particles_stay_behind_their_node_unless_they_are_local, 0, 2);
    tcase_add_test(tests, blended_particles_are_sorted_and_a_trail_stretches_them);
    tcase_add_test(tests, a_hundred_thousand_particles_are_one_draw_and_allocate_nothing);
    tcase_add_loop_test(tests, a_pick_hits_a_billboard_just_where_it_is_drawn, 0, 2);
    tcase_add_test(tests, instances_keep_their_colours_as_they_come_into_view_and_other_runs_go);
    tcase_add_loop_test(tests, a_hook_reads_an_instance_s_data_or_a_particle_s_life, 0, 2);
    tcase_add_test(tests, added_light_shows_in_a_clear_picture_and_its_particles_have_their_node_s_id);
    tcase_add_test(tests, values_past_the_last_instance_are_refused_and_go_with_their_instances);
    tcase_add_test(tests, a_frame_that_runs_out_of_memory_is_drawn_whole_the_next_time);
}
