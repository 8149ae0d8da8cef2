#include <strata/material.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_sampler.h"
#include "api_layer/library/api_values.h"
#include "application_layer/resource/material_app_service.h"
#include "domain_layer/structure/math/floats.h"

#define SAME_SLOT(slot, ...) (int)STRATA_TEXTURE_##slot == TEXTURE_SLOT_##slot &&
_Static_assert(MATERIAL_TEXTURES(SAME_SLOT)(int) STRATA_TEXTURE_SLOT_COUNT == TEXTURE_SLOT_COUNT,
               "the slots are in one order");

/* Each factor's field in strata_material_desc, and how that says what the Material holds. Both follow from its range.
 */
typedef enum { AS_IT_IS, IN_DEGREES, ZERO_FOR_INFINITE } Conversion;
#define PUBLIC_FINITE(name) offsetof(strata_material_desc, name), AS_IT_IS
#define PUBLIC_UNIT PUBLIC_FINITE
#define PUBLIC_FROM_0 PUBLIC_FINITE
#define PUBLIC_FROM_1 PUBLIC_FINITE
#define PUBLIC_ANGLE(name) offsetof(strata_material_desc, name##_degrees), IN_DEGREES
#define PUBLIC_DISTANCE(name) offsetof(strata_material_desc, name), ZERO_FOR_INFINITE
#define PUBLIC_FACTOR(name, floats, initial, range, key) {PUBLIC_##range(name)},

/* Row for row with MATERIAL_FACTOR_ROWS. */
static const struct {
    size_t offset;
    Conversion conversion;
} PUBLIC_FACTORS[] = {MATERIAL_FACTORS(PUBLIC_FACTOR)};

/* More than any GL gives a shader. */
enum { MAX_UNIFORM_NUMBERS = 1 << 20 };

#define DESC_RULE "the alpha mode must be a strata_alpha_mode, the margin finite and 0 or more, and " SAMPLER_RULE
#define GLSL_RULE \
    "a GLSL material needs a shader's name, finite colours, a strata_alpha_mode and a finite margin of 0 or more"
#define NUMBERS_RULE "a uniform needs a name, and from 1 to 1048576 finite values"

static MaterialTexture texture_from_api(const strata_material_texture *texture)
{
    const bool unscaled = texture->scale[0] == 0 && texture->scale[1] == 0;
    return (MaterialTexture){.image = texture->image.id,
                             .sampler = sampler_from_api(&texture->sampler),
                             .uv_set = texture->uv_set,
                             .offset = {texture->offset[0], texture->offset[1]},
                             .rotation = (float)radians_from_degrees(texture->rotation_degrees),
                             .scale = {unscaled ? 1 : texture->scale[0], unscaled ? 1 : texture->scale[1]}};
}

static strata_sampler sampler_to_api(const Sampler *sampler)
{
    return (strata_sampler){(strata_wrap)sampler->wrap_u, (strata_wrap)sampler->wrap_v, (strata_filter)sampler->magnify,
                            (strata_filter)sampler->minify, (strata_mipmaps)sampler->mipmaps};
}

static strata_material_texture texture_to_api(const MaterialTexture *texture)
{
    return (strata_material_texture){.image = {texture->image},
                                     .sampler = sampler_to_api(&texture->sampler),
                                     .uv_set = texture->uv_set,
                                     .offset = {texture->offset[0], texture->offset[1]},
                                     .rotation_degrees = (float)degrees_from_radians(texture->rotation),
                                     .scale = {texture->scale[0], texture->scale[1]}};
}

static bool is_desc(const strata_material_desc *desc)
{
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        if (!is_sampler(&desc->textures[slot].sampler))
            return false;
    return (unsigned)desc->alpha_mode <= STRATA_ALPHA_ADD && api_is_amount(desc->margin);
}

