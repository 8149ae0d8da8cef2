#include "domain_layer/loop/batch/gathering.h"

#include "domain_layer/loop/batch/keyed_value.h"
#include "domain_layer/loop/batch/pivots.h"
#include "domain_layer/loop/batch/runs.h"
#include "domain_layer/scene/pose/pose_entity.h"

#include <string.h>

/* A run gets one part in so many to spare: for items that are added, or for those that come into view too. */
enum { SPARE_IF_ALL_IN_VIEW = 64, SPARE_IF_CULLED = 4 };

static const uint32_t *members_of(const SceneBatches *batches, const Span *span)
{
    return batches->anchors.items[span->anchor].members.items + span->first;
}

static bool is_kept(const SceneBatches *batches, const VisibleSet *set, uint32_t item)
{
    return item && viewpoint_sees(&set->viewpoint, batches, &batches->items.items[item]) &&
           (!set->viewpoint.only || dirty_set_has(set->viewpoint.only, batches->items.items[item].node));
}

static const BatchDrawing *drawing_of(const SceneBatches *batches, uint32_t item)
{
    return &batches->batches.items[batches->items.items[item].batch].drawing;
}

/* Opens a run for each draw in view, and counts its items in its `room`. */
static Result count_span(Store *store, const SceneBatches *batches, VisibleSet *set, const Span *span)
{
    const uint32_t *members = members_of(batches, span);
    for (uint32_t k = 0; k < span->count; k++) {
        if (!is_kept(batches, set, members[k]))
            continue;
        const uint32_t key = drawing_of(batches, members[k])->key;
        Run *run = runs_find(set, key);
        if (!run)
            TRY(runs_open(store, set, key, &run));
        run->room++;
    }
    return RESULT_OK;
}

static Result lay_out_runs(Store *store, const SceneBatches *batches, VisibleSet *set)
{
    for (size_t i = 0; i < set->runs.count; i++)
        set->count += set->runs.items[i].room;
    const uint32_t share = set->count == batches->item_count ? SPARE_IF_ALL_IN_VIEW : SPARE_IF_CULLED;
    TRY(runs_reserve_instances(store, set, (size_t)set->count + set->count / share));
    for (size_t i = 0; i < set->runs.count; i++) {
        Run *run = &set->runs.items[i];
        TRY(runs_allot(store, set, run, run->room + run->room / share));
    }
    return RESULT_OK;
}

static Result write_span(Store *store, const SceneBatches *batches, VisibleSet *set, const Span *span)
{
    const uint32_t *members = members_of(batches, span);
    uint32_t viewed_anchor;
    TRY(pivots_acquire(store, batches, set, span->anchor, &viewed_anchor));
    for (uint32_t k = 0; k < span->count; k++) {
        if (!is_kept(batches, set, members[k]))
            continue;
        const BatchDrawing *drawing = drawing_of(batches, members[k]);
        Run *run = &set->runs.items[set->run_of_key.items[drawing->key]];
        runs_write_instance(set, runs_append(set, run, members[k], drawing), &batches->items.items[members[k]], drawing,
                            viewed_anchor);
    }
    return RESULT_OK;
}

Result gathering_write_all(Store *store, const SceneBatches *batches, VisibleSet *set)
{
    set->runs.count = set->anchors.count = set->anchor_texels.count = 0;
    set->count = set->runs_end = 0;
    set->changes.instances = set->changes.poses = true;
    for (size_t i = 0; i < set->spans.count; i++)
        TRY(count_span(store, batches, set, &set->spans.items[i]));
    TRY(lay_out_runs(store, batches, set));
    for (size_t i = 0; i < set->spans.count; i++)
        TRY(write_span(store, batches, set, &set->spans.items[i]));
    return RESULT_OK;
}

/* The parts of one node share a pose, which is found by the node's first item. */
static Result lay_out_pose(Store *store, const SceneBatches *batches, VisibleSet *set, uint32_t number)
{
    const Item *item = &batches->items.items[set->occupants.items[number].item];
    uint32_t *pose = &set->pose_of_item.items[batches->nodes.items[item->node].first_item];
    if (*pose >= set->poses.count || set->poses.items[*pose].node != item->node) {
        *pose = (uint32_t)set->poses.count;
        TRY(ARRAY_PUSH(store_allocator(store), &set->poses,
                       (ViewedPose){item->node, (uint32_t)set->pose_texels.count}));
        set->pose_texels.count += item->transform.pose_texels;
    }
    if (set->instances.items[number].shape != set->poses.items[*pose].texel)
        dirty_set_mark(&set->changes.patched, number);
    set->instances.items[number].shape = set->poses.items[*pose].texel;
    return RESULT_OK;
}

