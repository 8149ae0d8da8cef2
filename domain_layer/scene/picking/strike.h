/* A hit as the caster finds it: just enough to rank it. Only those that are asked for are described in full. */
#pragma once

#include "domain_layer/scene/picking/contact_value.h"
#include "domain_layer/scene/picking/drawn_mesh_entity.h"
#include "domain_layer/scene/picking/picking_value.h"

typedef struct {
    Contact contact;
    uint32_t slot, piece, instance;
    uint32_t place; /* in the piece's tree */
    const PrimitiveTreeRecord *tree;
} Strike;

/* For qsort: by distance, then by what was hit, so that no answer depends on the shape of a tree. */
int strike_compare(const void *first, const void *second);

/* Sorts, and keeps one of the strikes that are the same passage through a shared edge or corner. Gives the new count.
 */
size_t strike_sort_distinct(Strike *strikes, size_t count);

/* All but the node. */
Hit strike_describe(const Strike *strike, const DrawnPiece *piece, const Ray *ray);
