#include "domain_layer/loop/batch/moved_items.h"

#include "domain_layer/loop/batch/anchor_entity.h"
#include "domain_layer/loop/batch/batch_entity.h"
#include "domain_layer/loop/batch/item_entity.h"
#include "domain_layer/loop/batch/section_traits_value.h"
#include "domain_layer/scene/pose/pose_entity.h"
#include "domain_layer/scene/scene_graph/node_cursor_entity.h"
#include "domain_layer/scene/scene_graph/node_mesh_entity.h"
#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/container/prefetch.h"
#include "domain_layer/structure/workers/shared_marks.h"
#include "domain_layer/structure/workers/vector_job.h"

/* Fewer moved nodes are not worth waking threads for. */
enum { FEWEST_TO_SHARE = 2048 };

Result moved_items_reserve(Store *store, Scene *scene)
{
    const size_t room = world_entity_changes(scene, WATCHER_RENDER)->groups.count * DIRTY_GROUP_SLOTS;
    NodeSorting *sorting = batch_entity_sorting(store);
    MeshNodes *nodes = batch_entity_mesh_nodes(store, scene);
    DirtySet *const sets[] = {&sorting->parents, &sorting->leaders, &sorting->moved,
                              &nodes->all,       &nodes->plain,     &nodes->parents};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        TRY(dirty_set_reserve(sets[i], store_allocator(store), (uint32_t)room));
    return RESULT_OK;
}

static bool is_plain(const Store *store, const SceneBatches *batches, const Scene *scene, uint32_t slot,
                     const MeshRow *row)
{
    if (node_mesh_entity_instances(scene, slot) || pose_entity_find(store, scene, slot))
        return false;
    const Item *items = batches->items.items;
    uint32_t count = 0;
    for (uint32_t item = batches->nodes.items[slot].first_item; item; item = items[item].next_of_node, count++)
        if (batch_traits_unscoped(batches->batches.items[items[item].batch].key.traits) & ~(uint32_t)BATCH_MIRRORED ||
            batch_is_widened(&batches->batches.items[items[item].batch]))
            return false;
    return count == mesh_entity_at(store, row->mesh)->part_count;
}

void moved_items_classify(const Store *store, const SceneBatches *batches, const Scene *scene, uint32_t slot)
{
    MeshNodes *nodes = batch_entity_mesh_nodes(store, scene);
    const MeshRow *row = node_mesh_entity_get(scene, slot);
    (row ? dirty_set_mark : dirty_set_unmark)(&nodes->all, slot);
    (row && is_plain(store, batches, scene, slot, row) ? dirty_set_mark : dirty_set_unmark)(&nodes->plain, slot);
    if (row)
        dirty_set_mark(&nodes->parents, node_entity_links(scene, slot)->parent);
}

/* What siblings share. They are usually neighbours, so it is worked out once for many. */
typedef struct {
    uint32_t slot, carrier, anchor;
    bool is_visible, anchor_mirrors;
    AffineLanes world;
} Parent;

/* One thread's way through the moved nodes. */
typedef struct {
    const SceneBatches *batches;
    Scene *scene;
    const DirtySet *plain;
    NodeCursor nodes, scout;
    Parent parent;
    DirtyMarker moved, stale_boxes;
} Mover;

static inline void enter_parent(Mover *mover, uint32_t slot, uint32_t child)
{
    const SceneBatches *batches = mover->batches;
    const Branch *branch = scene_state_branch(mover->scene, slot);
    Parent *parent = &mover->parent;
    parent->slot = slot;
    parent->carrier = anchor_entity_find_carrier(batches, mover->scene, child);
    parent->anchor = parent->carrier ? batches->nodes.items[parent->carrier].anchor : WORLD_ANCHOR;
    parent->anchor_mirrors = affine_determinant(&batches->anchors.items[parent->anchor].matrix) < 0;
    parent->is_visible = branch->visible;
    affine_lanes_load(&parent->world, &branch->world);
    anchor_entity_aim_marker(&batches->anchors.items[parent->anchor], &mover->stale_boxes);
}

static inline void note_move(Mover *mover, uint32_t slot, const Item *item)
{
    anchor_entity_note_shared_move(&mover->batches->anchors.items[item->anchor], &mover->stale_boxes, item->member);
    dirty_marker_mark(&mover->moved, slot);
}

