#include "tests/support/gl_drawing.h"

#include <stdio.h>

/* Mesa's null driver checks every call and draws nothing, which is quick. It leaks, though, so a sanitizer gets fewer
 * frames of the real one. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif
#ifdef SANITIZED
enum { FRAMES = 3000 };
#else
enum { FRAMES = 100000 };
#endif
enum { SETTLED = 2000, ALIVE = 4 };

static strata_node add_newcomer(strata_scene stage, int frame)
{
    char name[16];
    (void)snprintf(name, sizeof name, "node %06d", frame);
    strata_material_desc look = stage_unlit((strata_color){1, 1, 1, 1});
    const strata_image image = look.textures[STRATA_TEXTURE_BASE_COLOR].image =
        strata_image_create(gl_engine, &(strata_image_desc){.width = 1, .height = 1});
    const strata_geometry geometry = strata_geometry_create_triangle(gl_engine);
    const strata_node node = stage_add_built_in(stage, geometry, &look);
    assert_gl_ok(strata_node_set_name(gl_engine, node, name));
    assert_gl_ok(strata_geometry_release(gl_engine, geometry));
    assert_gl_ok(strata_image_release(gl_engine, image));
    return node;
}

static size_t count_gl_objects(void)
{
    size_t count;
    assert_gl_ok(strata_gl_list_objects(gl_engine, NULL, 0, &count));
    return count;
}

START_TEST(a_hundred_thousand_frames_of_coming_and_going_keep_memory_and_gl_objects_flat)
{
#ifndef SANITIZED
    setenv("GALLIUM_NOOP", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1); /* Over softpipe the null driver crashes as it starts. */
#endif
    gl_fixture_begin(&(strata_canvas_desc){STRATA_CANVAS_HEADLESS, 1, 1, .samples = 1});
    const strata_scene stage = stage_create();
    assert_gl_ok(strata_history_set_limit(gl_engine, stage, 2));
    strata_node nodes[ALIVE] = {0};
    size_t bytes = 0, objects = 0;
    for (int frame = 0; frame <= FRAMES; frame++) {
        if (frame >= ALIVE)
            assert_gl_ok(strata_node_destroy(gl_engine, nodes[frame % ALIVE]));
        nodes[frame % ALIVE] = add_newcomer(stage, frame);
        if (frame % 10 == 0) {
            assert_gl_ok(strata_history_checkpoint(gl_engine, stage));
            assert_gl_ok(strata_pick_prepare(gl_engine, &(strata_pick_desc){.scene = stage}));
        }
        assert_gl_ok(strata_director_update(gl_engine, 0.01));
        stage_draw();
        bytes = frame == SETTLED ? gl_allocations.live_bytes : bytes;
        objects = frame == SETTLED ? count_gl_objects() : objects;
    }
    ck_assert_uint_le(gl_allocations.live_bytes, bytes + 4096);
    ck_assert_uint_eq(count_gl_objects(), objects);
    gl_fixture_end();
}
END_TEST

void endurance_tests(TCase *tests)
{
    tcase_add_test(tests, a_hundred_thousand_frames_of_coming_and_going_keep_memory_and_gl_objects_flat);
}
