/* Finding the members of each anchor that a view can see, by walking its tree of boxes. */
#pragma once

#include "domain_layer/loop/batch/batch_value.h"
#include "domain_layer/structure/store.h"

/* Replaces `spans`, which come in the order of their anchors and members. */
Result culling_find_spans(Store *store, SceneBatches *batches, const Viewpoint *viewpoint, Spans *spans);
