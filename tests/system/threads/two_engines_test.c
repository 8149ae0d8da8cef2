/* Engines share nothing. Under TSan, this is where a hidden global would show. */
#include <strata/strata.h>

#include <check.h>
#include <math.h>
#include <pthread.h>

enum { RAY_COUNT = 5000, SIDE = 16 };

typedef struct {
    const strata_document *shared;
    bool draws;
    strata_status status;
    size_t hits, exported_bytes;
    uint8_t pixels[SIDE][SIDE][4];
} Job;

static bool count_bytes(const void *bytes, size_t size, void *user)
{
    (void)bytes;
    ((Job *)user)->exported_bytes = size;
    return true;
}

static void cast_rays(strata_engine *engine, strata_scene scene, Job *job)
{
    static _Thread_local strata_ray rays[RAY_COUNT];
    static _Thread_local double distances[RAY_COUNT];
    for (int i = 0; i < RAY_COUNT; i++)
        rays[i] = (strata_ray){{10 + (i % 2 ? 0.4 : 3) * i / RAY_COUNT + (i % 2 ? 0 : 1), 0, 5}, {0, 0, -1}};
    strata_pick_many(engine, &(strata_pick_desc){.scene = scene}, rays, RAY_COUNT, distances, NULL);
    for (int i = 0; i < RAY_COUNT; i++)
        job->hits += isfinite(distances[i]) ? 1 : 0;
}

static void *work(void *argument)
{
    Job *job = argument;
    strata_engine *engine = strata_engine_create(&(strata_engine_desc){.thread_count = 3});
    const strata_scene scene = strata_scene_create(engine, "job");
    const strata_node robot = strata_asset_place(engine, strata_asset_create(engine, job->shared), scene, NULL);
    strata_animation_play(engine, robot, NULL);
    const strata_geometry ball = strata_geometry_create_sphere(engine, &(strata_sphere_desc){.segments = 200});
    strata_scene_add_mesh(engine, scene, &(strata_mesh_desc){.geometry = ball, .position = {10, 0, 0}});
    strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {0, 1.2, 1}, .target = {0, 1.2, 0}});
    for (int i = 0; i < 20; i++) {
        strata_history_checkpoint(engine, scene);
        strata_node_clone(engine, robot, (strata_node){0});
        strata_director_update(engine, 0.01);
        strata_history_undo(engine, scene);
    }
    cast_rays(engine, scene, job);
    strata_node_export(engine, robot, &(strata_export_desc){.write = count_bytes, .user = job});
    if (job->draws) {
        strata_canvas_set(engine, &(strata_canvas_desc){.kind = STRATA_CANVAS_HEADLESS, .width = SIDE, .height = SIDE});
        strata_director_draw(engine);
        strata_canvas_read_pixels(engine, &job->pixels[0][0][0], sizeof job->pixels);
    }
    job->status = strata_engine_status(engine);
    strata_engine_destroy(engine);
    return NULL;
}

START_TEST(two_engines_on_two_threads_share_a_document_and_agree)
{
    strata_document *document = strata_document_read(&(strata_read_desc){.path = SOURCE_FOLDER "/demo/robot.gltf"});
    Job jobs[2] = {{document, .draws = _i}, {document, .draws = _i}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(jobs[i].status, STRATA_OK);
        ck_assert_uint_eq(jobs[i].hits, RAY_COUNT / 2);
        ck_assert_uint_gt(jobs[i].exported_bytes, 0);
    }
    ck_assert_uint_eq(jobs[0].exported_bytes, jobs[1].exported_bytes);
    ck_assert_mem_eq(jobs[0].pixels, jobs[1].pixels, sizeof jobs[0].pixels);
    ck_assert_int_eq(jobs[0].pixels[SIDE / 2][SIDE / 2][0] > 0, _i);
    strata_document_destroy(document);
}
END_TEST

void two_engines_tests(TCase *tests)
{
    tcase_add_loop_test(tests, two_engines_on_two_threads_share_a_document_and_agree, 0, 2);
}
