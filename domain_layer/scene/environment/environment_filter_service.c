/* Each level is a full convolution with the GGX lobe, not importance sampled, so a small sun gives no noise. It is
 * cheap because a wide lobe needs few pixels, and all the pixels of a panorama's row share one set of weights. */
#include "domain_layer/scene/environment/environment_filter_service.h"

#include "domain_layer/structure/math/vector.h"

#include <string.h>

enum { SHARP_WIDTH_LIMIT = 1024, BACKGROUND_WIDTH_LIMIT = 4096, BLURRED_HEIGHT = WIDEST_BLURRED_LEVEL / 2, LANES = 8 };

/* The lobe is cut off at this many alphas from its axis, past which lies 2% of its light. */
static const double LOBE_RADIUS = 14;

typedef struct Filter {
    const Panorama *source;
    Environment *record;
    uint32_t *atlas, *background;
    float *sharp;
    /* The level being filtered. `reduced` is the panorama at its size, each row stored twice so that reads can wrap. */
    uint32_t width, left;
    double alpha;
    float *reduced;
} Filter;

static uint32_t level_width(uint32_t level)
{
    const uint32_t halved = 2U * WIDEST_BLURRED_LEVEL >> level;
    return MAX(halved, NARROWEST_BLURRED_LEVEL);
}

static void store_in_atlas(const Filter *filter, const float *row, uint32_t width, uint32_t left, size_t y)
{
    uint32_t *texels = filter->atlas + y * filter->record->atlas.width + left;
    panorama_value_pack(row, width, filter->record->stops, texels + 1);
    texels[0] = texels[width];
    texels[width + 1] = texels[1];
}

static void make_background_rows(void *context, size_t begin, size_t end, uint32_t worker)
{
    (void)worker;
    const Filter *filter = context;
    const RadianceMap *map = &filter->record->background;
    float row[3 * BACKGROUND_WIDTH_LIMIT];
    for (size_t y = begin; y < end; y++) {
        panorama_value_resample_row(filter->source, map->width, map->height, (uint32_t)y, row);
        panorama_value_pack(row, map->width, filter->record->stops, filter->background + y * map->width);
    }
}

static void make_sharp_rows(void *context, size_t begin, size_t end, uint32_t worker)
{
    (void)worker;
    const Filter *filter = context;
    const uint32_t width = filter->record->sharp_width;
    for (size_t y = begin; y < end; y++) {
        float *row = filter->sharp + 3 * y * width;
        panorama_value_resample_row(filter->source, width, filter->record->sharp_height, (uint32_t)y, row);
        store_in_atlas(filter, row, width, 0, BLURRED_HEIGHT + y);
    }
}

static void make_reduced_rows(void *context, size_t begin, size_t end, uint32_t worker)
{
    (void)worker;
    const Filter *filter = context;
    const Panorama sharp = {filter->record->sharp_width, filter->record->sharp_height, filter->sharp, NULL};
    const size_t floats = 3 * (size_t)filter->width;
    for (size_t y = begin; y < end; y++) {
        float *row = filter->reduced + 2 * floats * y;
        panorama_value_resample_row(&sharp, filter->width, filter->width / 2, (uint32_t)y, row);
        memcpy(row + floats, row, floats * sizeof *row);
    }
}

/* The GGX weight of light at `cosine` from the mirror direction, taking normal = view = reflection (Karis 2013). */
static double lobe_weight(double cosine, double alpha)
{
    const double spread = 1 + (alpha * alpha - 1) * (1 + cosine) / 2;
    return cosine / (spread * spread);
}

/* The fixed inner loop is one that every compiler turns into vector instructions. */
static void add_pair(float *restrict sum, const float *restrict east, const float *restrict west, float weight,
                     size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sum[i + lane] += weight * (east[i + lane] + west[i + lane]);
}

static void blur_row(const Filter *filter, size_t y, const double *turns, float *sum)
{
    const size_t width = filter->width, height = width / 2, floats = 3 * width;
    const double step = PI / (double)height, radius = scalar_min(LOBE_RADIUS * filter->alpha, PI / 2);
    const double last_cosine = cos(radius), last_weight = lobe_weight(last_cosine, filter->alpha);
    const double polar = ((double)y + 0.5) * step, polar_cosine = cos(polar), polar_sine = sin(polar);
    double total = 0;
    for (size_t other = 0; other < height; other++) {
        const double other_polar = ((double)other + 0.5) * step;
        if (fabs(other_polar - polar) >= radius)
            continue;
        const double area = sin(other_polar), along = polar_cosine * cos(other_polar), across = polar_sine * area;
        const float *row = filter->reduced + 2 * floats * other;
        for (size_t turn = 0; turn <= height && along + across * turns[turn] > last_cosine; turn++) {
            /* The lobe is lowered to end at zero, or a sun would show its cut-off as a ring. */
            double weight = area * (lobe_weight(along + across * turns[turn], filter->alpha) - last_weight);
            weight *= turn == 0 || turn == height ? 0.5 : 1; /* East and west are then one pixel. */
            add_pair(sum, row + 3 * turn, row + floats - 3 * turn, (float)weight, floats);
            total += 2 * weight;
        }
    }
    for (size_t i = 0; i < floats; i++)
        sum[i] /= (float)total;
}