/* The record may point to `hooks`. */
static Material material_from_api(const strata_material_desc *desc, GlslMaterial *hooks)
{
    *hooks = (GlslMaterial){desc->hooks, .kind = SHADER_HOOKS, .margin = desc->margin};
    Material record = {.alpha_mode = (AlphaMode)desc->alpha_mode,
                       .double_sided = desc->double_sided,
                       .unlit = desc->unlit,
                       .hooks = desc->hooks ? hooks : NULL};
    for (size_t i = 0; MATERIAL_FACTOR_ROWS[i].floats; i++) {
        const MaterialFactor *factor = &MATERIAL_FACTOR_ROWS[i];
        float *value = memcpy((char *)&record + factor->offset, (const char *)desc + PUBLIC_FACTORS[i].offset,
                              factor->floats * sizeof(float));
        if (PUBLIC_FACTORS[i].conversion == IN_DEGREES)
            *value = (float)radians_from_degrees(*value);
        if (PUBLIC_FACTORS[i].conversion == ZERO_FOR_INFINITE && *value == 0)
            *value = INFINITY;
    }
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        record.textures[slot] = texture_from_api(&desc->textures[slot]);
    return record;
}

static strata_material_desc material_to_api(const char *name, const Material *record)
{
    strata_material_desc desc = {.name = name,
                                 .alpha_mode = (strata_alpha_mode)record->alpha_mode,
                                 .double_sided = record->double_sided,
                                 .unlit = record->unlit,
                                 .hooks = record->hooks ? record->hooks->shader : NULL,
                                 .margin = material_value_margin(record)};
    for (size_t i = 0; MATERIAL_FACTOR_ROWS[i].floats; i++) {
        const MaterialFactor *factor = &MATERIAL_FACTOR_ROWS[i];
        float *value = memcpy((char *)&desc + PUBLIC_FACTORS[i].offset, material_value_factor(record, factor),
                              factor->floats * sizeof(float));
        if (PUBLIC_FACTORS[i].conversion == IN_DEGREES)
            *value = (float)degrees_from_radians(*value);
        if (PUBLIC_FACTORS[i].conversion == ZERO_FOR_INFINITE && isinf(*value))
            *value = 0;
        if (factor->floats == 3)
            ((strata_color *)value)->a = 1;
    }
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        desc.textures[slot] = texture_to_api(&record->textures[slot]);
    return desc;
}

strata_material_desc strata_material_default(void)
{
    Material record = material_value_default();
    record.metallic = 0;
    record.roughness = 0.5F;
    return material_to_api(NULL, &record);
}

strata_material strata_material_create(strata_engine *engine, const strata_material_desc *desc)
{
    const strata_material_desc asked = desc ? *desc : strata_material_default();
    if (!API_ACCEPTS(engine, is_desc(&asked), DESC_RULE))
        return (strata_material){STRATA_INVALID_ID};
    GlslMaterial hooks;
    const Material record = material_from_api(&asked, &hooks);
    Id id = {0};
    return (strata_material){
        API_CREATE(engine, id, material_app_service_create(engine->store, asked.name, &record, &id))};
}

strata_status strata_material_get(strata_engine *engine, strata_material material, strata_material_desc *desc)
{
    const char *name;
    const Material *record;
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_TRY(engine, material_app_service_get(engine->store, API_ID(material), false, &name, &record));
    *desc = material_to_api(name, record);
    return STRATA_OK;
}

strata_status strata_material_set(strata_engine *engine, strata_material material, const strata_material_desc *desc)
{
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_REQUIRE(engine, is_desc(desc), DESC_RULE);
    GlslMaterial hooks;
    const Material record = material_from_api(desc, &hooks);
    return API_RUN(engine, material_app_service_set(engine->store, API_ID(material), desc->name, &record));
}

static bool is_glsl_desc(const strata_glsl_material_desc *desc)
{
    if (!desc || !desc->shader || (unsigned)desc->alpha_mode > STRATA_ALPHA_ADD || !api_is_amount(desc->margin))
        return false;
    for (int i = 0; i < GLSL_COLOR_COUNT; i++)
        if (!color_is_finite(color_from_api(desc->colors[i])))
            return false;
    return true;
}

/* The record points to `glsl`. */
static Material glsl_material_from_api(const strata_glsl_material_desc *desc, GlslMaterial *glsl)
{
    _Static_assert(sizeof glsl->colors == sizeof desc->colors, "a colour is four floats");
    *glsl = (GlslMaterial){.shader = desc->shader, .margin = desc->margin};
    memcpy(glsl->colors, desc->colors, sizeof glsl->colors);
    Material record = material_value_default();
    record.alpha_mode = (AlphaMode)desc->alpha_mode;
    record.double_sided = desc->double_sided;
    record.glsl = glsl;
    return record;
}

