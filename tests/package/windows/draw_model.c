/* A user's program, which test_zip.py builds against the zip: it draws a model. Usage: draw_model MODEL OUT.png */
#include <strata/strata.h>

int main(int count, char **arguments)
{
    enum { SIDE = 128 };
    static uint8_t rgba[SIDE * SIDE * 4];
    if (count != 3)
        return 2;
    strata_engine *engine = strata_engine_create(&(strata_engine_desc){.log = strata_log_to_stderr});
    strata_canvas_set(engine, &(strata_canvas_desc){.kind = STRATA_CANVAS_HEADLESS, .width = SIDE, .height = SIDE});
    const strata_scene scene = strata_scene_create(engine, "main");
    strata_asset_import(engine, scene, &(strata_read_desc){.path = arguments[1]});
    strata_scene_add_camera(engine, scene, &(strata_camera_desc){.eye = {1, 1, 3}});
    strata_capture_color(engine, &(strata_capture_desc){.scene = scene}, rgba, sizeof rgba);
    const bool drawn = strata_engine_status(engine) == STRATA_OK &&
                       strata_pixels_save(&(strata_pixels){.width = SIDE, .height = SIDE, .data = rgba},
                                          &(strata_save_desc){.path = arguments[2]}) == STRATA_OK;
    strata_engine_destroy(engine);
    return !drawn;
}
