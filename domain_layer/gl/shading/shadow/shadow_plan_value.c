#include "domain_layer/gl/shading/shadow/shadow_plan_value.h"

#include "domain_layer/gl/shading/shadow/cascade_value.h"

#include <float.h>
#include <string.h>

enum { CUBE_FACES = 6, FEW_VIEWS = 4, SMALLEST_TILE = 64, USUAL_TILE = 512, LARGEST_TILE = 2048, LARGEST_GRID = 4096 };

/* Around what a view must hold, for the PCF radius and the normal offset of shadows.glsl, which has it too. */
enum { MARGIN_TEXELS = 10 };

/* What a cascade spans, as a ratio of depths. The environment's shadows are soft, so they need fewer. */
static const double SUN_CASCADE_RATIO = 2.8, ENVIRONMENT_CASCADE_RATIO = 8;

static const double WIDEST_SINGLE_CONE = PI / 3;

/* A float cannot place a far plane more than about this many times as far as the near one. */
static const double DEEPEST_FRUSTUM = 1e5, FARTHEST_NEAR_METRES = 0.005;

/* The tiles of one kind of source: a square grid, above that of the kind before. */
typedef struct Grid {
    uint32_t count, size, columns, bottom;
    uint32_t added;
} Grid;

typedef struct Planner {
    const ShadowRequest *request;
    const ShadingView *view;
    ShadowPlan *plan;
    double scene_radius;
    uint32_t grid_side; /* The most that a grid may have, in texels. */
    uint32_t records;   /* How many of the block's light tiles are taken. */
    Grid grids[SHADOW_SOURCE_COUNT];
    Cascades cascades;
} Planner;

typedef struct Cone {
    Dvec3 axis;
    double radians;
} Cone;

static ShadowSource source_of(const ViewLight *light)
{
    return light->shaded.directional != 0 ? SHADOW_OF_SUN : SHADOW_OF_LAMP;
}

static uint32_t count_wanting(const ShadowRequest *request, ShadowSource source)
{
    uint32_t count = 0;
    for (const ViewLight *light = request->lights; light && light < request->lights + request->light_count; light++)
        count += light->wants_shadow && source_of(light) == source;
    return count;
}

/* ---- Which lights get views ---- */

static void take_records(Planner *planner, ViewLight *light, uint32_t count)
{
    light->shaded.first_shadow = (float)planner->records;
    light->shaded.shadow_count = (float)count;
    planner->records += count;
    planner->grids[source_of(light)].count += count;
}

static void serve_suns(Planner *planner, uint32_t sun_count)
{
    const ShadowRequest *request = planner->request;
    cascade_value_split(planner->view, SUN_CASCADE_RATIO, MIN(MAX(LIGHT_TILE_LIMIT / sun_count, 1), CASCADE_LIMIT),
                        &planner->cascades);
    for (ViewLight *light = request->lights; light && light < request->lights + request->light_count; light++)
        if (light->wants_shadow && source_of(light) == SHADOW_OF_SUN && planner->records < LIGHT_TILE_LIMIT)
            take_records(planner, light, planner->cascades.count);
}

/* The light's own cone, or the one around the scene if that is narrower. */
static Cone cone_to_cover(const Planner *planner, const ViewLight *light)
{
    const Dvec3 to_scene = dvec3_subtract(box_centre(&planner->view->bounds), light->position);
    const double distance = dvec3_length(to_scene);
    const double around_scene = distance > planner->scene_radius ? asin(planner->scene_radius / distance) : PI;
    return around_scene < light->cone_radians ? (Cone){dvec3_normalize(to_scene), around_scene}
                                              : (Cone){light->direction, light->cone_radians};
}

static bool is_waiting_lamp(const Planner *planner, const ViewLight *light, double within)
{
    return light->wants_shadow && source_of(light) == SHADOW_OF_LAMP && light->shaded.shadow_count == 0 &&
           dvec3_length(dvec3_subtract(light->position, planner->view->eye)) <= within;
}

