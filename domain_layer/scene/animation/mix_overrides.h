/* Laying a player's mix over the nodes and materials that it drives. */
#pragma once

#include "domain_layer/scene/animation/track_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"

/* A property whose weights add up to less than 1 takes the rest from its authored value, and one whose weights are all
 * 0 loses its override, which cannot fail. Targets that are gone are passed over. This uses the mix up. */
Result mix_overrides_apply(Store *store, Scene *scene, const Player *player);
