#include "domain_layer/loop/batch/lod_sorting_service.h"

#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/geometry/lod_value.h"

/* Level 0 is the geometry's own triangles. */
enum { RANGE_COUNT = LOD_LIMIT + 1 };

/* By distance and not by depth, so that turning the camera changes no level. A deformed item's matrix may not hold its
 * scale, but its box does. */
static double pixels_across(const SceneBatches *batches, const Viewpoint *viewpoint, const Item *item, double radius)
{
    const Affine *anchor = &batches->anchors.items[item->anchor].matrix;
    const ItemTransform *t = &item->transform;
    const Vec3 axes[] = {t->x, t->y, t->z};
    double largest = 0;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const Dvec3 axis = affine_direction(anchor, dvec3_from_vec3(axes[i]));
        largest = scalar_max(dvec3_dot(axis, axis), largest);
    }
    radius =
        t->pose_texels ? dvec3_length(affine_direction(anchor, dvec3_from_vec3(t->half_size))) : radius * sqrt(largest);
    const float *m = viewpoint->clip_from_world.m;
    if (m[3] == 0 && m[7] == 0 && m[11] == 0)
        return 2 * radius * viewpoint->pixels_per_unit;
    const double distance =
        dvec3_length(dvec3_subtract(affine_point(anchor, item_transform_centre(t)), viewpoint->eye));
    return distance > radius ? 2 * radius * viewpoint->pixels_per_unit / (distance - radius) : INFINITY;
}

static void swap_instances(VisibleSet *set, uint32_t a, uint32_t b)
{
    const Instance instance = set->instances.items[a];
    const Occupant occupant = set->occupants.items[a];
    set->instances.items[a] = set->instances.items[b];
    set->occupants.items[a] = set->occupants.items[b];
    set->instances.items[b] = instance;
    set->occupants.items[b] = occupant;
    set->instance_of_item.items[set->occupants.items[a].item] = a;
    set->instance_of_item.items[occupant.item] = b;
    dirty_set_mark(&set->changes.patched, a);
    dirty_set_mark(&set->changes.patched, b);
}

/* American flag sort: a counting sort in place. */
static void sort_run(VisibleSet *set, const Run *run, const uint32_t counts[RANGE_COUNT])
{
    const Occupant *occupants = set->occupants.items;
    uint32_t next[RANGE_COUNT], ends[RANGE_COUNT];
    for (uint32_t lod = 0, end = run->first; lod < RANGE_COUNT; lod++) {
        next[lod] = end;
        ends[lod] = end += counts[lod];
    }
    for (uint32_t lod = 0; lod < RANGE_COUNT; lod++) {
        while (next[lod] < ends[lod]) {
            const uint32_t own = occupants[next[lod]].lod;
            if (own != lod && occupants[next[own]].lod != own)
                swap_instances(set, next[lod], next[own]);
            next[own]++;
        }
    }
}

void lod_sorting_service_sort(const Store *store, const SceneBatches *batches, VisibleSet *set)
{
    for (const Run *run = set->runs.items; run && run < set->runs.items + set->runs.count; run++) {
        const Batch *batch = &batches->batches.items[run->batch];
        if (!batch->has_lods)
            continue;
        const Geometry *geometry = geometry_entity_at(store, id_slot(batch->key.geometry));
        const Lods *lods = geometry_lods(geometry);
        const double radius = dvec3_length(box_half_size(&geometry->bounds));
        const uint32_t coarsest = set->viewpoint.pixels_per_unit > 0 ? lods->count : 0;
        uint32_t counts[RANGE_COUNT] = {0};
        for (Occupant *it = set->occupants.items + run->first; it < set->occupants.items + run->first + run->count;
             it++) {
            const double pixels = pixels_across(batches, &set->viewpoint, &batches->items.items[it->item], radius);
            for (it->lod = 0; it->lod < coarsest && pixels < lods->lods[it->lod].below_pixels;)
                it->lod++;
            counts[it->lod]++;
        }
        sort_run(set, run, counts);
    }
}