static void serve_lamps_within(Planner *planner, double distance, uint32_t view_limit)
{
    const ShadowRequest *request = planner->request;
    Grid *grid = &planner->grids[SHADOW_OF_LAMP];
    for (ViewLight *light = request->lights; light && light < request->lights + request->light_count; light++) {
        if (!is_waiting_lamp(planner, light, distance) || grid->count + CUBE_FACES > view_limit)
            continue;
        if (planner->records < LIGHT_TILE_LIMIT && cone_to_cover(planner, light).radians <= WIDEST_SINGLE_CONE) {
            take_records(planner, light, 1);
        } else {
            light->shaded.shadow_count = CUBE_FACES;
            grid->count += CUBE_FACES;
        }
    }
}

/* The greatest distance from the eye within which there are at most `room` lamps, by bisection of its logarithm. */
static double distance_with_room(const Planner *planner, uint32_t room)
{
    const ShadowRequest *request = planner->request;
    double fits = -32, overflows = 32;
    while (overflows - fits > 0.01) {
        const double middle = (fits + overflows) / 2, distance = exp2(middle);
        uint32_t count = 0;
        for (size_t i = 0; i < request->light_count; i++)
            count += is_waiting_lamp(planner, &request->lights[i], distance);
        *(count <= room ? &fits : &overflows) = middle;
    }
    return exp2(fits);
}

/* Only once the smallest tiles are used up does any lamp go without, and then the farthest. */
static void serve_lamps(Planner *planner, uint32_t lamp_count)
{
    const uint32_t columns = planner->grid_side / SMALLEST_TILE, view_limit = MIN(columns * columns, LAMP_VIEW_LIMIT);
    if (lamp_count > view_limit / CUBE_FACES)
        serve_lamps_within(planner, distance_with_room(planner, view_limit / CUBE_FACES), view_limit);
    serve_lamps_within(planner, INFINITY, view_limit);
}

/* ---- Where the views lie in the atlas ---- */

/* About two texels for each pixel of the picture, and fewer as the views become many. */
static void lay_out(Planner *planner, ShadowSource source)
{
    ShadowPlan *plan = planner->plan;
    Grid *grid = &planner->grids[source];
    grid->columns = 1;
    if (!grid->count)
        return;
    while (grid->columns * grid->columns < grid->count)
        grid->columns++;
    while (source == SHADOW_OF_ENVIRONMENT && ENVIRONMENT_SAMPLE_COUNT % grid->columns)
        grid->columns++; /* so that each cascade has whole rows */
    grid->size = USUAL_TILE;
    while (grid->size < LARGEST_TILE &&
           grid->size * (grid->count > FEW_VIEWS ? 2 : 1) < planner->view->picture_height * 3 / 2)
        grid->size *= 2;
    while (grid->size * grid->columns > planner->grid_side)
        grid->size /= 2;
    grid->bottom = plan->atlas_height;
    plan->atlas_width = MAX(plan->atlas_width, grid->size * grid->columns);
    plan->atlas_height += grid->size * ((grid->count + grid->columns - 1) / grid->columns);
}

/* Takes the grid's next tile, and describes it as the shaders need. */
static ShadowTile add_view(Planner *planner, ShadowSource source, LightCamera camera)
{
    static const Mat4 TILE_FROM_CLIP = {{0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 0.5F, 0, 0.5F, 0.5F, 0.5F, 1}};
    Grid *grid = &planner->grids[source];
    const uint32_t index = grid->added++, size = grid->size;
    const GpuRect viewport = {(int32_t)(index % grid->columns * size),
                              (int32_t)(grid->bottom + index / grid->columns * size), (int32_t)size, (int32_t)size};
    const Mat4 from_own_eye = mat4_from_affine(&camera.rotation, (Dvec3){0, 0, 0});
    ShadowViews *views = &planner->plan->views;
    views->items[views->count++] =
        (ShadowView){camera.eye, mat4_multiply(&camera.projection, &from_own_eye), viewport, .source = source};

    camera.rotation.translation = affine_direction(&camera.rotation, dvec3_subtract(planner->view->eye, camera.eye));
    const Mat4 from_camera = mat4_from_affine(&camera.rotation, (Dvec3){0, 0, 0});
    const Mat4 clip_from_camera = mat4_multiply(&camera.projection, &from_camera);
    return (ShadowTile){.tile_from_world = mat4_multiply(&TILE_FROM_CLIP, &clip_from_camera),
                        .corner = {(float)viewport.x, (float)viewport.y},
                        .size = (float)size,
                        .texel_metres = 2 / (camera.projection.m[0] * (float)size)};
}

