/* Binned SAH (surface area heuristic): Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007. */
#include "domain_layer/scene/picking/bvh_split_value.h"

enum {
    BIN_COUNT = 16,
    FEWEST_TO_BIN = 48,
    /* An even sample of a run chooses nearly as well as the whole: a sixteenth of it, within these bounds. */
    FEWEST_SAMPLED = 32,
    MOST_SAMPLED = 1024,
};

typedef struct {
    BvhBox bounds;
    uint32_t count;
} Bin;

/* Boxes whose centre lies below `position` go to the low side. */
typedef struct {
    int axis;
    float position;
    double cost;
} Plane;

static float centre_of(const BvhBox *box, int axis)
{
    return 0.5F * LANE(box->min, axis) + 0.5F * LANE(box->max, axis);
}

BvhRun bvh_run_measure(BvhEntries entries, uint32_t first, uint32_t count)
{
    BvhBox bounds = BVH_BOX_EMPTY;
    for (uint32_t place = first; place < first + count; place++)
        bounds = bvh_box_join(bounds, entries.boxes[place]);
    return (BvhRun){first, count, bounds};
}

/* Every `step`th box of a run. */
typedef struct {
    const BvhBox *boxes;
    uint32_t end, step;
    BvhBox centres; /* around their centres */
} Sample;

static Sample sample_of(BvhEntries entries, const BvhRun *run)
{
    Sample sample = {entries.boxes + run->first, run->count,
                     run->count / MAX(FEWEST_SAMPLED, MIN(run->count / 16, MOST_SAMPLED)) | 1, BVH_BOX_EMPTY};
    for (uint32_t i = 0; i < sample.end; i += sample.step)
        sample.centres = bvh_box_join(sample.centres, bvh_box_centre(sample.boxes[i]));
    return sample;
}

static float spread_of(const Sample *sample, int axis)
{
    return LANE(sample->centres.max, axis) - LANE(sample->centres.min, axis);
}

static Plane middle_plane(const Sample *sample)
{
    int widest = spread_of(sample, 1) > spread_of(sample, 0);
    widest = spread_of(sample, 2) > spread_of(sample, widest) ? 2 : widest;
    return (Plane){widest, centre_of(&sample->centres, widest), INFINITY};
}

static void fill_bins(Bin bins[BIN_COUNT], const Sample *sample, int axis)
{
    for (int i = 0; i < BIN_COUNT; i++)
        bins[i] = (Bin){BVH_BOX_EMPTY, 0};
    const float start = LANE(sample->centres.min, axis), bins_per_unit = (float)BIN_COUNT / spread_of(sample, axis);
    for (uint32_t i = 0; i < sample->end; i += sample->step) {
        const float along = (centre_of(&sample->boxes[i], axis) - start) * bins_per_unit;
        Bin *bin = &bins[(int)(along < BIN_COUNT - 1 ? along : BIN_COUNT - 1)];
        bin->bounds = bvh_box_join(bin->bounds, sample->boxes[i]);
        bin->count++;
    }
}

/* The plane between bins with the lowest SAH cost along an axis, if it beats `best`. */
static Plane improve_plane(Plane best, const Sample *sample, int axis)
{
    Bin bins[BIN_COUNT];
    fill_bins(bins, sample, axis);

    double cost_above[BIN_COUNT];
    Bin side = {BVH_BOX_EMPTY, 0};
    for (int i = BIN_COUNT - 1; i > 0; i--) {
        side = (Bin){bvh_box_join(side.bounds, bins[i].bounds), side.count + bins[i].count};
        cost_above[i] = bvh_box_area(side.bounds) * side.count;
    }
    side = (Bin){BVH_BOX_EMPTY, 0};
    for (int i = 1; i < BIN_COUNT; i++) {
        side = (Bin){bvh_box_join(side.bounds, bins[i - 1].bounds), side.count + bins[i - 1].count};
        const double cost = bvh_box_area(side.bounds) * side.count + cost_above[i];
        if (cost < best.cost)
            best = (Plane){
                axis, LANE(sample->centres.min, axis) + spread_of(sample, axis) * (float)i / (float)BIN_COUNT, cost};
    }
    return best;
}

static Plane choose_plane(BvhEntries entries, const BvhRun *run)
{
    const Sample sample = sample_of(entries, run);
    Plane best = middle_plane(&sample);
    if (run->count < FEWEST_TO_BIN)
        return best;
    /* An axis along which the centres hardly spread seldom wins, so it is not worth a pass. */
    const float worthwhile = spread_of(&sample, best.axis) / 2;
    for (int axis = 0; axis < 3; axis++)
        if (spread_of(&sample, axis) > worthwhile)
            best = improve_plane(best, &sample, axis);
    return best;
}

/* Gives the index of the high side's first entry. Every entry is swapped, as a branch would often be mispredicted. */
static uint32_t partition(BvhEntries entries, const BvhRun *run, Plane plane)
{
    uint32_t boundary = run->first;
    for (uint32_t place = run->first; place < run->first + run->count; place++) {
        const bool is_low = centre_of(&entries.boxes[place], plane.axis) < plane.position;
        const BvhBox box = entries.boxes[place];
        const uint32_t item = entries.items[place];
        entries.boxes[place] = entries.boxes[boundary];
        entries.items[place] = entries.items[boundary];
        entries.boxes[boundary] = box;
        entries.items[boundary] = item;
        boundary += is_low;
    }
    return boundary;
}

static void part_at(BvhEntries entries, const BvhRun *run, uint32_t low_count, BvhRun *low, BvhRun *high)
{
    *low = bvh_run_measure(entries, run->first, low_count);
    *high = bvh_run_measure(entries, run->first + low_count, run->count - low_count);
}

void bvh_run_halve(BvhEntries entries, BvhRun run, BvhRun *low, BvhRun *high)
{
    part_at(entries, &run, run.count / 2, low, high);
}

void bvh_run_split(BvhEntries entries, BvhRun run, BvhRun *low, BvhRun *high)
{
    const uint32_t low_count = run.count == 2 ? 1 : partition(entries, &run, choose_plane(entries, &run)) - run.first;
    part_at(entries, &run, low_count > 0 && low_count < run.count ? low_count : run.count / 2, low, high);
}