/* For a node whose items stand in the world, or in its parent's anchor. Their axes and boxes stay as they are. */
static inline bool translate_items(Mover *mover, uint32_t slot)
{
    const Dvec3 *own = &node_cursor_authored(&mover->nodes, slot)->translation;
    DoubleLanes place = LANES_OF_XYZ(*own);
    if (!mover->parent.carrier) {
        affine_lanes_turn(&mover->parent.world, &place);
        affine_lanes_move(&mover->parent.world, &place);
    }
    const Dvec3 translation = dvec3_from_lanes(&place);
    if (!dvec3_is_finite(translation))
        return false;
    for (uint32_t number = mover->batches->nodes.items[slot].first_item; number;) {
        Item *item = &mover->batches->items.items[number];
        if (item->anchor != mover->parent.anchor)
            return false;
        if (!dvec3_is_zero(dvec3_subtract(item->transform.translation, translation))) {
            item->transform.translation = translation;
            note_move(mover, slot, item);
        }
        number = item->next_of_node;
    }
    return true;
}

/* The node's matrix in its anchor, as anchor_entity_place gives it. */
static inline void place_node(Mover *mover, uint32_t slot, AffineLanes *matrix)
{
    if (!mover->parent.carrier || mover->parent.carrier == mover->parent.slot) {
        node_cursor_local(&mover->nodes, slot, matrix);
        if (!mover->parent.carrier)
            affine_lanes_multiply(&mover->parent.world, matrix);
    } else {
        Anchoring place;
        anchor_entity_place(mover->batches, mover->scene, slot, &place);
        affine_lanes_load(matrix, &place.matrix);
    }
}

static inline Vec3 vec3_from_lanes(const DoubleLanes *lanes)
{
    const FloatLanes v = LANES_NARROWED(*lanes);
    return (Vec3){LANE(v, 0), LANE(v, 1), LANE(v, 2)};
}

/* As item_transform_of. */
static inline ItemTransform transform_of(const AffineLanes *matrix, const Box *bounds)
{
    DoubleLanes centre, half_size;
    affine_lanes_turn_box(matrix, bounds, &centre, &half_size);
    return (ItemTransform){dvec3_from_lanes(&matrix->translation),
                           vec3_from_lanes(&matrix->x),
                           vec3_from_lanes(&matrix->y),
                           vec3_from_lanes(&matrix->z),
                           vec3_from_lanes(&centre),
                           vec3_from_lanes(&half_size),
                           0};
}

