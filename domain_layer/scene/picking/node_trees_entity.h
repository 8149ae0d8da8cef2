/* One node's share of a scene's index: its box, a tree over its pieces if it has many, and the trees of its posed
 * parts. A rigid node of a few parts keeps nothing here. */
#pragma once

#include "domain_layer/scene/picking/primitive_tree_entity.h"

/* Brings what the node keeps up to date, but for its posed parts, and gives a box around it in the world. */
Result node_trees_entity_update(Store *store, const Scene *scene, SceneIndexRecord *index, const DrawnMesh *mesh,
                                Box *bounds);
void node_trees_entity_forget(Store *store, SceneIndexRecord *index, uint32_t slot);

/* In the node's space. NULL if its pieces are to be tried one by one. */
const RayTreeRecord *node_trees_entity_pieces(const SceneIndexRecord *index, uint32_t slot);
/* The piece's tree, built or refitted now if need be. */
Result node_trees_entity_primitives(Store *store, const SceneIndexRecord *index, uint32_t slot, const DrawnPiece *piece,
                                    const PrimitiveTreeRecord **tree);
