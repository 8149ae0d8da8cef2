/* Switches a placed copy of an asset between its material variants. */
#pragma once

#include "domain_layer/asset/import/placement_service.h"

/* A NULL name is the default look. Fails, listing the variants, if the node's model has none of this name. */
Result variant_service_choose(Store *store, Node root, const char *name);

/* NULL for the default look, and for a node that is no root. */
const char *variant_service_current(Store *store, Node root);
