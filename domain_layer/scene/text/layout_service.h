/* From UTF-8 and a style to a text that can be measured and drawn. */
#pragma once

#include "domain_layer/scene/text/text_value.h"
#include "domain_layer/structure/store.h"

/* The layout is the cache's and lasts until the next call: retain it to keep it. */
Result layout_service_style_text(Store *store, const char *utf8, const TextStyle *style, StyledText *text);
