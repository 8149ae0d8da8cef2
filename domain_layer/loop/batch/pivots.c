#include "domain_layer/loop/batch/pivots.h"

#include <string.h>

/* A float is exact to one part in 16 million. So with the pivot this many times as far away as the nearest thing that
 * can be seen, that thing is off by 1/30,000 of a radian: a small part of a pixel. */
enum { PIVOT_RANGE = 512 };

/* In the anchor's space. */
static Dvec3 point_nearest_eye(const Anchor *anchor, Dvec3 eye)
{
    const Box bounds = anchor_bounds(anchor);
    Affine inverse;
    if (!affine_inverse(&anchor->matrix, &inverse))
        return box_centre(&bounds);
    return dvec3_min(dvec3_max(affine_point(&inverse, eye), bounds.min), bounds.max);
}

static double distance_to_eye(const Anchor *anchor, Dvec3 point, Dvec3 eye)
{
    return dvec3_length(dvec3_subtract(affine_point(&anchor->matrix, point), eye));
}

Result pivots_acquire(Store *store, const SceneBatches *batches, VisibleSet *set, uint32_t anchor, uint32_t *viewed)
{
    *viewed = set->viewed_of_anchor.items[anchor];
    if (*viewed < set->anchors.count && set->anchors.items[*viewed].anchor == anchor)
        return RESULT_OK;
    *viewed = set->viewed_of_anchor.items[anchor] = (uint32_t)set->anchors.count;
    const Dvec3 pivot = point_nearest_eye(&batches->anchors.items[anchor], set->viewpoint.eye);
    TRY(ARRAY_RESERVE(store_allocator(store), &set->anchor_texels, MATRIX_TEXELS * (set->anchors.count + 1)));
    TRY(ARRAY_PUSH(store_allocator(store), &set->anchors, (ViewedAnchor){.anchor = anchor, .pivot = pivot}));
    set->anchor_texels.count = MATRIX_TEXELS * set->anchors.count;
    memset(&set->anchor_texels.items[(size_t)MATRIX_TEXELS * *viewed], 0, MATRIX_TEXELS * sizeof(Texel));
    set->changes.anchors = true;
    return RESULT_OK;
}

bool pivots_still_serve(const SceneBatches *batches, const VisibleSet *set)
{
    const Dvec3 eye = set->viewpoint.eye;
    Dvec4 planes[PLANE_COUNT];
    mat4_frustum_planes(&set->viewpoint.clip_from_world, planes);
    /* Nothing is nearer than the near plane. An orthographic view shows all as if it were about its height away. */
    const double nearest = scalar_max(fabs(planes[PLANE_NEAR].w), planes[PLANE_TOP].w + planes[PLANE_BOTTOM].w);
    for (size_t i = 0; i < set->anchors.count; i++) {
        const Anchor *anchor = &batches->anchors.items[set->anchors.items[i].anchor];
        if (!anchor->item_count)
            continue;
        const double needed = distance_to_eye(anchor, set->anchors.items[i].pivot, eye) / (double)PIVOT_RANGE;
        if (needed > nearest && needed > distance_to_eye(anchor, point_nearest_eye(anchor, eye), eye))
            return false;
    }
    return true;
}

void pivots_follow(const SceneBatches *batches, VisibleSet *set)
{
    for (size_t i = 0; i < set->anchors.count; i++) {
        ViewedAnchor *viewed = &set->anchors.items[i];
        Affine m = batches->anchors.items[viewed->anchor].matrix;
        m.translation = dvec3_subtract(affine_point(&m, viewed->pivot), set->viewpoint.eye);
        viewed->matrix = m;
        Texel rows[MATRIX_TEXELS];
        affine_to_float_rows(&m, rows);
        Texel *texels = &set->anchor_texels.items[MATRIX_TEXELS * i];
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is asked. */
        set->changes.anchors |= memcmp(texels, rows, sizeof rows) != 0;
        memcpy(texels, rows, sizeof rows);
    }
}
