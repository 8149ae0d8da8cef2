#include <strata/canvas.h>

#include "api_layer/library/api_boundary.h"
#include "application_layer/canvas/canvas_app_service.h"

#include <math.h>
#include <string.h>

/* X11 counts a window's sides in 16 bits, and no device draws more. */
enum { DEFAULT_WIDTH = 800, DEFAULT_HEIGHT = 600, DEFAULT_SAMPLES = 4, LONGEST_SIDE = 32768, LARGEST_SCALE = 64 };

strata_status strata_canvas_set(strata_engine *engine, const strata_canvas_desc *desc)
{
    const strata_canvas_desc asked = desc ? *desc : (strata_canvas_desc){0};
    API_REQUIRE(engine, (uint32_t)asked.kind <= STRATA_CANVAS_HOST, "the kind must be a strata_canvas_kind");
    API_REQUIRE(engine, (uint32_t)asked.api <= STRATA_CANVAS_API_ES, "the api must be a strata_canvas_api");
    API_REQUIRE(engine, asked.width <= LONGEST_SIDE && asked.height <= LONGEST_SIDE,
                "a canvas's sides are at most 32768: capture larger pictures, which works in tiles");
    API_REQUIRE(engine, asked.scale >= 0 && asked.scale <= (float)LARGEST_SCALE, "the scale must be from 0 to 64");
    API_REQUIRE(engine, asked.kind != STRATA_CANVAS_HOST || asked.loader,
                "a host's canvas needs a loader, such as glfwGetProcAddress");
    const char *device = asked.device ? asked.device : "";
    API_REQUIRE(engine, !*device || asked.kind == STRATA_CANVAS_HEADLESS,
                "only a headless canvas takes a device: the system chooses a window's, and the host its own");
    API_REQUIRE(engine, strlen(device) < CANVAS_DEVICE_NAME_BYTES, "a device's name has at most 127 bytes");
    CanvasSettings settings = {.kind = (CanvasKind)(asked.kind + 1),
                               .width = asked.width ? asked.width : DEFAULT_WIDTH,
                               .height = asked.height ? asked.height : DEFAULT_HEIGHT,
                               .samples = asked.samples ? asked.samples : DEFAULT_SAMPLES,
                               .scale = asked.scale > 0 ? asked.scale : 1,
                               .vsync = !asked.no_vsync,
                               .fullscreen = asked.fullscreen,
                               .resizable = !asked.fixed_size,
                               .one_thread = asked.one_thread,
                               .loader = asked.loader,
                               .api = (CanvasApi)asked.api,
                               .gpu_offset = asked.gpu_offset};
    memcpy(settings.device, device, strlen(device));
    return API_RUN(engine, canvas_app_service_set(engine->store, &settings, asked.title ? asked.title : "Strata"));
}

strata_status strata_canvas_resize(strata_engine *engine, uint32_t width, uint32_t height)
{
    API_REQUIRE(engine, width > 0 && height > 0 && width <= LONGEST_SIDE && height <= LONGEST_SIDE,
                "a canvas's sides are from 1 to 32768");
    return API_RUN(engine, canvas_app_service_resize(engine->store, width, height));
}

strata_status strata_canvas_set_title(strata_engine *engine, const char *title)
{
    API_REQUIRE(engine, title, "the title must not be NULL");
    return API_RUN(engine, canvas_app_service_set_title(engine->store, title));
}

strata_status strata_canvas_set_fullscreen(strata_engine *engine, bool fullscreen)
{
    return API_RUN(engine, canvas_app_service_set_fullscreen(engine->store, fullscreen));
}

strata_status strata_canvas_set_should_close(strata_engine *engine, bool should_close)
{
    return API_RUN(engine, canvas_app_service_set_should_close(engine->store, should_close));
}

strata_status strata_canvas_get_info(strata_engine *engine, strata_canvas_info *info)
{
    API_REQUIRE(engine, info, "info must not be NULL");
    CanvasSummary canvas;
    const Result result = canvas_app_service_describe(engine->store, &canvas);
    if (result == RESULT_OK)
        *info = (strata_canvas_info){
            (strata_canvas_kind)(canvas.kind - 1),
            canvas.size.width,
            canvas.size.height,
            canvas.size.scale,
            canvas.samples,
            canvas.fullscreen,
            canvas.should_close,
            {(float)canvas.size.width / canvas.size.scale, (float)canvas.size.height / canvas.size.scale}};
    return api_finish(engine, result);
}

strata_status strata_canvas_get_device(strata_engine *engine, strata_device_info *device)
{
    API_REQUIRE(engine, device, "device must not be NULL");
    CanvasSummary canvas;
    const Result result = canvas_app_service_describe(engine->store, &canvas);
    if (result == RESULT_OK)
        *device = (strata_device_info){
            canvas.identity->renderer,   canvas.identity->version,     canvas.limits->texture_size,
            canvas.limits->target_size,  canvas.limits->samples,       (strata_canvas_api)canvas.identity->api,
            canvas.limits->half_targets, canvas.limits->float_targets, canvas.device};
    return api_finish(engine, result);
}

strata_status strata_canvas_list_devices(strata_engine *engine, strata_device *devices, size_t capacity, size_t *count)
{
    API_REQUIRE_LIST(engine, devices, capacity, count);
    CanvasDevice listed[CANVAS_DEVICE_LIMIT];
    const Result result = canvas_app_service_list_devices(engine->store, listed, count);
    for (size_t i = 0; result == RESULT_OK && i < *count && i < capacity; i++) {
        _Static_assert(sizeof devices->name == sizeof listed->name, "a name is copied whole");
        devices[i] = (strata_device){.number = listed[i].number, .software = listed[i].is_software};
        memcpy(devices[i].name, listed[i].name, sizeof listed->name);
    }
    return api_finish(engine, result);
}

strata_status strata_canvas_wait(strata_engine *engine, double timeout_seconds)
{
    API_REQUIRE(engine, timeout_seconds >= 0, "the timeout must be 0 or more, or INFINITY");
    return API_RUN(engine, canvas_app_service_wait(engine->store, timeout_seconds));
}

void strata_canvas_wake(strata_engine *engine)
{
    if (engine)
        canvas_app_service_wake(engine->store);
}

strata_status strata_canvas_read_pixels(strata_engine *engine, uint8_t *pixels, size_t capacity)
{
    API_REQUIRE(engine, pixels, "pixels must not be NULL");
    return API_RUN(engine, canvas_app_service_read(engine->store, pixels, capacity));
}

strata_status strata_canvas_save(strata_engine *engine, const char *path)
{
    API_REQUIRE(engine, path && *path, "the picture needs a path");
    return API_RUN(engine, canvas_app_service_save(engine->store, path));
}
