/* Every allocation fails in turn, and a file is cut at every byte. The fixtures fail a test that leaks. */
#include "tests/support/gl_drawing.h"
#include "tests/support/model_fixture.h"
#include "tests/support/scene_digest.h"

#include <stdio.h>

static SavedModel saved;
static strata_node root;
static strata_snapshot snapshot;
static uint64_t digest;

static strata_status import(void)
{
    strata_asset_import(engine, scene, &(strata_read_desc){EVERYTHING_GLB, .thread_count = 1});
    return strata_engine_status(engine);
}

static strata_status copy(void)
{
    strata_node_clone(engine, root, strata_node_find(engine, root, "Knee"));
    return strata_engine_status(engine);
}

static strata_status add(void)
{
    strata_scene_add_camera(engine, scene, &(strata_camera_desc){"new", .parent = root});
    return strata_engine_status(engine);
}

static strata_status destroy(void)
{
    return strata_node_destroy(engine, strata_node_find(engine, root, "Cloth"));
}
static strata_status reparent(void)
{
    return strata_node_set_parent(engine, strata_node_find(engine, root, "Knee"),
                                  strata_node_find(engine, root, "Copies"), STRATA_KEEP_WORLD);
}
static strata_status rename_node(void)
{
    return strata_node_set_name(engine, root, "Hip");
}
static strata_status switch_variant(void)
{
    return strata_node_set_variant(engine, root, "Flat");
}
static strata_status label(void)
{
    return strata_node_set_label(engine, root, &(strata_label_desc){.text = "label"});
}
static strata_status checkpoint(void)
{
    return strata_history_checkpoint(engine, scene);
}
static strata_status pick(void)
{
    return strata_pick_prepare(engine, &(strata_pick_desc){.scene = scene});
}

static strata_status reshape(void)
{
    strata_mesh_part part;
    assert_ok(strata_node_get_mesh(engine, strata_node_find(engine, root, "Cloth"), &part, 1, &(size_t){0}));
    return strata_geometry_update_attribute(engine, part.geometry, "a_position", 0, 1, (float[]){-5, 0, 0});
}

static strata_status export(void)
{
    const strata_export_desc desc = saving_to(&saved, STRATA_MODEL_FORMAT_GLTF);
    return strata_scene_export(engine, scene, &desc);
}

static strata_status (*const ATTEMPTS[])(void) = {import,         copy,  add,        destroy, reparent, rename_node,
                                                  switch_variant, label, checkpoint, pick,    reshape,  export};

static void check_unchanged(void)
{
    ck_assert(scene_digest(engine, scene) == digest && saved.size == 0);
}

/* The snapshot shares every page, so that each edit must allocate. */
START_TEST(running_out_of_memory_at_any_point_changes_nothing)
{
    root = strata_asset_import(engine, scene, &(strata_read_desc){.path = EVERYTHING_GLTF});
    snapshot = strata_snapshot_create(engine, scene);
    digest = scene_digest(engine, scene);
    engine_fixture_sweep(ATTEMPTS[_i], check_unchanged);
    scene_digest(engine, scene);
    assert_ok(strata_snapshot_restore(engine, snapshot));
    ck_assert_uint_eq(scene_digest(engine, scene), digest);
}
END_TEST

START_TEST(a_glb_cut_at_any_byte_is_refused_whether_or_not_its_header_knows)
{
    FILE *file = fopen(EVERYTHING_GLB, "rb");
    const size_t size = fread(saved.bytes, 1, sizeof saved.bytes, file);
    ck_assert(fclose(file) == 0 && size > 1000);
    for (uint32_t cut = 1; cut < size; cut++) {
        /* Of the exact size, so that a sanitizer sees a read past the end. */
        char *bytes = memcpy(malloc(cut), saved.bytes, cut);
        if (_i && cut >= 12)
            memcpy(bytes + 8, &cut, sizeof cut);
        const strata_node made = strata_asset_import(engine, scene, &(strata_read_desc){.bytes = bytes, .size = cut});
        free(bytes);
        if (made.id != STRATA_INVALID_ID || !*strata_engine_last_error(engine))
            ck_abort_msg("%u bytes were read as a model", cut);
    }
    ck_assert_uint_eq(scene_digest(engine, scene), 0);
}
END_TEST

static strata_status frame(void)
{
    strata_status status = strata_overlay_add_text(gl_engine, "text", 0, 0, NULL);
    status = status ? status : strata_debug_draw_wireframe(gl_engine, root, NULL);
    status = status ? status : strata_director_update(gl_engine, 0);
    status = status ? status : strata_director_draw(gl_engine);
    strata_overlay_clear(gl_engine);
    return status;
}

START_TEST(a_frame_that_runs_out_of_memory_at_any_point_spoils_no_later_one)
{
    static Rgba pictures[2][GL_FIXTURE_SIZE * GL_FIXTURE_SIZE];
    for (int starved = 0; starved < 2; starved++) {
        gl_fixture_begin(&(strata_canvas_desc){STRATA_CANVAS_HEADLESS, GL_FIXTURE_SIZE, GL_FIXTURE_SIZE, .samples = 1});
        root = strata_asset_import(gl_engine, strata_scene_create(gl_engine, NULL),
                                   &(strata_read_desc){.path = EVERYTHING_GLTF});
        assert_gl_ok(strata_animation_play(gl_engine, root, &(strata_play_desc){.start_seconds = 0.1}));
        assert_gl_ok(strata_graphics_set_outline(gl_engine, &(strata_outline_desc){&root, .node_count = 1}));
        starved ? gl_fixture_sweep(frame) : assert_gl_ok(frame());
        ck_assert_int_gt(gl_fixture_ink().count, 300);
        assert_gl_ok(strata_canvas_read_pixels(gl_engine, &pictures[starved]->r, sizeof *pictures));
        gl_fixture_end();
    }
    assert_same_bytes(pictures[0], pictures[1], sizeof *pictures);
}
END_TEST

void sweep_tests(TCase *tests)
{
    engine_fixture_add(tests);
    tcase_add_loop_test(tests, running_out_of_memory_at_any_point_changes_nothing, 0, COUNT_OF(ATTEMPTS));
    tcase_add_loop_test(tests, a_glb_cut_at_any_byte_is_refused_whether_or_not_its_header_knows, 0, 2);
    tcase_add_test(tests, a_frame_that_runs_out_of_memory_at_any_point_spoils_no_later_one);
}
