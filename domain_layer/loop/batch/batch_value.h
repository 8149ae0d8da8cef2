/* Items, batches, anchors and visible sets, and the arithmetic of an item's place. */
#pragma once

#include "infrastructure_layer/data/batch_record.h"

static inline bool batch_key_equal(const BatchKey *a, const BatchKey *b)
{
    return id_equal(a->geometry, b->geometry) && id_equal(a->material, b->material) && a->traits == b->traits;
}

/* Of something with these bounds of its own, moved by `pose`. */
static inline ItemPlace item_place_of(const Affine *pose, const Box *bounds)
{
    const Affine reach = {dvec3_abs(pose->x), dvec3_abs(pose->y), dvec3_abs(pose->z), {0, 0, 0}};
    return (ItemPlace){.translation = pose->translation,
                       .x = vec3_from_dvec3(pose->x),
                       .y = vec3_from_dvec3(pose->y),
                       .z = vec3_from_dvec3(pose->z),
                       .centre = vec3_from_dvec3(affine_direction(pose, box_centre(bounds))),
                       .half_size = vec3_from_dvec3(affine_direction(&reach, box_half_size(bounds)))};
}

static inline Affine item_place_pose(const ItemPlace *place)
{
    return (Affine){dvec3_from_vec3(place->x), dvec3_from_vec3(place->y), dvec3_from_vec3(place->z),
                    place->translation};
}

static inline Dvec3 item_place_centre(const ItemPlace *place)
{
    return dvec3_add(place->translation, dvec3_from_vec3(place->centre));
}

static inline Box item_place_box(const ItemPlace *place)
{
    const Dvec3 centre = item_place_centre(place), half_size = dvec3_from_vec3(place->half_size);
    return (Box){dvec3_subtract(centre, half_size), dvec3_add(centre, half_size)};
}

/* Around all its members, in its own space. */
static inline Box anchor_bounds(const Anchor *anchor)
{
    return anchor->level_count ? anchor->levels[anchor->level_count - 1].items[0] : BOX_EMPTY;
}

/* Where an instance stands, with its view's eye at the origin. */
static inline Affine visible_set_instance_pose(const VisibleSet *set, const Instance *instance)
{
    const float(*rows)[4] = instance->rows;
    const Affine own = {{rows[0][0], rows[1][0], rows[2][0]},
                        {rows[0][1], rows[1][1], rows[2][1]},
                        {rows[0][2], rows[1][2], rows[2][2]},
                        {rows[0][3], rows[1][3], rows[2][3]}};
    return affine_multiply(&set->anchors.items[instance->anchor / MATRIX_TEXELS].pose, &own);
}
