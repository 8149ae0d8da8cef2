#include <strata/effect.h>

#include "api_layer/library/api_boundary.h"
#include "application_layer/scene/effect_app_service.h"

_Static_assert((int)STRATA_MAX_EFFECTS == (int)EFFECT_LIMIT, "the header states the limit");

static bool is_desc(const strata_effect_desc *desc)
{
    return desc && desc->name && *desc->name && desc->radius_pixels >= 0 &&
           desc->radius_pixels <= (float)EFFECT_RADIUS_LIMIT;
}

strata_material strata_scene_add_effect(strata_engine *engine, strata_scene scene, const strata_effect_desc *desc)
{
    if (!API_ACCEPTS(engine, is_desc(desc), "an effect needs a name, and a radius from 0 to 512"))
        return (strata_material){STRATA_INVALID_ID};
    const GlslMaterial effect = {desc->name, .kind = SHADER_EFFECT, .margin = desc->radius_pixels,
                                 .before_tone_map = desc->before_tone_map};
    Id id = {0};
    return (strata_material){
        API_CREATE(engine, id, effect_app_service_add(engine->store, API_ID(scene), &effect, desc->source, &id))};
}

strata_status strata_scene_list_effects(strata_engine *engine, strata_scene scene, strata_material *effects,
                                        size_t capacity, size_t *count)
{
    Effects list;
    API_REQUIRE_LIST(engine, effects, capacity, count);
    API_TRY(engine, effect_app_service_list(engine->store, API_ID(scene), &list));
    *count = list.count;
    for (size_t i = 0; i < list.count && i < capacity; i++)
        effects[i] = (strata_material){list.materials[i].bits};
    return STRATA_OK;
}

strata_status strata_scene_set_effects(strata_engine *engine, strata_scene scene, const strata_material *effects,
                                       size_t count)
{
    API_REQUIRE(engine, (effects || !count) && count <= EFFECT_LIMIT,
                "a scene has at most 16 effects, and their list must not be NULL unless there are none");
    Effects list = {.count = (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        list.materials[i] = API_ID(effects[i]);
    return API_RUN(engine, effect_app_service_set(engine->store, API_ID(scene), &list));
}

strata_status strata_material_get_effect(strata_engine *engine, strata_material effect, strata_effect_desc *desc)
{
    const GlslMaterial *record;
    const char *source;
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_TRY(engine, effect_app_service_get(engine->store, API_ID(effect), &record, &source));
    *desc = (strata_effect_desc){record->shader, source, record->before_tone_map, record->margin};
    return STRATA_OK;
}

strata_status strata_shader_add_effect(strata_engine *engine, const char *name, const char *source)
{
    API_REQUIRE(engine, name && *name && source, "an effect's shader needs a name and a source");
    return API_RUN(engine, effect_app_service_add_shader(engine->store, name, source));
}