/* ---- The views themselves ---- */

/* A lamp's depths are logarithmic, so its near plane costs no precision, and may lie as close as any caster can. */
static Mat4 lamp_projection(const Planner *planner, const ViewLight *light, double radians)
{
    const double distance = dvec3_length(dvec3_subtract(box_centre(&planner->view->bounds), light->position));
    const double farthest = 1.05 * scalar_min(distance + planner->scene_radius, sqrtf(light->shaded.range_squared));
    const double close = scalar_min(farthest / DEEPEST_FRUSTUM, FARTHEST_NEAR_METRES);
    const double nearest = scalar_clamp((distance - planner->scene_radius) / 2, close, farthest / 2);
    const double size = planner->grids[SHADOW_OF_LAMP].size;
    const double tangent = tan(scalar_max(radians, 1e-5)) * size / (size - 2 * MARGIN_TEXELS);
    return mat4_perspective(2 * atan(tangent), 1, nearest, nearest < farthest / DEEPEST_FRUSTUM ? INFINITY : farthest);
}

/* Along +X, -X, +Y, -Y, +Z and -Z, with the next two axes across the tile, as shadows.glsl expects. */
static Affine cube_face(uint32_t face)
{
    const double back = face % 2 ? 1 : -1;
    const Dvec3 roles[3] = {{0, 0, back}, {1, 0, 0}, {0, 1, 0}};
    const uint32_t shift = 3 - face / 2;
    return (Affine){roles[shift % 3], roles[(shift + 1) % 3], roles[(shift + 2) % 3], {0, 0, 0}};
}

static void add_light(Planner *planner, ViewLight *light)
{
    ShadowTile *tiles = &planner->plan->block.light_tiles[(size_t)light->shaded.first_shadow];
    const uint32_t count = (uint32_t)light->shaded.shadow_count;
    if (source_of(light) == SHADOW_OF_SUN) {
        for (uint32_t i = 0; i < count; i++)
            tiles[i] = add_view(planner, SHADOW_OF_SUN,
                                cascade_value_fit(&planner->view->bounds, &planner->cascades.parts[i], light->direction,
                                                  planner->grids[SHADOW_OF_SUN].size, MARGIN_TEXELS));
    } else if (count == 1) {
        const Cone cone = cone_to_cover(planner, light);
        *tiles = add_view(planner, SHADOW_OF_LAMP,
                          (LightCamera){light->position, cascade_value_look_along(cone.axis),
                                        lamp_projection(planner, light, cone.radians)});
    } else if (count == CUBE_FACES) {
        const Mat4 projection = lamp_projection(planner, light, PI / 4);
        light->shaded.first_shadow = (float)planner->grids[SHADOW_OF_LAMP].added;
        for (uint32_t face = 0; face < CUBE_FACES; face++)
            add_view(planner, SHADOW_OF_LAMP, (LightCamera){light->position, cube_face(face), projection});
    }
    planner->plan->lights_left_out += light->wants_shadow && count == 0;
}

static ShadedSphere shaded_sphere(const Planner *planner, Sphere sphere)
{
    return (ShadedSphere){vec3_from_dvec3(dvec3_subtract(sphere.centre, planner->view->eye)), (float)sphere.radius};
}

