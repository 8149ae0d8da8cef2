/* A host with a GL loader of its own, and a function named like one inside Strata. Neither may meet Strata's. */
#include <EGL/egl.h>
#include <glad/gl.h>
#include <stdlib.h>
#include <strata/strata.h>

void file_write(void);

void file_write(void)
{
    abort();
}

int main(void)
{
    GladGLContext gl;
    strata_engine *engine = strata_engine_create(&(strata_engine_desc){.log = strata_log_to_stderr});
    strata_canvas_set(engine, &(strata_canvas_desc){.kind = STRATA_CANVAS_HEADLESS, .width = 8, .height = 8});
    strata_director_draw(engine);
    strata_canvas_save(engine, "host.png");
    bool strata_works = strata_engine_status(engine) == STRATA_OK;
    strata_engine_destroy(engine);

    /* The host has no context, so its own loader must run and find none. */
    bool loader_is_the_hosts = gladLoadGLContext(&gl, eglGetProcAddress) == 0;
    return strata_works && loader_is_the_hosts ? EXIT_SUCCESS : EXIT_FAILURE;
}
