#include <strata/environment.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/scene/environment_app_service.h"

#include <float.h>
#include <math.h>

_Static_assert((int)STRATA_MAX_REFINE_FRAMES == (int)REFINE_FRAME_LIMIT, "one limit");

strata_environment strata_environment_create(strata_engine *engine, const strata_environment_desc *desc)
{
    if (!API_ACCEPTS(engine, desc && !!desc->path + !!desc->bytes + !!desc->pixels == 1,
                     "give exactly one of path, bytes and pixels") ||
        !API_ACCEPTS(engine, !desc->pixels || (desc->width && desc->height), "pixels need a width and a height"))
        return (strata_environment){STRATA_INVALID_ID};
    const EnvironmentSource source = {.name = desc->name,
                                      .path = desc->path,
                                      .bytes = desc->bytes,
                                      .size = desc->size,
                                      .pixels = {.width = desc->width, .height = desc->height, .rgb = desc->pixels},
                                      .max_pixels = desc->max_pixels ? desc->max_pixels : PANORAMA_DEFAULT_MAX_PIXELS};
    Id made = {0};
    return (strata_environment){
        API_CREATE(engine, made, environment_app_service_create(engine->store, &source, &made))};
}

strata_status strata_environment_release(strata_engine *engine, strata_environment environment)
{
    return API_RUN(engine, environment_app_service_release(engine->store, API_ID(environment)));
}

static bool is_within(strata_color c, float most)
{
    return color_is_finite(color_from_api(c)) && MIN(MIN(c.r, c.g), MIN(c.b, c.a)) >= 0 &&
           MAX(MAX(c.r, c.g), MAX(c.b, c.a)) <= most;
}

static Sky sky_from_api(const strata_sky *sky)
{
    return (Sky){
        (SkyKind)sky->kind,           vec3_from_api(sky->sun_direction), sky->haze,  color_from_api(sky->zenith),
        color_from_api(sky->horizon), color_from_api(sky->ground),       sky->hidden};
}

static strata_sky sky_to_api(const Sky *sky)
{
    return (strata_sky){
        (strata_sky_kind)sky->kind, vec3_to_api(sky->sun_direction), sky->haze,  color_to_api(sky->zenith),
        color_to_api(sky->horizon), color_to_api(sky->ground),       sky->hidden};
}

static Fog fog_from_api(const strata_fog *fog)
{
    return (Fog){fog->density, fog->start_metres, fog->falloff_metres, color_from_api(fog->color), fog->height_metres};
}

static strata_fog fog_to_api(const Fog *fog)
{
    return (strata_fog){fog->density, color_to_api(fog->color), fog->start_metres, fog->falloff_metres,
                        fog->height_metres};
}

