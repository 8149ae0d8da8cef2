#include "domain_layer/scene/scene_graph/world_entity.h"

#include "domain_layer/scene/scene_graph/known_world_entity.h"
#include "domain_layer/scene/scene_graph/node_cursor_entity.h"
#include "domain_layer/scene/scene_graph/version_entity.h"
#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/workers/shared_marks.h"
#include "domain_layer/structure/workers/vector_job.h"

/* Threads are woken for MANY_SUBTREES, or for FEW_SUBTREES that are known to hold MANY_BRANCHES. */
enum { FEW_SUBTREES = 32, MANY_SUBTREES = 512, MANY_BRANCHES = 2048 };

/* Gives a cache row to each node that has become a branch, and takes it from each that is one no more. */
static Result update_branch_rows(Store *store, Scene *scene)
{
    for (uint32_t slot = 0; scene->branches_may_differ && dirty_set_seek(&scene->stale_branches, &slot); slot++) {
        const NodeRow *links = node_entity_links(scene, slot);
        if (links && links->child_count) {
            TRY(result_of_allocation(
                mutable_sparse_map_put(&scene->branches, store_allocator(store), sizeof(Branch), slot)));
        } else {
            mutable_sparse_map_remove(&scene->branches, slot);
            dirty_set_unmark(&scene->stale_branches, slot);
        }
    }
    scene->branches_may_differ = false;
    return RESULT_OK;
}

static uint32_t parent_of(const Scene *scene, uint32_t slot)
{
    return node_entity_links(scene, slot)->parent;
}

/* Whether a branch or any ancestor is stale. A climb leaves its answer on its path, so no path is climbed twice. */
static bool is_within_stale(Scene *scene, uint32_t slot)
{
    uint32_t end = slot;
    while (end != ROOT_SLOT && !dirty_set_has(&scene->stale_branches, end) &&
           scene_state_branch(scene, end)->climbed_in != scene->revision)
        end = parent_of(scene, end);
    const bool answer = dirty_set_has(&scene->stale_branches, end) || scene_state_branch(scene, end)->below_stale;
    for (; slot != end; slot = parent_of(scene, slot)) {
        scene_state_branch(scene, slot)->climbed_in = scene->revision;
        scene_state_branch(scene, slot)->below_stale = answer;
    }
    return answer;
}

/* The stale branches that are below no other. Their subtrees share no node, so each can go to any thread. */
static void list_stale_subtrees(Scene *scene)
{
    const DirtySet *stale = &scene->stale_branches;
    NodeCursor nodes = node_cursor_over(scene);
    scene->stale_subtrees.count = 0;
    for (uint32_t first = 0; dirty_set_seek(stale, &first); first += DIRTY_WORD_BITS) {
        first -= first % DIRTY_WORD_BITS;
        node_cursor_move(&nodes, first);
        const uint64_t word = dirty_set_word_of(stale, first);
        for (uint64_t rest = word; rest; rest &= rest - 1) {
            const uint32_t slot = first + bits_lowest(rest);
            const uint32_t parent = node_cursor_links(&nodes, slot)->parent;
            /* In a skeleton, nearly each has a stale parent beside it. */
            if (parent - first < DIRTY_WORD_BITS && word >> (parent - first) & 1)
                continue;
            if (stale->count == 1 || !is_within_stale(scene, parent))
                scene->stale_subtrees.items[scene->stale_subtrees.count++] = slot;
        }
    }
}

/* One thread's way through branches, parents first. Flush its marker at the end. */
typedef struct {
    NodeCursor nodes, scout;
    DirtyMarker transformed;
} Descent;

static inline Descent descent_into(Scene *scene)
{
    return (Descent){node_cursor_over(scene), node_cursor_over(scene), {.set = &scene->moves.transformed}};
}

static inline const NodeRow *descend_to(Descent *descent, uint32_t slot)
{
    node_cursor_move(&descent->nodes, slot);
    return node_cursor_links(&descent->nodes, slot);
}