static Result lay_out_poses(Store *store, const SceneBatches *batches, VisibleSet *set)
{
    set->poses.count = set->pose_texels.count = 0;
    for (size_t i = 0; i < set->runs.count; i++) {
        const Run run = set->runs.items[i];
        for (uint32_t k = 0; batch_is_deformed(&batches->batches.items[run.batch]) && k < run.count; k++)
            TRY(lay_out_pose(store, batches, set, run.first + k));
    }
    return ARRAY_RESERVE(store_allocator(store), &set->pose_texels, set->pose_texels.count);
}

static void write_pose(const Pose *pose, Texel *texels)
{
    Texel *weights = texels + 1 + MATRIX_TEXELS * pose->joint_count;
    uint32_t active = 0;
    for (uint32_t target = 0; target < pose->weight_count; target++) {
        weights[target] = (Texel){{0}};
        if (pose->weights[target] != 0)
            weights[active++] = (Texel){{(float)target, pose->weights[target]}};
    }
    texels[0] = (Texel){{(float)pose->joint_count, (float)active}};
    if (pose->joint_count)
        memcpy(texels + 1, pose->joints, pose->joint_count * sizeof *pose->joints);
}

Result gathering_write_poses(Store *store, const Scene *scene, const SceneBatches *batches, VisibleSet *set)
{
    TRY(lay_out_poses(store, batches, set));
    for (size_t i = 0; i < set->poses.count; i++) {
        const ViewedPose *viewed = &set->poses.items[i];
        write_pose(pose_entity_find(store, scene, viewed->node), &set->pose_texels.items[viewed->texel]);
    }
    return RESULT_OK;
}

/* By the depth of the middle of each item's box. */
static const Keyed *sort_back_to_front(const SceneBatches *batches, VisibleSet *set)
{
    Dvec4 planes[PLANE_COUNT];
    mat4_frustum_planes(&set->viewpoint.clip_from_world, planes);
    const Dvec3 forward = {planes[PLANE_NEAR].x, planes[PLANE_NEAR].y, planes[PLANE_NEAR].z};
    size_t count = 0;
    for (size_t i = 0; i < set->runs.count; i++) {
        const Run run = set->runs.items[i];
        for (uint32_t k = run.first; batches->batches.items[run.batch].blended && k < run.first + run.count; k++) {
            const Item *item = &batches->items.items[set->occupants.items[k].item];
            const Dvec3 centre =
                affine_point(&batches->anchors.items[item->anchor].matrix, item_transform_centre(&item->transform));
            const double depth = dvec3_dot(dvec3_subtract(centre, set->viewpoint.eye), forward);
            /* At equal depths the nodes decide, so that the order does not depend on how the view was culled. */
            set->sort_room.items[count++] =
                (Keyed){(uint64_t)keyed_value_from_float((float)-depth) << 32 | item->node, k};
        }
    }
    return keyed_value_sort(set->sort_room.items, count);
}

/* Copies that are where they were in the last frame need no upload. */
static void append_blended(VisibleSet *set, uint32_t number, size_t uploaded)
{
    const Occupant occupant = set->occupants.items[number];
    const uint32_t original = set->run_of_key.items[occupant.key], place = (uint32_t)set->instances.count++;
    Runs *runs = &set->blended_runs;
    if (!runs->count || runs->items[runs->count - 1].original != original)
        runs->items[runs->count++] =
            (Run){set->runs.items[original].batch, place, .original = original, .key = occupant.key};
    runs->items[runs->count - 1].count++;
    runs->items[runs->count - 1].pooled_elements += occupant.element_count;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is asked, and there is no padding. */
    if (place >= uploaded || memcmp(&set->instances.items[place], &set->instances.items[number], sizeof(Instance)) != 0)
        dirty_set_mark(&set->changes.patched, place);
    set->occupants.items[place].lod = occupant.lod;
    set->instances.items[place] = set->instances.items[number];
}

Result gathering_order_blended(Store *store, const SceneBatches *batches, VisibleSet *set)
{
    const Allocator *allocator = store_allocator(store);
    const size_t uploaded = set->instances.count;
    size_t count = 0;
    for (uint32_t i = 0; i < set->runs.count && set->viewpoint.orders_blended; i++)
        count += batches->batches.items[set->runs.items[i].batch].blended ? set->runs.items[i].count : 0;
    set->instances.count = set->runs_end;
    set->blended_runs.count = 0;
    if (!count)
        return RESULT_OK;
    TRY(ARRAY_RESERVE(allocator, &set->sort_room, 2 * count));
    TRY(ARRAY_RESERVE(allocator, &set->blended_runs, count));
    TRY(runs_reserve_instances(store, set, set->runs_end + count));

    const Keyed *sorted = sort_back_to_front(batches, set);
    for (size_t i = 0; i < count; i++)
        append_blended(set, sorted[i].number, uploaded);
    return RESULT_OK;
}