static void make_blurred_rows(void *context, size_t begin, size_t end, uint32_t worker)
{
    (void)worker;
    const Filter *filter = context;
    double turns[BLURRED_HEIGHT + 1] = {0};
    for (uint32_t turn = 0; turn <= filter->width / 2; turn++)
        turns[turn] = cos(2 * PI * turn / filter->width);
    for (size_t y = begin; y < end; y++) {
        float sum[3 * WIDEST_BLURRED_LEVEL] = {0};
        blur_row(filter, y, turns, sum);
        store_in_atlas(filter, sum, filter->width, filter->left, y);
    }
}

static void make_levels(Filter *filter, Workers *workers, const Allocator *allocator)
{
    enum { ROWS_AT_A_TIME = 4 };
    workers_run(workers, allocator, filter->record->background.height, ROWS_AT_A_TIME, make_background_rows, filter);
    workers_run(workers, allocator, filter->record->sharp_height, ROWS_AT_A_TIME, make_sharp_rows, filter);
    for (uint32_t level = 1; level <= BLURRED_LEVEL_COUNT; level++) {
        if (filter->width != level_width(level)) {
            filter->width = level_width(level);
            workers_run(workers, allocator, filter->width / 2, ROWS_AT_A_TIME, make_reduced_rows, filter);
        }
        const double roughness = (double)level / (double)BLURRED_LEVEL_COUNT;
        filter->alpha = roughness * roughness;
        workers_run(workers, allocator, filter->width / 2, ROWS_AT_A_TIME, make_blurred_rows, filter);
        filter->left += filter->width + 2;
    }
}

static Environment lay_out(const Panorama *panorama)
{
    Environment record = {.sharp_width = MIN(panorama->width, SHARP_WIDTH_LIMIT),
                          .sharp_height = MIN(panorama->height, SHARP_WIDTH_LIMIT / 2),
                          .stops = panorama_value_stops(panorama)};
    for (uint32_t level = 1; level <= BLURRED_LEVEL_COUNT; level++)
        record.atlas.width += level_width(level) + 2;
    if (record.atlas.width < record.sharp_width + 2)
        record.atlas.width = record.sharp_width + 2;
    record.atlas.height = BLURRED_HEIGHT + record.sharp_height;
    if (panorama->width > record.sharp_width)
        record.background = (RadianceMap){.width = MIN(panorama->width, BACKGROUND_WIDTH_LIMIT),
                                          .height = MIN(panorama->height, BACKGROUND_WIDTH_LIMIT / 2)};
    return record;
}

Result environment_filter_service_run(const Panorama *panorama, Workers *workers, const Allocator *allocator,
                                      Blob **environment)
{
    const Environment layout = lay_out(panorama);
    const size_t atlas_texels = (size_t)layout.atlas.width * layout.atlas.height;
    const size_t texels = atlas_texels + (size_t)layout.background.width * layout.background.height;
    const size_t sharp_pixels = (size_t)layout.sharp_width * layout.sharp_height;
    const size_t reduced_pixels = 2 * WIDEST_BLURRED_LEVEL * BLURRED_HEIGHT;

    float *scratch = allocator_allocate(allocator, sharp_pixels + reduced_pixels, 3 * sizeof *scratch);
    *environment = scratch ? blob_create(allocator, sizeof layout + texels * sizeof(uint32_t)) : NULL;
    if (*environment) {
        Environment *record = blob_edit(*environment);
        uint32_t *atlas = memset(record + 1, 0, atlas_texels * sizeof *atlas);
        *record = layout;
        record->atlas.texels = atlas;
        record->background.texels = atlas + atlas_texels;
        make_levels(&(Filter){.source = panorama,
                              .record = record,
                              .atlas = atlas,
                              .background = atlas + atlas_texels,
                              .sharp = scratch,
                              .reduced = scratch + 3 * sharp_pixels},
                    workers, allocator);
    }
    allocator_free(allocator, scratch);
    return result_of_allocation(*environment);
}
