/* An exhibit's lighting, by the names of the element's attributes. Each setting crosses as one number. */
#include "api_layer/web/viewer/exhibit.h"

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

/* A SCALE is a number whose zero would mean 1 to the engine. A HEIGHT fixes the ground, and is NaN until it has. */
typedef enum { SWITCH, INVERTED_SWITCH, WHOLE, NUMBER, SCALE, HEIGHT } Kind;

typedef struct {
    const char *name;
    size_t offset;
    Kind kind;
} Setting;

static const Setting SETTINGS[] = {
    {"ambient-occlusion", offsetof(strata_lighting, ambient_occlusion), SWITCH},
    {"auto-exposure", offsetof(strata_lighting, auto_exposure), SWITCH},
    {"background", offsetof(strata_lighting, background), SWITCH},
    {"background-blur", offsetof(strata_lighting, background_blur), NUMBER},
    {"bloom", offsetof(strata_lighting, bloom), NUMBER},
    {"environment-intensity", offsetof(strata_lighting, intensity), SCALE},
    {"environment-rotation", offsetof(strata_lighting, rotation_degrees), NUMBER},
    {"exposure", offsetof(strata_lighting, exposure), SCALE},
    {"ground", offsetof(strata_lighting, ground), SWITCH},
    {"ground-height", offsetof(strata_lighting, ground_height), HEIGHT},
    {"ambient-occlusion-radius", offsetof(strata_lighting, ambient_occlusion_radius), NUMBER},
    {"refine", offsetof(strata_lighting, refine_frames), WHOLE},
    {"shadows", offsetof(strata_lighting, no_shadows), INVERTED_SWITCH},
    {"studio", offsetof(strata_lighting, studio), WHOLE},
    {"tone-map", offsetof(strata_lighting, tone_map), WHOLE},
};
static const Setting *const END = SETTINGS + sizeof SETTINGS / sizeof *SETTINGS;

static const Setting *find(const char *name)
{
    const Setting *setting = SETTINGS;
    while (setting < END && strcmp(setting->name, name) != 0)
        setting++;
    return setting < END ? setting : NULL;
}

/* Goes back to the model's own lighting. Like each choice that follows, it shows after lighting_apply. */
EMSCRIPTEN_KEEPALIVE void lighting_reset(Exhibit *exhibit)
{
    exhibit->lighting = exhibit->own_lighting;
    if (exhibit->panorama.id)
        exhibit->lighting.environment = exhibit->panorama;
}

/* The page has checked the value's range. */
EMSCRIPTEN_KEEPALIVE void lighting_choose(Exhibit *exhibit, const char *name, double value)
{
    const Setting *setting = find(name);
    if (!setting)
        return;
    void *field = (char *)&exhibit->lighting + setting->offset;
    switch (setting->kind) {
    case SWITCH:
    case INVERTED_SWITCH:
        *(bool *)field = (value != 0) == (setting->kind == SWITCH);
        break;
    case WHOLE:
        *(uint32_t *)field = (uint32_t)value;
        break;
    case NUMBER:
    case SCALE:
        *(float *)field = setting->kind == SCALE ? fmaxf((float)value, FLT_MIN) : (float)value;
        break;
    case HEIGHT:
        *(double *)field = value;
        exhibit->lighting.ground_is_fixed = true;
    }
}

EMSCRIPTEN_KEEPALIVE double lighting_read(const Exhibit *exhibit, const char *name)
{
    const Setting *setting = find(name);
    if (!setting)
        return NAN;
    const void *field = (const char *)&exhibit->lighting + setting->offset;
    if (setting->kind == SWITCH || setting->kind == INVERTED_SWITCH)
        return *(const bool *)field == (setting->kind == SWITCH);
    if (setting->kind == HEIGHT)
        return exhibit->lighting.ground_is_fixed ? *(const double *)field : NAN;
    return setting->kind == WHOLE ? (double)*(const uint32_t *)field : *(const float *)field;
}

EMSCRIPTEN_KEEPALIVE void lighting_apply(Exhibit *exhibit)
{
    strata_scene_set_lighting(exhibit->engine, exhibit->scene, &exhibit->lighting);
}

/* Reads a Radiance file for the next lighting_reset, or with NULL gives up the one it has. */
EMSCRIPTEN_KEEPALIVE bool lighting_set_panorama(Exhibit *exhibit, const char *path)
{
    strata_engine_clear_status(exhibit->engine);
    if (exhibit->panorama.id)
        strata_environment_release(exhibit->engine, exhibit->panorama);
    exhibit->panorama = (strata_environment){0};
    if (!path)
        return true;
    const strata_environment read =
        strata_environment_create(exhibit->engine, &(strata_environment_desc){.path = path});
    if (strata_engine_status(exhibit->engine) != STRATA_OK)
        return false;
    exhibit->panorama = read;
    return true;
}

/* How many more frames would refine the picture that was drawn last. */
EMSCRIPTEN_KEEPALIVE double lighting_frames_left(const Exhibit *exhibit)
{
    strata_frame_stats stats = {0};
    strata_graphics_get_stats(exhibit->engine, &stats);
    return (double)stats.refine_frames_left;
}
