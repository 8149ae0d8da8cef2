/* Casts rays, one after another, down through the trees: a scene's nodes, a node's pieces, a piece's primitives.
 * Each thread has its own caster. It remembers the last piece that it entered, which the next ray often enters too. */
#pragma once

#include "domain_layer/scene/picking/picking_service.h"
#include "domain_layer/scene/picking/scene_index_entity.h"
#include "domain_layer/scene/picking/strike.h"
#include "domain_layer/scene/picking/tree_frame_value.h"

typedef struct {
    uint32_t slot, number;
    DrawnPiece piece;
    const PrimitiveTreeRecord *tree; /* NULL if the rules leave the piece out */
    TreeFrame frame;
    bool is_mirrored;
} EnteredPiece;

typedef struct {
    Store *store;
    PickTarget target;
    PickMode mode;
    const SceneIndexRecord *index;
    TreeFrame index_frame;

    DrawnMesh mesh; /* the last that was entered */
    bool mesh_is_wanted;
    EnteredPiece entered; /* if it has a geometry */

    Ray ray;
    Dvec3 inverse_direction;
    Affine ray_axes;
    double limit; /* negative once the answer is known */
    Strike best;  /* if it has a tree */
    ARRAY(Strike) all;
} Caster;

/* `index` is the scene's, refreshed, or NULL for a geometry. */
Caster caster_make(Store *store, const PickTarget *target, const SceneIndexRecord *index, PickMode mode);
/* Leaves the answer in `best` or, for PICK_ALL, in `all`: nearest first, and for the caller to free. */
Result caster_cast(Caster *caster, Ray ray);
/* For a strike of the last ray. */
Result caster_describe(Caster *caster, const Strike *strike, Hit *hit);
/* Builds every tree that a ray could reach. After that, casting cannot fail and changes nothing in the store. */
Result caster_prepare(Caster *caster);
/* Around everything that a ray could hit, though not tightly. */
Box caster_bounds(const Caster *caster);
