#include "domain_layer/gl/shading/scene_lights.h"

#include "domain_layer/scene/environment/studio_value.h"
#include "domain_layer/scene/light/light_entity.h"
#include "domain_layer/scene/scene_graph/world_entity.h"

#include <float.h>
#include <string.h>

/* A light with no range ends where, even if every other ended there too, they would give this many exposed lux
 * together: the darkest step of an 8-bit picture. */
static const double UNSEEN_LUX = 0.001;

bool scene_lights_has_studio(const Scene *scene, const Lighting *lighting)
{
    if (!id_is_none(lighting->environment) || lighting->studio == STUDIO_NEVER)
        return false;
    for (uint32_t slot = 0; lighting->studio == STUDIO_AUTO && component_entity_seek(scene, COLUMN_LIGHT, &slot);
         slot++)
        if (world_entity_is_visible(scene, slot))
            return false;
    return true;
}

static void store_vector(Dvec3 v, float into[3])
{
    into[0] = (float)v.x;
    into[1] = (float)v.y;
    into[2] = (float)v.z;
}

/* A surface sees sky and ground in shares that are linear in its normal, so any number of such lights add up to one
 * matrix. */
static void add_hemisphere(const Light *light, Dvec3 up, float ambient[4][4])
{
    const Dvec3 sky = dvec3_from_vec3(light->color), ground = dvec3_from_vec3(light->ground_color);
    const Dvec3 mean = dvec3_add(sky, ground), swing = dvec3_subtract(sky, ground);
    const double weights[4] = {up.x, up.y, up.z, 1};
    for (int column = 0; column < 4; column++) {
        const Dvec3 part = dvec3_scale(column < 3 ? swing : mean, weights[column] * light->intensity / 2);
        float *sum = ambient[column];
        store_vector(dvec3_add((Dvec3){sum[0], sum[1], sum[2]}, part), sum);
    }
}

static ViewLight light_along(const Light *light, Dvec3 direction, const Lighting *lighting)
{
    ViewLight made = {.shaded = {.directional = light->kind == LIGHT_DIRECTIONAL ? 1.0F : 0.0F, .cone_offset = 1},
                      .direction = direction,
                      .cone_radians = PI,
                      .layers = light->layers,
                      .wants_shadow = light->casts_shadows && !lighting->no_shadows};
    store_vector(dvec3_scale(dvec3_from_vec3(light->color), light->intensity), made.shaded.color);
    store_vector(direction, made.shaded.direction);
    return made;
}

static ViewLight studio_key(const Lighting *lighting)
{
    const Light key = {
        .kind = LIGHT_DIRECTIONAL, .color = STUDIO_KEY_LUX, .intensity = lighting->intensity, .casts_shadows = true};
    const Dvec3 stands = studio_value_direction((double)STUDIO_KEY_AZIMUTH_DEGREES + (double)lighting->rotation_degrees,
                                                STUDIO_KEY_ELEVATION_DEGREES);
    return light_along(&key, dvec3_scale(stands, -1), lighting);
}

Dvec3 scene_lights_toward_sun(const Lighting *lighting)
{
    const double turn = radians_from_degrees(lighting->rotation_degrees);
    const Dvec3 own = dvec3_from_vec3(lighting->sun.direction);
    return (Dvec3){own.x * cos(turn) + own.z * sin(turn), own.y, own.z * cos(turn) - own.x * sin(turn)};
}

static ViewLight sky_sun(const Lighting *lighting)
{
    const Light sun = {
        .kind = LIGHT_DIRECTIONAL, .color = lighting->sun.lux, .intensity = lighting->intensity, .casts_shadows = true};
    return light_along(&sun, dvec3_scale(scene_lights_toward_sun(lighting), -1), lighting);
}

static void set_position_and_range(ViewLight *made, const Light *light, Dvec3 position, Dvec3 eye, double unseen_lux)
{
    const float *color = made->shaded.color;
    const double fades_at = sqrt(scalar_max(color[0], scalar_max(color[1], color[2])) / unseen_lux);
    made->position = made->centre = position;
    made->radius = light->range > 0 ? scalar_min(light->range, fades_at) : fades_at;
    made->shaded.range_squared = (float)scalar_min(made->radius * made->radius, FLT_MAX);
    made->shaded.inverse_range = light->range > 0 ? 1 / light->range : 0;
    store_vector(dvec3_subtract(position, eye), made->shaded.position);
}