static void add_environment_cascade(Planner *planner, Sphere scene, uint32_t cascade)
{
    ShadowPlan *plan = planner->plan;
    const double size = plan->block.environment_size;
    Sphere area = cascade_value_sphere(scene, &planner->cascades.parts[cascade]);
    area.radius *= size / (size - (double)MARGIN_TEXELS);
    plan->block.environment_spheres[cascade] = shaded_sphere(planner, area);
    for (size_t i = 0; i < ENVIRONMENT_SAMPLE_COUNT; i++) {
        EnvironmentSample *sample = &plan->block.samples[i];
        const Dvec3 direction = dvec3_scale(dvec3_from_vec3(sample->direction), -1);
        const LightCamera camera = cascade_value_fit_sphere(scene, area, direction);
        const ShadowTile tile = add_view(planner, SHADOW_OF_ENVIRONMENT, camera);
        plan->views.items[plan->views.count - 1].turn = sample->turn;
        if (cascade > 0)
            continue;
        const Affine *turned = &camera.rotation;
        sample->right = vec3_from_dvec3((Dvec3){turned->x.x, turned->y.x, turned->z.x});
        sample->up = vec3_from_dvec3((Dvec3){turned->x.y, turned->y.y, turned->z.y});
        sample->column = tile.corner[0] + tile.size / 2;
        sample->row = tile.corner[1] + tile.size / 2;
    }
}

static void add_environment(Planner *planner)
{
    ShadowBlock *block = &planner->plan->block;
    const Cascades *cascades = &planner->cascades;
    Grid *grid = &planner->grids[SHADOW_OF_ENVIRONMENT];
    cascade_value_split(planner->view, ENVIRONMENT_CASCADE_RATIO, ENVIRONMENT_CASCADE_LIMIT, &planner->cascades);
    grid->count = cascades->count * ENVIRONMENT_SAMPLE_COUNT;
    lay_out(planner, SHADOW_OF_ENVIRONMENT);

    const Sphere scene = {box_centre(&planner->view->bounds), 1.01 * planner->scene_radius};
    const uint32_t rows = ENVIRONMENT_SAMPLE_COUNT / grid->columns * grid->size;
    memcpy(block->samples, planner->request->samples, sizeof block->samples);
    block->scene_sphere = shaded_sphere(planner, scene);
    block->environment_size = (float)grid->size;
    block->environment_rows = (float)rows;
    for (uint32_t i = 0; i < COUNT_OF(block->environment_ends); i++)
        block->environment_ends[i] = i + 1 < cascades->count ? (float)cascades->ends[i] : FLT_MAX;
    for (uint32_t cascade = 0; cascade < cascades->count; cascade++)
        add_environment_cascade(planner, scene, cascade);
}

Result shadow_plan_value_make(const ShadowRequest *request, const Allocator *allocator, ShadowPlan *plan)
{
    plan->views.count = plan->light_view_count = 0;
    plan->atlas_width = plan->atlas_height = plan->lights_left_out = 0;
    const uint32_t suns = count_wanting(request, SHADOW_OF_SUN), lamps = count_wanting(request, SHADOW_OF_LAMP);
    const uint32_t grid_count = (suns ? 1U : 0U) + (lamps ? 1U : 0U) + (request->samples ? 1U : 0U);
    const double radius = dvec3_length(box_half_size(&request->view->bounds));
    if (!grid_count || !isfinite(radius) || radius == 0)
        return RESULT_OK;

    Planner planner = {request, request->view, plan, radius,
                       .grid_side = MIN(request->largest_texture / grid_count, LARGEST_GRID)};
    if (suns)
        serve_suns(&planner, suns);
    serve_lamps(&planner, lamps);
    lay_out(&planner, SHADOW_OF_SUN);
    lay_out(&planner, SHADOW_OF_LAMP);
    const Grid *grid = &planner.grids[SHADOW_OF_LAMP];
    TRY(ARRAY_RESERVE(allocator, &plan->views,
                      LIGHT_TILE_LIMIT + grid->count + (size_t)ENVIRONMENT_CASCADE_LIMIT * ENVIRONMENT_SAMPLE_COUNT));
    plan->block = (ShadowBlock){
        .lamp_row = (float)grid->bottom, .lamp_size = (float)grid->size, .lamp_columns = (float)grid->columns};
    for (size_t i = 0; i < request->light_count; i++)
        add_light(&planner, &request->lights[i]);
    plan->light_view_count = plan->views.count;
    if (request->samples)
        add_environment(&planner);
    return RESULT_OK;
}
