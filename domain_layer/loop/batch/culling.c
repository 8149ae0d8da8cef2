/* One thread descends the BVHs, and lists what is wholly in view and the leaves that straddle a plane. Testing those
 * leaves' members is most of the work, and is shared among the workers. */
#include "domain_layer/loop/batch/culling.h"

#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/workers/vector_job.h"

/* A plane mask has a bit for each frustum plane that a box may still cross. */
enum { ALL_PLANES = (1 << PLANE_COUNT) - 1, OUTSIDE = 1 << PLANE_COUNT };

enum { PLANE_LANES = 4, PLANE_GROUPS = (PLANE_COUNT + PLANE_LANES - 1) / PLANE_LANES };

/* Fewer straddling leaves than FEWEST_TO_SHARE are not worth waking threads for. */
enum { MOST_CANDIDATES = 2048, FEWEST_TO_SHARE = 256, CANDIDATES_PER_SHARE = 64 };

static const double LARGEST_LANTERN_METRES = 1;

/* A view's planes in one anchor's space, with a lane for each. */
typedef struct {
    const SceneBatches *batches;
    const Viewpoint *viewpoint;
    const Dvec4 *world_planes;
    const Anchor *anchor;
    struct {
        DoubleLanes x, y, z, w;
    } planes[PLANE_GROUPS];
} Frustum;

typedef struct {
    Span span;
    uint16_t planes; /* that it crosses; if any, it is a leaf */
    uint16_t kept;   /* of a leaf, a bit for each member that is in view */
} Candidate;

_Static_assert(ANCHOR_BVH_WIDTH <= 16, "`kept` has a bit for each member of a leaf");

typedef struct {
    Store *store;
    Anchor *anchors;
    Frustum frustum;
    Candidate *candidates;
    size_t candidate_count, leaf_count;
    Spans *spans;
} Traversal;

static void enter_anchor(Frustum *frustum, const Anchor *anchor)
{
    const Affine *space = &anchor->matrix;
    const Dvec3 from_eye = dvec3_subtract(space->translation, frustum->viewpoint->eye);
    frustum->anchor = anchor;
    for (size_t i = 0; i < PLANE_COUNT; i++) {
        const Dvec4 plane = frustum->world_planes[i];
        const Dvec3 normal = {plane.x, plane.y, plane.z};
        LANE(frustum->planes[i / PLANE_LANES].x, i % PLANE_LANES) = dvec3_dot(normal, space->x);
        LANE(frustum->planes[i / PLANE_LANES].y, i % PLANE_LANES) = dvec3_dot(normal, space->y);
        LANE(frustum->planes[i / PLANE_LANES].z, i % PLANE_LANES) = dvec3_dot(normal, space->z);
        LANE(frustum->planes[i / PLANE_LANES].w, i % PLANE_LANES) = plane.w + dvec3_dot(normal, from_eye);
    }
}

/* Those of `planes` that the box crosses, or OUTSIDE. */
static inline unsigned crossed_planes(const Frustum *frustum, Dvec3 centre, Dvec3 half_size, unsigned planes)
{
    unsigned reached = 0, inside = 0;
    for (unsigned group = 0; group < PLANE_GROUPS && planes >> group * PLANE_LANES; group++) {
        DoubleLanes x = frustum->planes[group].x, y = frustum->planes[group].y, z = frustum->planes[group].z;
        DoubleLanes distance, radius;
        LANES_SET(distance,
                  EACH(x) * centre.x + EACH(y) * centre.y + EACH(z) * centre.z + EACH(frustum->planes[group].w));
        double_lanes_abs(&x);
        double_lanes_abs(&y);
        double_lanes_abs(&z);
        LANES_SET(radius, EACH(x) * half_size.x + EACH(y) * half_size.y + EACH(z) * half_size.z);
        DoubleLaneMask is_reached, is_inside;
        LANES_SET(is_reached, EACH_WHERE(EACH(distance) >= -EACH(radius)));
        LANES_SET(is_inside, EACH_WHERE(EACH(distance) >= EACH(radius)));
        reached |= double_lane_mask_bits(&is_reached) << group * PLANE_LANES;
        inside |= double_lane_mask_bits(&is_inside) << group * PLANE_LANES;
    }
    return planes & ~reached ? OUTSIDE : planes & ~inside;
}

/* Authors put a lamp inside something that glows. One that glows only in parts may be a whole room with its lights
 * painted on, so it must also be small. A box that holds the eye crosses the near plane, and so is never kept whole. */
static bool is_bulb(const Frustum *frustum, const Item *item)
{
    if (!frustum->viewpoint->without_bulbs || !frustum->batches->batches.items[item->batch].glows)
        return false;
    const Box own = item_transform_box(&item->transform), box = box_transform(&own, &frustum->anchor->matrix);
    const Dvec3 eye = frustum->viewpoint->eye, half = box_half_size(&box);
    return dvec3_is_zero(dvec3_subtract(eye, dvec3_min(dvec3_max(eye, box.min), box.max))) &&
           (!frustum->batches->batches.items[item->batch].glows_in_parts ||
            2 * scalar_max(half.x, scalar_max(half.y, half.z)) <= LARGEST_LANTERN_METRES);
}