static void narrow_to_cone(ViewLight *made, const Light *light)
{
    const double inner = cos((double)light->inner_cone_radians), outer = cos((double)light->outer_cone_radians);
    const double scale = 1 / scalar_max(inner - outer, 1e-5);
    made->cone_radians = light->outer_cone_radians;
    made->shaded.cone_scale = (float)scale;
    made->shaded.cone_offset = (float)(-outer * scale);
    /* The sphere through its tip and its rim. */
    if (outer > 0.5) {
        made->radius /= 2 * outer;
        made->centre = dvec3_add_scaled(made->position, made->direction, made->radius);
    }
}

static bool touches_frustum(const ViewLight *light, Dvec3 eye, const Dvec4 planes[PLANE_COUNT])
{
    const Dvec3 at = dvec3_subtract(light->centre, eye);
    for (int i = 0; i < PLANE_COUNT; i++)
        if (dvec3_dot(at, (Dvec3){planes[i].x, planes[i].y, planes[i].z}) + planes[i].w < -light->radius)
            return false;
    return true;
}

static Result add_light(const Allocator *allocator, ViewLights *lights, const ViewLight *light)
{
    TRY(ARRAY_PUSH(allocator, lights, *light));
    if (light->shaded.directional != 0 && lights->items[0].shaded.directional == 0) {
        lights->items[lights->count - 1] = lights->items[0];
        lights->items[0] = *light;
    }
    return RESULT_OK;
}

Result scene_lights_gather(const Scene *scene, const Lighting *lighting, float dimming, const ShadingView *view,
                           const Allocator *allocator, ViewLights *lights, ViewBlock *block, bool *lamps_cast)
{
    const Mat4 picture_from_world = mat4_multiply(&view->picture_projection, &view->rotation);
    Dvec4 planes[PLANE_COUNT];
    mat4_frustum_planes(&picture_from_world, planes);
    const double unseen_lux =
        UNSEEN_LUX / lighting->exposure / scalar_max(component_entity_count(scene, COLUMN_LIGHT), 1);

    ViewLight unseen = {0};
    lights->count = 0;
    if (scene_lights_has_studio(scene, lighting))
        TRY(ARRAY_PUSH(allocator, lights, studio_key(lighting)));
    if (lighting->sun.lux.x > 0)
        TRY(ARRAY_PUSH(allocator, lights, sky_sun(lighting)));
    for (uint32_t slot = 0; component_entity_seek(scene, COLUMN_LIGHT, &slot); slot++) {
        Light dimmed = *light_entity_get(scene, slot);
        dimmed.intensity *= dimming;
        const Light *light = &dimmed;
        if (light->intensity <= 0 || !world_entity_is_visible(scene, slot))
            continue;
        const Affine scaled = world_entity_matrix(scene, slot), frame = affine_rigid(&scaled);
        if (light->kind == LIGHT_HEMISPHERIC) {
            add_hemisphere(light, frame.y, block->ambient);
            continue;
        }
        ViewLight made = light_along(light, dvec3_scale(frame.z, -1), lighting);
        if (light->kind != LIGHT_DIRECTIONAL)
            set_position_and_range(&made, light, frame.translation, view->eye, unseen_lux);
        if (light->kind == LIGHT_SPOT)
            narrow_to_cone(&made, light);
        if (light->kind == LIGHT_DIRECTIONAL || (made.radius > 0 && touches_frustum(&made, view->eye, planes)))
            TRY(add_light(allocator, lights, &made));
        else if (made.radius > 0)
            unseen = made;
        *lamps_cast |= made.wants_shadow && made.radius > 0;
    }
    const bool clustered = lights->count > 1 || (lights->count && lights->items[0].shaded.directional == 0);
    unseen.wants_shadow = false;
    return !clustered && unseen.radius > 0 ? add_light(allocator, lights, &unseen) : RESULT_OK;
}

bool scene_lights_have_layers(const Scene *scene)
{
    for (uint32_t slot = 0; component_entity_seek(scene, COLUMN_LIGHT, &slot); slot++)
        if (light_entity_get(scene, slot)->layers)
            return true;
    return false;
}

void scene_lights_sum_ambient(const Scene *scene, float dimming, uint32_t layers, ViewBlock *block)
{
    memset(block->ambient, 0, sizeof block->ambient);
    for (uint32_t slot = 0; component_entity_seek(scene, COLUMN_LIGHT, &slot); slot++) {
        Light light = *light_entity_get(scene, slot);
        light.intensity *= dimming;
        if (light.kind != LIGHT_HEMISPHERIC || !layers_meet(layers, light.layers) ||
            !world_entity_is_visible(scene, slot))
            continue;
        const Affine world = world_entity_matrix(scene, slot);
        add_hemisphere(&light, affine_rigid(&world).y, block->ambient);
    }
}
