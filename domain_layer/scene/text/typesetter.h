/* Lays a text out afresh: splits it into paragraphs, wraps each into lines, and shapes each line. */
#pragma once

#include "domain_layer/scene/text/layout_cache_entity.h"

/* Gives a reference to a Block whose bytes are a TextLayout. */
Result typesetter_lay_out(Store *store, const LayoutRequest *request, Block **layout);
