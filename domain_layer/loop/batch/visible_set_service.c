#include "domain_layer/loop/batch/visible_set_service.h"

#include "domain_layer/loop/batch/culling.h"
#include "domain_layer/loop/batch/gathering.h"
#include "domain_layer/loop/batch/pivots.h"

#include <string.h>

static bool viewpoints_equal(const Viewpoint *a, const Viewpoint *b)
{
    for (size_t i = 0; i < COUNT_OF(a->clip_from_world.m); i++)
        if (a->clip_from_world.m[i] != b->clip_from_world.m[i])
            return false;
    return dvec3_is_zero(dvec3_subtract(a->eye, b->eye)) && a->orders_blended == b->orders_blended;
}

/* Culls, and says whether the same members are in view as before. */
static Result cull(Store *store, SceneBatches *batches, VisibleSet *set, bool *same)
{
    TRY(culling_find_spans(store, batches, &set->viewpoint, &set->next_spans));
    const Spans before = set->spans;
    set->spans = set->next_spans;
    set->next_spans = before;
    *same = before.count == set->spans.count &&
            (!before.count || memcmp(before.items, set->spans.items, before.count * sizeof(Span)) == 0);
    return RESULT_OK;
}

/* Whether instances that were gathered at `revision` need at most the moves that the batches have listed. */
static bool can_keep(const SceneBatches *batches, uint64_t revision)
{
    return revision == batches->revision ||
           (revision == batches->previous_revision && revision >= batches->layout_revision);
}

Result visible_set_service_update(Store *store, const Scene *scene, SceneBatches *batches, const Viewpoint *viewpoint,
                                  VisibleSet *set)
{
    /* A choice of nodes has no revision, so a set that is filtered, or was, is always gathered. */
    const uint64_t revision = viewpoint->only || set->viewpoint.only ? 0 : set->revision;
    if (revision == batches->revision && viewpoints_equal(viewpoint, &set->viewpoint)) {
        TRACE(store, "visible_set_service_update: nothing has changed: %u of %u items in view", set->count,
              batches->item_count);
        return RESULT_OK;
    }
    set->revision = 0;
    set->viewpoint = *viewpoint;

    bool same_members;
    TRY(cull(store, batches, set, &same_members));
    const bool keep = same_members && can_keep(batches, revision) && pivots_still_serve(batches, set);
    if (!keep) {
        TRY(pivots_choose(store, batches, set));
        TRY(gathering_write_all(store, batches, set));
    } else if (revision != batches->revision) {
        TRY(gathering_patch(store, batches, set));
    }
    if (!keep || batches->pose_revision > revision)
        gathering_write_poses(store, scene, set);
    pivots_follow(batches, set);
    TRY(gathering_order_blended(store, batches, set));

    set->revision = batches->revision;
    TRACE(store, "visible_set_service_update: culled %u of %u items; %s %u instances on %zu anchors",
          batches->item_count - set->count, batches->item_count, keep ? "kept" : "gathered", set->count,
          set->anchors.count);
    return RESULT_OK;
}
