#include "domain_layer/scene/picking/bvh_value.h"

#include <float.h>

static float float_below(double value)
{
    return (float)scalar_clamp(value - fabs(value) * FLT_EPSILON - FLT_MIN, -FLT_MAX, FLT_MAX);
}

BvhBox bvh_box_around(const Box *box, Dvec3 origin)
{
    if (!dvec3_is_finite(box->min) || !dvec3_is_finite(box->max))
        return BVH_BOX_EMPTY;
    const Dvec3 low = dvec3_subtract(box->min, origin), high = dvec3_subtract(box->max, origin);
    return (BvhBox){{float_below(low.x), float_below(low.y), float_below(low.z), 0},
                    {-float_below(-high.x), -float_below(-high.y), -float_below(-high.z), 0}};
}

static BvhBox lane_box(const BvhNode *node, uint32_t lane)
{
    return (BvhBox){{node->planes[0][0][lane], node->planes[0][1][lane], node->planes[0][2][lane], 0},
                    {node->planes[1][0][lane], node->planes[1][1][lane], node->planes[1][2][lane], 0}};
}

static BvhBox node_box(const BvhNode *node)
{
    BvhBox box = BVH_BOX_EMPTY;
    for (uint32_t lane = 0; lane < node->child_count; lane++)
        box = bvh_box_join(box, lane_box(node, lane));
    return box;
}

BvhBox bvh_fit_leaf(const Bvh *bvh, BvhLeaf leaf, BvhSource source)
{
    BvhBox box = BVH_BOX_EMPTY;
    for (uint32_t place = leaf.first; place < leaf.first + leaf.count; place++)
        box = bvh_box_join(box, source.box_of(source.context, bvh->items[place]));
    return box;
}

void bvh_refit_by_leaf(Bvh *bvh, BvhLeafSource source)
{
    if (bvh->node_count == 0)
        return;
    bvh->area = 0;
    for (uint32_t number = bvh->node_count; number-- > 0;) {
        BvhNode *node = &bvh->nodes[number];
        for (uint32_t lane = 0; lane < node->child_count; lane++) {
            const BvhLeaf leaf = bvh_child_decode(node->children[lane]);
            const BvhBox box = leaf.count ? source.box_of(source.context, leaf) : node_box(&bvh->nodes[leaf.first]);
            bvh_node_set_box(node, lane, box);
            bvh->area += bvh_box_area(box);
        }
    }
    bvh->bounds = node_box(&bvh->nodes[0]);
}

typedef struct {
    const Bvh *bvh;
    BvhSource source;
} ItemBoxes;

static BvhBox box_of_items(const void *context, BvhLeaf leaf)
{
    const ItemBoxes *items = context;
    return bvh_fit_leaf(items->bvh, leaf, items->source);
}

void bvh_refit(Bvh *bvh, BvhSource source)
{
    bvh_refit_by_leaf(bvh, (BvhLeafSource){box_of_items, &(ItemBoxes){bvh, source}});
}

void bvh_refit_leaf(Bvh *bvh, BvhLane leaf, BvhBox box)
{
    BvhNode *node = &bvh->nodes[leaf / BVH_WIDTH];
    for (uint32_t lane = leaf % BVH_WIDTH;; lane = node->lane_in_parent, node = &bvh->nodes[node->parent]) {
        bvh->area += bvh_box_area(box) - bvh_box_area(lane_box(node, lane));
        bvh_node_set_box(node, lane, box);
        box = node_box(node);
        if (node == bvh->nodes)
            break;
    }
    bvh->bounds = box;
}

double bvh_sah_cost(const Bvh *bvh)
{
    const double outer = bvh_box_area(bvh->bounds);
    return outer > 0 ? bvh->area / outer : 0;
}

bool bvh_is_worth_keeping(const Bvh *bvh, uint32_t item_count)
{
    enum { WORST_SAH_COST_RATIO = 3 };
    return bvh->item_count == item_count && bvh_sah_cost(bvh) <= (double)WORST_SAH_COST_RATIO * (bvh->built_cost + 1);
}

void bvh_note_sah_cost(Bvh *bvh)
{
    bvh->area = 0;
    for (uint32_t number = 0; number < bvh->node_count; number++)
        for (uint32_t lane = 0; lane < bvh->nodes[number].child_count; lane++)
            bvh->area += bvh_box_area(lane_box(&bvh->nodes[number], lane));
    bvh->built_cost = bvh_sah_cost(bvh);
}

void bvh_free(Bvh *bvh, const Allocator *allocator)
{
    allocator_free(allocator, bvh->node_memory);
    allocator_free(allocator, bvh->items);
    *bvh = (Bvh){0};
}