static inline uint16_t test_leaf(const Frustum *frustum, const Candidate *leaf)
{
    const uint32_t *members = frustum->anchor->members.items + leaf->span.first;
    unsigned kept = 0;
    for (uint32_t i = 0; i < leaf->span.count; i++) {
        const Item *item = &frustum->batches->items.items[members[i]];
        if (members[i] &&
            crossed_planes(frustum, item_transform_centre(&item->transform), dvec3_from_vec3(item->transform.half_size),
                           leaf->planes) != OUTSIDE &&
            !is_bulb(frustum, item))
            kept |= 1U << i;
    }
    return (uint16_t)kept;
}

static void test_leaves(void *context, size_t begin, size_t end, uint32_t worker)
{
    (void)worker;
    const Traversal *traversal = context;
    Frustum frustum = traversal->frustum;
    for (Candidate *leaf = traversal->candidates + begin; leaf < traversal->candidates + end; leaf++) {
        if (!leaf->planes)
            continue;
        if (frustum.anchor != &traversal->anchors[leaf->span.anchor])
            enter_anchor(&frustum, &traversal->anchors[leaf->span.anchor]);
        leaf->kept = test_leaf(&frustum, leaf);
    }
}
VECTOR_JOB(test_leaves)

static Result accept(Traversal *traversal, Span span)
{
    Span *last = traversal->spans->count ? &traversal->spans->items[traversal->spans->count - 1] : NULL;
    if (!last || last->anchor != span.anchor || last->first + last->count != span.first)
        return ARRAY_PUSH(store_allocator(traversal->store), traversal->spans, span);
    last->count += span.count;
    return RESULT_OK;
}

static Result accept_kept(Traversal *traversal, const Candidate *leaf)
{
    traversal->anchors[leaf->span.anchor].wasted_tests += leaf->span.count - bits_count(leaf->kept);
    for (unsigned rest = leaf->kept; rest; rest &= rest - 1)
        TRY(accept(traversal, (Span){leaf->span.anchor, leaf->span.first + bits_lowest(rest), 1}));
    return RESULT_OK;
}

/* Turns the candidates so far into spans. */
static Result settle(Traversal *traversal)
{
    const size_t count = traversal->candidate_count;
    Workers *workers = store_workers(traversal->store);
    workers_run(workers, store_allocator(traversal->store), count,
                traversal->leaf_count < FEWEST_TO_SHARE ? count : CANDIDATES_PER_SHARE,
                VECTOR_JOB_FOR(workers, test_leaves), traversal);
    traversal->candidate_count = traversal->leaf_count = 0;
    for (const Candidate *next = traversal->candidates; next < traversal->candidates + count; next++)
        TRY(next->planes ? accept_kept(traversal, next) : accept(traversal, next->span));
    return RESULT_OK;
}

/* The recursion goes no deeper than ANCHOR_BVH_LEVEL_LIMIT. */
static Result visit_box(Traversal *traversal, uint32_t level, size_t index, unsigned planes)
{
    const Anchor *anchor = traversal->frustum.anchor;
    const Box *box = &anchor->levels[level].items[index];
    planes =
        box_is_empty(box) ? OUTSIDE : crossed_planes(&traversal->frustum, box_centre(box), box_half_size(box), planes);
    if (planes == OUTSIDE)
        return RESULT_OK;
    if (!planes || level == 0) {
        const size_t width = (size_t)ANCHOR_BVH_WIDTH << ANCHOR_BVH_WIDTH_BITS * level, first = index * width;
        const Span span = {(uint32_t)(anchor - traversal->anchors), (uint32_t)first,
                           (uint32_t)MIN(width, anchor->members.count - first)};
        traversal->candidates[traversal->candidate_count++] = (Candidate){span, (uint16_t)planes, 0};
        traversal->leaf_count += planes != 0;
        return traversal->candidate_count == MOST_CANDIDATES ? settle(traversal) : RESULT_OK;
    }
    for (size_t i = index * ANCHOR_BVH_WIDTH; i < (index + 1) * ANCHOR_BVH_WIDTH && i < anchor->levels[level - 1].count;
         i++)
        TRY(visit_box(traversal, level - 1, i, planes));
    return RESULT_OK;
}

Result culling_find_spans(Store *store, SceneBatches *batches, const Viewpoint *viewpoint, Spans *spans)
{
    Dvec4 planes[PLANE_COUNT];
    mat4_frustum_planes(&viewpoint->clip_from_world, planes);
    Candidate candidates[MOST_CANDIDATES];
    Traversal traversal = {.store = store,
                           .anchors = batches->anchors.items,
                           .frustum = {.batches = batches, .viewpoint = viewpoint, .world_planes = planes},
                           .candidates = candidates,
                           .spans = spans};
    spans->count = 0;
    for (const Anchor *anchor = traversal.anchors; anchor && anchor < traversal.anchors + batches->anchors.count;
         anchor++) {
        if (!anchor->item_count)
            continue;
        enter_anchor(&traversal.frustum, anchor);
        TRY(visit_box(&traversal, anchor->level_count - 1, 0, ALL_PLANES));
    }
    return settle(&traversal);
}