/* The one that the descent has come to. */
static inline const Branch *refresh_branch(Descent *descent, uint32_t slot, const Branch *parent)
{
    Branch *branch = node_cursor_branch(&descent->nodes, slot);
    AffineLanes above = {0}, matrix; /* gcc 16 takes the filling of a lane for a read of the others. */
    const bool visible = parent->visible && !node_cursor_is_hidden(&descent->nodes, slot);
    node_cursor_local(&descent->nodes, slot, &matrix);
    affine_lanes_load(&above, &parent->world);
    affine_lanes_multiply(&above, &matrix);
    affine_lanes_store(&matrix, &branch->world);
    branch->visible = visible;
    dirty_marker_mark(&descent->transformed, slot);
    return branch;
}

/* Breadth first: refreshes a subtree's top and lists the subtrees below it in its place, until there are `wanted` to
 * share out. That is the end of a small tree. Gives how many at the start of the list are done. */
static size_t split_subtrees(Scene *scene, size_t wanted)
{
    Descent descent = descent_into(scene);
    size_t done = 0;
    for (; done < scene->stale_subtrees.count && scene->stale_subtrees.count - done < wanted; done++) {
        const NodeRow *links = descend_to(&descent, scene->stale_subtrees.items[done]);
        refresh_branch(&descent, scene->stale_subtrees.items[done], scene_state_branch(scene, links->parent));
        for (uint32_t child = links->first_child, left = links->branch_count; left; child = links->next_sibling) {
            links = node_entity_links(scene, child);
            if (links->child_count) {
                scene->stale_subtrees.items[scene->stale_subtrees.count++] = child;
                left--;
            }
        }
    }
    dirty_marker_flush(&descent.transformed);
    return done;
}

typedef struct {
    Scene *scene;
    const uint32_t *tops;
} Subtrees;

static inline void refresh_subtree(Descent *descent, uint32_t top)
{
    const Scene *scene = descent->nodes.scene;
    const NodeRow *links = descend_to(descent, top);
    const Branch *parent = scene_state_branch(scene, links->parent);
    for (uint32_t slot = top;; links = descend_to(descent, slot)) {
        node_cursor_fetch_ahead(&descent->scout, slot, FETCH_AUTHORED | FETCH_OVERRIDE | FETCH_BRANCH);
        const Branch *branch = links->child_count ? refresh_branch(descent, slot, parent) : NULL;
        if (links->branch_count) {
            parent = branch;
            slot = links->first_child;
            continue;
        }
        /* With no branch below, on to the next sibling of the nearest ancestor that has one. */
        while (slot != top && !links->next_sibling)
            links = descend_to(descent, slot = links->parent);
        if (slot == top)
            return;
        parent = scene_state_branch(scene, links->parent);
        slot = links->next_sibling;
    }
}

static void refresh_subtrees(void *context, size_t begin, size_t end, uint32_t worker)
{
    (void)worker;
    const Subtrees *subtrees = context;
    Descent descent = descent_into(subtrees->scene);
    for (size_t i = begin; i < end; i++)
        refresh_subtree(&descent, subtrees->tops[i]);
    dirty_marker_flush(&descent.transformed);
}
VECTOR_JOB(refresh_subtrees)

static Result refresh_branches(Store *store, Scene *scene)
{
    TRY(update_branch_rows(store, scene));
    if (!scene->stale_branches.count)
        return RESULT_OK;
    TRY(ARRAY_RESERVE(store_allocator(store), &scene->stale_subtrees, scene->branches.count));
    list_stale_subtrees(scene);
    const size_t done =
        split_subtrees(scene, scene->stale_branches.count < MANY_BRANCHES ? MANY_SUBTREES : FEW_SUBTREES);
    const size_t left = scene->stale_subtrees.count - done;
    Workers *workers = store_workers(store);
    workers_run(workers, store_allocator(store), left, left / FEW_SUBTREES, VECTOR_JOB_FOR(workers, refresh_subtrees),
                &(Subtrees){scene, scene->stale_subtrees.items + done});
    dirty_set_clear(&scene->stale_branches);
    return RESULT_OK;
}

Result world_entity_refresh(Store *store, Scene *scene)
{
    if (scene->refreshed_revision == scene->revision)
        return RESULT_OK;
    version_entity_catch_up(store, scene);
    TRY(refresh_branches(store, scene));
    known_world_entity_forget_all(scene);
    known_world_entity_publish_changes(store, scene);
    scene->refreshed_revision = scene->revision;
    return RESULT_OK;
}
