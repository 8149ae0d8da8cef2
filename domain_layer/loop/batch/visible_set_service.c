#include "domain_layer/loop/batch/visible_set_service.h"

#include "domain_layer/loop/batch/culling.h"
#include "domain_layer/loop/batch/gathering.h"
#include "domain_layer/loop/batch/patching.h"
#include "domain_layer/loop/batch/pivots.h"
#include "domain_layer/loop/batch/runs.h"
#include "domain_layer/loop/batch/viewed_values.h"
#include "domain_layer/structure/container/hash.h"

static bool viewpoints_equal(const Viewpoint *a, const Viewpoint *b)
{
    for (size_t i = 0; i < COUNT_OF(a->clip_from_world.m); i++)
        if (a->clip_from_world.m[i] != b->clip_from_world.m[i])
            return false;
    return dvec3_is_zero(dvec3_subtract(a->eye, b->eye)) && a->orders_blended == b->orders_blended &&
           a->without_bulbs == b->without_bulbs && a->pixels_per_unit == b->pixels_per_unit;
}

/* A choice of nodes has no revision, so it is known by its bits. */
static uint64_t hash_of_choice(const DirtySet *only)
{
    return only ? hash_bytes(only->groups.items, only->groups.count * sizeof(DirtyGroup)) | 1 : 0;
}

static Result cull(Store *store, SceneBatches *batches, VisibleSet *set)
{
    const Spans spare = set->previous_spans;
    set->previous_spans = set->spans;
    set->spans = spare;
    return culling_find_spans(store, batches, &set->viewpoint, &set->spans);
}

Result visible_set_service_update(Store *store, const Scene *scene, SceneBatches *batches, const Viewpoint *viewpoint,
                                  LodSorter *sort_by_lod, VisibleSet *set)
{
    const uint64_t choice = hash_of_choice(viewpoint->only);
    const bool trusted = choice == set->choice && viewpoint->layers == set->viewpoint.layers &&
                         id_equal(set->scene, scene_entity_id(scene));
    const uint64_t revision = trusted ? set->revision : 0;
    if (revision == batches->revision && viewpoints_equal(viewpoint, &set->viewpoint)) {
        TRACE(store, "visible_set_service_update: nothing has changed: %u of %u items in view", set->count,
              batches->item_count);
        return RESULT_OK;
    }
    set->revision = 0;
    set->viewpoint = *viewpoint;

    TRY(cull(store, batches, set));
    TRY(runs_cover_scene(store, batches, set));
    const bool keep = !choice && revision >= batches->layout_revision && patching_is_worthwhile(batches, set) &&
                      pivots_still_serve(batches, set);
    TRY(keep ? patching_apply(store, batches, set) : gathering_write_all(store, batches, set));
    runs_settle(batches, set);
    set->changes.poses |= batches->pose_revision > revision;
    if (set->changes.poses)
        TRY(gathering_write_poses(store, scene, batches, set));
    pivots_follow(batches, set);
    if (sort_by_lod)
        sort_by_lod(store, batches, set);
    TRY(viewed_values_write(store, scene, batches, !keep || batches->values_revision > revision, set));
    TRY(gathering_order_blended(store, batches, set));

    set->scene = scene_entity_id(scene);
    set->choice = choice;
    set->revision = batches->revision;
    set->journal_length = batches->journal_length;
    TRACE(store, "visible_set_service_update: culled %u of %u items; %s %u instances on %zu anchors",
          batches->item_count - set->count, batches->item_count, keep ? "kept" : "gathered", set->count,
          set->anchors.count);
    return RESULT_OK;
}