strata_material strata_material_create_glsl(strata_engine *engine, const strata_glsl_material_desc *desc)
{
    if (!API_ACCEPTS(engine, is_glsl_desc(desc), GLSL_RULE))
        return (strata_material){STRATA_INVALID_ID};
    GlslMaterial glsl;
    const Material record = glsl_material_from_api(desc, &glsl);
    Id id = {0};
    return (strata_material){
        API_CREATE(engine, id, material_app_service_create(engine->store, desc->name, &record, &id))};
}

strata_status strata_material_get_glsl(strata_engine *engine, strata_material material, strata_glsl_material_desc *desc)
{
    const char *name;
    const Material *record;
    API_REQUIRE(engine, desc, "desc must not be NULL");
    API_TRY(engine, material_app_service_get(engine->store, API_ID(material), true, &name, &record));
    *desc = (strata_glsl_material_desc){.shader = record->glsl->shader,
                                        .name = name,
                                        .alpha_mode = (strata_alpha_mode)record->alpha_mode,
                                        .double_sided = record->double_sided,
                                        .margin = record->glsl->margin};
    memcpy(desc->colors, record->glsl->colors, sizeof desc->colors);
    return STRATA_OK;
}

strata_status strata_material_set_glsl(strata_engine *engine, strata_material material,
                                       const strata_glsl_material_desc *desc)
{
    API_REQUIRE(engine, is_glsl_desc(desc), GLSL_RULE);
    GlslMaterial glsl;
    const Material record = glsl_material_from_api(desc, &glsl);
    return API_RUN(engine, material_app_service_set(engine->store, API_ID(material), desc->name, &record));
}

strata_status strata_material_set_floats(strata_engine *engine, strata_material material, const char *uniform,
                                         const float *values, size_t count)
{
    API_REQUIRE(engine, uniform && values && count && count <= MAX_UNIFORM_NUMBERS && floats_are_finite(values, count),
                NUMBERS_RULE);
    const Uniform record = {uniform, UNIFORM_KIND_FLOATS, (uint32_t)count, .floats = values};
    return API_RUN(engine, material_app_service_set_uniform(engine->store, API_ID(material), &record));
}

strata_status strata_material_set_ints(strata_engine *engine, strata_material material, const char *uniform,
                                       const int32_t *values, size_t count)
{
    API_REQUIRE(engine, uniform && values && count && count <= MAX_UNIFORM_NUMBERS, NUMBERS_RULE);
    const Uniform record = {uniform, UNIFORM_KIND_INTS, (uint32_t)count, .ints = values};
    return API_RUN(engine, material_app_service_set_uniform(engine->store, API_ID(material), &record));
}

strata_status strata_material_set_image(strata_engine *engine, strata_material material, const char *uniform,
                                        strata_image image, const strata_sampler *sampler)
{
    const strata_sampler asked = sampler ? *sampler : (strata_sampler){0};
    API_REQUIRE(engine, uniform, "the uniform's name must not be NULL");
    API_REQUIRE(engine, is_sampler(&asked), SAMPLER_RULE);
    const Uniform record = {uniform, UNIFORM_KIND_TEXTURE, .image = image.id, .sampler = sampler_from_api(&asked)};
    return API_RUN(engine, material_app_service_set_uniform(engine->store, API_ID(material), &record));
}

strata_status strata_material_list_uniforms(strata_engine *engine, strata_material material, strata_uniform *uniforms,
                                            size_t capacity, size_t *count)
{
    const GlslMaterial *glsl;
    API_REQUIRE_LIST(engine, uniforms, capacity, count);
    API_TRY(engine, material_app_service_get_shader(engine->store, API_ID(material), &glsl));
    *count = glsl->uniform_count;
    for (size_t i = 0; i < *count && i < capacity; i++) {
        const Uniform *it = &glsl->uniforms[i];
        uniforms[i] =
            (strata_uniform){it->name, it->floats, it->ints, it->count, {it->image}, sampler_to_api(&it->sampler)};
    }
    return STRATA_OK;
}

strata_status strata_material_release(strata_engine *engine, strata_material material)
{
    return API_RUN(engine, material_app_service_release(engine->store, API_ID(material)));
}
