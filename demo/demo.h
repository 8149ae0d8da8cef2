/* What the demos share: they run in a window, or with `-o OUT.png` draw a picture with no display. */
#pragma once

#include <strata/strata.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    strata_engine *engine;
    const char *picture; /* where to save it; NULL in a window */
} Demo;

/* An engine that prints its errors, with a canvas. */
static inline Demo demo_open(int argc, char **argv, const char *title)
{
    if (argc != 1 && (argc != 3 || strcmp(argv[1], "-o") != 0)) {
        fprintf(stderr, "Usage: %s [-o OUT.png]\n", argv[0]);
        exit(2);
    }
    const Demo demo = {strata_engine_create(&(strata_engine_desc){.log = strata_log_to_stderr}),
                       argc == 3 ? argv[2] : NULL};
    const strata_canvas_kind kind = demo.picture ? STRATA_CANVAS_HEADLESS : STRATA_CANVAS_WINDOW;
    if (strata_canvas_set(demo.engine,
                          &(strata_canvas_desc){.kind = kind, .width = 640, .height = 400, .title = title})) {
        strata_engine_destroy(demo.engine);
        exit(1);
    }
    return demo;
}

/* A plastic of one linear colour. */
static inline strata_material demo_paint(strata_engine *engine, float red, float green, float blue)
{
    strata_material_desc paint = strata_material_default();
    paint.base_color = (strata_color){red, green, blue, 1};
    return strata_material_create(engine, &paint);
}

static inline strata_node demo_add_floor(strata_engine *engine, strata_scene scene)
{
    const strata_geometry floor =
        strata_geometry_create_ground(engine, &(strata_ground_desc){.width = 16, .depth = 16});
    return strata_scene_add_mesh(
        engine, scene,
        &(strata_mesh_desc){.name = "floor", .geometry = floor, .material = demo_paint(engine, 0.3F, 0.3F, 0.3F)});
}

/* Loops until the window is closed, or draws what the first second leads to. Then ends the engine, and gives main's
 * result. `on_frame` may be NULL. */
static inline int demo_run(Demo demo, strata_frame_callback on_frame, void *user)
{
    strata_director_desc loop = {.on_frame = on_frame, .user = user};
    if (demo.picture && on_frame) {
        loop.frame_count = 5;
        loop.step_seconds = 0.25;
    }
    if (strata_engine_status(demo.engine) == STRATA_OK && strata_director_start(demo.engine, &loop) == STRATA_OK &&
        demo.picture)
        strata_canvas_save(demo.engine, demo.picture);
    const int status = strata_engine_status(demo.engine) == STRATA_OK ? 0 : 1;
    strata_engine_destroy(demo.engine);
    return status;
}