static inline bool axes_equal(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Gives whether that changed it. The box follows from the axes. Assigned whole, the struct would go by the stack. */
static inline bool replace_transform(ItemTransform *kept, const ItemTransform *next)
{
    if (dvec3_is_zero(dvec3_subtract(kept->translation, next->translation)) && axes_equal(kept->x, next->x) &&
        axes_equal(kept->y, next->y) && axes_equal(kept->z, next->z))
        return false;
    kept->translation = next->translation;
    kept->x = next->x;
    kept->y = next->y;
    kept->z = next->z;
    kept->centre = next->centre;
    kept->half_size = next->half_size;
    return true;
}

static inline bool transform_items(Mover *mover, uint32_t slot)
{
    AffineLanes matrix;
    place_node(mover, slot, &matrix);
    const bool mirrors = (affine_lanes_determinant(&matrix) < 0) != mover->parent.anchor_mirrors;
    for (uint32_t number = mover->batches->nodes.items[slot].first_item; number;) {
        Item *item = &mover->batches->items.items[number];
        const Batch *batch = &mover->batches->batches.items[item->batch];
        const ItemTransform transform = transform_of(&matrix, &batch->bounds);
        if (item->anchor != mover->parent.anchor ||
            batch_traits_unscoped(batch->key.traits) != (mirrors ? BATCH_MIRRORED : 0) ||
            !item_transform_is_finite(&transform))
            return false;
        if (replace_transform(&item->transform, &transform))
            note_move(mover, slot, item);
        number = item->next_of_node;
    }
    return true;
}

/* For a plain node. False unless it is still shown, and its items stay in their batches and their anchor. */
static inline bool move_node(Mover *mover, uint32_t slot, bool is_transformed)
{
    const NodeRow *links = node_cursor_links(&mover->nodes, slot);
    if (links->parent != mover->parent.slot)
        enter_parent(mover, links->parent, slot);
    if (!is_transformed && !node_cursor_override(&mover->nodes, slot) &&
        (!mover->parent.carrier || mover->parent.carrier == links->parent))
        return translate_items(mover, slot);
    return mover->parent.is_visible && !node_cursor_is_hidden(&mover->nodes, slot) && transform_items(mover, slot);
}

/* Where most nodes have moved, the one some slots on has probably moved too. */
static inline void fetch_ahead(Mover *mover, uint32_t slot)
{
    const SceneBatches *batches = mover->batches;
    const size_t ahead = MIN((size_t)slot + NODES_FETCHED_AHEAD, batches->nodes.count - 1);
    prefetch_bytes(&batches->items.items[batches->nodes.items[ahead].first_item], sizeof(Item));
    node_cursor_fetch_ahead(&mover->scout, slot, FETCH_AUTHORED);
}

/* A share is of whole words of the sets, so no other thread marks the changes that this one reads. */
static void move_nodes(void *context, size_t begin, size_t end, uint32_t worker)
{
    (void)worker;
    Mover mover = *(const Mover *)context;
    const Moves *moves = world_entity_render_moves(mover.scene);
    DirtySet *changes = world_entity_changes(mover.scene, WATCHER_RENDER);
    for (uint32_t first = (uint32_t)begin; dirty_set_seek(&moves->translated, &first) && first < end;
         first += DIRTY_WORD_BITS) {
        first -= first % DIRTY_WORD_BITS;
        node_cursor_move(&mover.nodes, first);
        const uint64_t moved = dirty_set_word_of(&moves->translated, first) & ~dirty_set_word_of(changes, first);
        const uint64_t transformed = dirty_set_word_of(&moves->transformed, first);
        uint64_t left = moved & ~dirty_set_word_of(mover.plain, first);
        const bool is_dense = bits_count(moved) > DIRTY_WORD_BITS / 2;
        for (uint64_t rest = moved & ~left; rest; rest &= rest - 1) {
            const uint32_t bit = bits_lowest(rest);
            if (is_dense)
                fetch_ahead(&mover, first + bit);
            if (!move_node(&mover, first + bit, transformed >> bit & 1))
                left |= UINT64_C(1) << bit;
        }
        dirty_set_mark_shared(changes, first / DIRTY_WORD_BITS, left);
    }
    dirty_marker_flush(&mover.moved);
    dirty_marker_flush(&mover.stale_boxes);
}
VECTOR_JOB(move_nodes)

static void tell_views(Store *store, SceneBatches *batches, const DirtySet *moved)
{
    if (moved->count > batches->journal.count) {
        batch_entity_note_item(store, batches, JOURNAL_MASS_MOVE);
        return;
    }
    for (uint32_t slot = 0; dirty_set_seek(moved, &slot); slot++)
        for (uint32_t item = batches->nodes.items[slot].first_item; item;
             item = batches->items.items[item].next_of_node)
            batch_entity_note_move(store, batches, item);
}

void moved_items_follow(Store *store, SceneBatches *batches, Scene *scene)
{
    Moves *moves = world_entity_render_moves(scene);
    const MeshNodes *nodes = batch_entity_mesh_nodes(store, scene);
    DirtySet *moved = &batch_entity_sorting(store)->moved;
    Workers *workers = store_workers(store);
    /* From here on, `translated` is all that there is to move. */
    dirty_set_merge(&moves->translated, &moves->transformed);
    dirty_set_intersect(&moves->translated, &nodes->all);
    workers_run_marked(workers, store_allocator(store), &moves->translated, FEWEST_TO_SHARE,
                       VECTOR_JOB_FOR(workers, move_nodes),
                       &(Mover){batches,
                                scene,
                                &nodes->plain,
                                node_cursor_over(scene),
                                node_cursor_over(scene),
                                {.slot = UINT32_MAX},
                                .moved = {.set = moved}});
    tell_views(store, batches, moved);
    dirty_set_clear(moved);
    dirty_set_clear(&moves->translated);
    dirty_set_clear(&moves->transformed);
}
