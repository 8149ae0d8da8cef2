/* The trees over geometries' primitives: built when a ray first needs one, and refitted when its vertices have moved.
 * A call on a tree that is up to date only reads, so several threads may make it at once. */
#pragma once

#include "domain_layer/scene/picking/drawn_mesh_entity.h"
#include "domain_layer/scene/picking/picking_value.h"

/* Call it before the rest: frees the trees of geometries that have gone, and widens the envelope of those that grew. */
void primitive_tree_entity_sweep(Store *store);

/* Moves when any geometry has outgrown its envelope: every box made from one is then suspect. */
uint64_t primitive_tree_entity_growth(const Store *store);
/* Starts keeping a live geometry's envelope: a box that holds it at rest until the growth next moves. */
Result primitive_tree_entity_watch(Store *store, Id geometry);

/* The tree of a live geometry at rest. */
Result primitive_tree_entity_at_rest(Store *store, Id geometry, const PrimitiveTreeRecord **tree);
/* Brings a tree that the caller owns up to date with a geometry, in a pose unless that is NULL. */
Result primitive_tree_entity_update(Store *store, PrimitiveTreeRecord *tree, Id geometry, const Pose *pose);
void primitive_tree_entity_free(Store *store, PrimitiveTreeRecord *tree);

void primitive_tree_entity_shutdown(Store *store);