strata_status strata_scene_set_lighting(strata_engine *engine, strata_scene scene, const strata_lighting *lighting)
{
    const strata_lighting asked = lighting ? *lighting : (strata_lighting){0};
    API_REQUIRE(engine, api_is_amount(asked.intensity), "intensity must be finite and not negative");
    API_REQUIRE(engine, api_is_amount(asked.exposure), "exposure is a factor, so it must be finite and not negative");
    API_REQUIRE(engine, isfinite(asked.rotation_degrees), "rotation_degrees must be finite");
    API_REQUIRE(engine, asked.background_blur >= 0 && asked.background_blur <= 1,
                "background_blur must be from 0 to 1");
    API_REQUIRE(engine, (unsigned)asked.studio <= STRATA_STUDIO_NEVER, "studio must be a STRATA_STUDIO_ value");
    API_REQUIRE(engine, (unsigned)asked.tone_map <= STRATA_TONE_MAP_NONE, "tone_map must be a STRATA_TONE_MAP_ value");
    API_REQUIRE(engine, api_is_amount(asked.ambient_occlusion_radius),
                "ambient_occlusion_radius must be finite and not negative");
    API_REQUIRE(engine, fabs(asked.ground_height) <= FLT_MAX, "ground_height must be finite");
    API_REQUIRE(engine, asked.refine_frames <= STRATA_MAX_REFINE_FRAMES, "refine_frames must be at most 65536");
    API_REQUIRE(engine, api_is_amount(asked.bloom), "bloom must be finite and not negative");
    const strata_sky *sky = &asked.sky;
    API_REQUIRE(engine, (unsigned)sky->kind <= STRATA_SKY_GRADIENT, "sky.kind must be a STRATA_SKY_ value");
    API_REQUIRE(engine, vec3_is_finite(vec3_from_api(sky->sun_direction)), "sky.sun_direction must be finite");
    API_REQUIRE(engine, sky->haze >= 0 && sky->haze <= 1, "sky.haze must be from 0 to 1");
    API_REQUIRE(engine,
                is_within(sky->zenith, BRIGHTEST_SKY) && is_within(sky->horizon, BRIGHTEST_SKY) &&
                    is_within(sky->ground, BRIGHTEST_SKY),
                "the sky's colours must be from 0 to 1e9");
    const strata_fog *fog = &asked.fog;
    API_REQUIRE(engine,
                api_is_amount(fog->density) && api_is_amount(fog->start_metres) && api_is_amount(fog->falloff_metres),
                "fog.density, start_metres and falloff_metres must be finite and not negative");
    API_REQUIRE(engine, fabs(fog->height_metres) <= FLT_MAX, "fog.height_metres must be finite");
    API_REQUIRE(engine, is_within(fog->color, 1), "fog.color is sRGB, so each component must be from 0 to 1");
    const Lighting record = {.environment = API_ID(asked.environment),
                             .studio = (StudioMode)asked.studio,
                             .tone_map = (ToneMap)asked.tone_map,
                             .intensity = asked.intensity > 0 ? asked.intensity : 1,
                             .rotation_degrees = asked.rotation_degrees,
                             .exposure = asked.exposure > 0 ? asked.exposure : 1,
                             .background_blur = asked.background_blur,
                             .background = asked.background,
                             .no_shadows = asked.no_shadows,
                             .auto_exposure = asked.auto_exposure,
                             .ambient_occlusion = asked.ambient_occlusion,
                             .ambient_occlusion_radius = asked.ambient_occlusion_radius,
                             .ground = asked.ground,
                             .ground_is_fixed = asked.ground_is_fixed,
                             .ground_height = asked.ground_height,
                             .refine_frames = asked.refine_frames,
                             .bloom = asked.bloom,
                             .sky = sky_from_api(sky),
                             .fog = fog_from_api(fog)};
    return API_RUN(engine, environment_app_service_set_lighting(engine->store, API_ID(scene), &record));
}

/* Shading divides by the exposure, and strata_lighting takes zero for the default. */
static Result set_factor(Store *store, Id scene, bool is_exposure, float factor)
{
    const float too_small_to_show = 1e-20F;
    Lighting record;
    TRY(environment_app_service_get_lighting(store, scene, &record));
    *(is_exposure ? &record.exposure : &record.intensity) = fmaxf(factor, too_small_to_show);
    return environment_app_service_set_lighting(store, scene, &record);
}

strata_status strata_scene_set_environment_intensity(strata_engine *engine, strata_scene scene, float intensity)
{
    API_REQUIRE(engine, api_is_amount(intensity), "intensity must be finite and not negative");
    return API_RUN(engine, set_factor(engine->store, API_ID(scene), false, intensity));
}

strata_status strata_scene_set_exposure(strata_engine *engine, strata_scene scene, float exposure)
{
    API_REQUIRE(engine, api_is_amount(exposure), "exposure is a factor, so it must be finite and not negative");
    return API_RUN(engine, set_factor(engine->store, API_ID(scene), true, exposure));
}

strata_status strata_scene_get_lighting(strata_engine *engine, strata_scene scene, strata_lighting *lighting)
{
    API_REQUIRE(engine, lighting, "lighting must not be NULL");
    Lighting record;
    const strata_status status =
        api_finish(engine, environment_app_service_get_lighting(engine->store, API_ID(scene), &record));
    if (status == STRATA_OK)
        *lighting = (strata_lighting){.environment = {lighting_own_environment(&record).bits},
                                      .studio = (strata_studio)record.studio,
                                      .intensity = record.intensity,
                                      .rotation_degrees = record.rotation_degrees,
                                      .background = record.background,
                                      .background_blur = record.background_blur,
                                      .exposure = record.exposure,
                                      .tone_map = (strata_tone_map)record.tone_map,
                                      .no_shadows = record.no_shadows,
                                      .auto_exposure = record.auto_exposure,
                                      .ambient_occlusion = record.ambient_occlusion,
                                      .ambient_occlusion_radius = record.ambient_occlusion_radius,
                                      .ground = record.ground,
                                      .ground_is_fixed = record.ground_is_fixed,
                                      .ground_height = record.ground_height,
                                      .refine_frames = record.refine_frames,
                                      .bloom = record.bloom,
                                      .sky = sky_to_api(&record.sky),
                                      .fog = fog_to_api(&record.fog)};
    return status;
}
