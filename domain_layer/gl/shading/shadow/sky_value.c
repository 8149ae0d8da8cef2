#include "domain_layer/gl/shading/shadow/sky_value.h"

/* Multiples of these, less their whole parts, spread as evenly as any can. */
static const double GOLDEN = 0.6180339887498949, SILVER = 0.4142135623730951;

/* Of the lobe in which the key light shares the samples' shadows. It is as wide as the soft box that it stands in. */
static const double KEY_SHARPNESS = 16;

static double luminance(Dvec3 color)
{
    return dvec3_dot(color, (Dvec3){0.2126, 0.7152, 0.0722});
}

static double fraction(double x)
{
    return x - floor(x);
}

/* `column` may have a fraction. `height` is the direction's Y. */
static Dvec3 panorama_direction(double column, double height)
{
    const double around = 2 * PI * (column / (double)SKY_COLUMNS - 0.5),
                 across = sqrt(scalar_max(1 - height * height, 0));
    return (Dvec3){across * cos(around), height, across * sin(around)};
}

/* Undoes the turn of panorama_uv() in environment_atlas.glsl. */
static Dvec3 into_world(const ViewBlock *block, Dvec3 v)
{
    const double cosine = block->turn[0], sine = block->turn[1];
    return (Dvec3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

static double top_of_row(uint32_t row)
{
    return cos(PI * row / (double)SKY_ROWS);
}

static double cell_steradians(uint32_t row)
{
    return (top_of_row(row) - top_of_row(row + 1)) * 2 * PI / (double)SKY_COLUMNS;
}

static Dvec3 unpack_rgb9e5(uint32_t texel)
{
    return dvec3_scale((Dvec3){texel & 511, texel >> 9 & 511, texel >> 18 & 511},
                       (double)(1U << (texel >> 27)) / (1 << 24));
}

static Dvec3 cell_radiance(const Environment *environment, uint32_t column, uint32_t row)
{
    const uint32_t width = environment->sharp_width, height = environment->sharp_height;
    const uint32_t left = column * width / SKY_COLUMNS, right = MAX((column + 1) * width / SKY_COLUMNS, left + 1);
    const uint32_t top = row * height / SKY_ROWS, bottom = MAX((row + 1) * height / SKY_ROWS, top + 1);
    const RadianceMap *atlas = &environment->atlas;
    const uint32_t *sharp = atlas->texels + (size_t)(atlas->height - height) * atlas->width + 1;
    Dvec3 sum = {0, 0, 0};
    for (size_t y = top; y < bottom; y++)
        for (size_t x = left; x < right; x++)
            sum = dvec3_add(sum, unpack_rgb9e5(sharp[y * atlas->width + x]));
    return dvec3_scale(sum, 1.0 / ((right - left) * (bottom - top)));
}

/* Gives the integral of luminance over the sphere. */
static double measure_cells(const Environment *environment, SkyTable *table)
{
    double total = 0;
    table->floor_light = (Dvec3){0, 0, 0};
    table->floor_lux = 0;
    for (uint32_t row = 0; row < SKY_ROWS; row++) {
        const double area = cell_steradians(row), height = (top_of_row(row) + top_of_row(row + 1)) / 2;
        for (uint32_t column = 0; column < SKY_COLUMNS; column++) {
            const Dvec3 radiance = cell_radiance(environment, column, row);
            const double light = luminance(radiance) * area, lux = light * scalar_max(height, 0);
            table->radiance[row][column] = vec3_from_dvec3(radiance);
            table->floor_light = dvec3_add_scaled(table->floor_light, panorama_direction(column + 0.5, height), lux);
            table->floor_lux += lux;
            total += light;
        }
    }
    return total;
}

void sky_value_tabulate(const Environment *environment, SkyTable *table)
{
    const double total = measure_cells(environment, table);
    for (uint32_t row = 0; row < SKY_ROWS; row++) {
        const double area = cell_steradians(row), by_area = area / (4 * PI);
        table->row_chances[row] = 0;
        for (uint32_t column = 0; column < SKY_COLUMNS; column++) {
            const double light = luminance(dvec3_from_vec3(table->radiance[row][column])) * area;
            table->cell_chances[row][column] = (float)((by_area + (total > 0 ? light / total : by_area)) / 2);
            table->row_chances[row] += table->cell_chances[row][column];
        }
    }
}

/* The entry at which the running sum of chances passes `*rest`, which becomes the share of the way through it. */
static uint32_t choose(const float *chances, uint32_t count, double *rest)
{
    uint32_t chosen = 0;
    while (chosen + 1 < count && *rest >= chances[chosen])
        *rest -= chances[chosen++];
    *rest = scalar_min(*rest / chances[chosen], 1);
    return chosen;
}

typedef struct SkyPoint {
    Dvec3 direction, radiance;
    double density; /* Of its chance, per steradian. */
} SkyPoint;

static SkyPoint sky_at(const SkyTable *table, const ViewBlock *block, double down, double around)
{
    if (!table)
        return (SkyPoint){panorama_direction(around * (double)SKY_COLUMNS, 1 - 2 * down), .density = 1 / (4 * PI)};
    const uint32_t row = choose(table->row_chances, SKY_ROWS, &down);
    around *= table->row_chances[row];
    const uint32_t column = choose(table->cell_chances[row], SKY_COLUMNS, &around);
    const double height = top_of_row(row) + down * (top_of_row(row + 1) - top_of_row(row));
    return (SkyPoint){into_world(block, panorama_direction(column + around, height)),
                      dvec3_scale(dvec3_from_vec3(table->radiance[row][column]), block->environment_intensity),
                      table->cell_chances[row][column] / cell_steradians(row)};
}

static Dvec3 vector_of(const float v[3])
{
    return (Dvec3){v[0], v[1], v[2]};
}

static Dvec3 ambient_radiance(const ViewBlock *block, Dvec3 direction)
{
    const float(*m)[4] = block->ambient;
    return affine_point(&(Affine){vector_of(m[0]), vector_of(m[1]), vector_of(m[2]), vector_of(m[3])}, direction);
}

/* Sixteen shadow maps cost more than the rest of a frame, and a thousand directions leave no band to be seen. So past
 * 64 frames, as many as 16 of them share a set of directions. */
static uint32_t set_of(Refinement refinement)
{
    const uint32_t set_count = MIN(refinement.frame_count, MAX(refinement.frame_count / 16, 64));
    return refinement.frame * set_count / refinement.frame_count;
}

void sky_value_sample(const SkyTable *table, const ViewBlock *block, Refinement refinement,
                      EnvironmentSample samples[ENVIRONMENT_SAMPLE_COUNT])
{
    const uint32_t set = set_of(refinement);
    for (uint32_t i = 0; i < ENVIRONMENT_SAMPLE_COUNT; i++) {
        const SkyPoint point =
            sky_at(table, block, (i + fraction(0.5 + set * GOLDEN)) / (double)ENVIRONMENT_SAMPLE_COUNT,
                   fraction(i * GOLDEN + set * SILVER));
        const Dvec3 radiance = dvec3_add(point.radiance, ambient_radiance(block, point.direction));
        const double from_key = 1 + dvec3_dot(point.direction, vector_of(block->sun.direction));
        samples[i] = (EnvironmentSample){.direction = vec3_from_dvec3(point.direction),
                                         .key_weight = (float)(exp(-KEY_SHARPNESS * from_key) / point.density),
                                         .weight = vec3_from_dvec3(dvec3_scale(radiance, 1 / point.density)),
                                         .turn = set + i};
    }
}

Dvec3 sky_value_floor_light(const SkyTable *table, const ViewBlock *block)
{
    const Dvec3 even_sky = {0, 2.0 / 3, 0}, to_key = dvec3_scale(vector_of(block->sun.direction), -1);
    const double ambient_lux = PI * luminance(ambient_radiance(block, (Dvec3){0, 1, 0}));
    const double key_lux = block->sun_is_key * luminance(vector_of(block->sun.color)) * to_key.y;
    Dvec3 sum = dvec3_add_scaled(dvec3_scale(even_sky, ambient_lux), to_key, key_lux);
    double lux = ambient_lux + key_lux;
    if (table) {
        sum = dvec3_add_scaled(sum, into_world(block, table->floor_light), block->environment_intensity);
        lux += table->floor_lux * block->environment_intensity;
    }
    return lux > 0 ? dvec3_scale(sum, 1 / lux) : even_sky;
}
