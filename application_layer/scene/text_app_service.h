/* The use cases of fonts, measuring and labels. */
#pragma once

#include "domain_layer/scene/text/text_value.h"
#include "domain_layer/structure/store.h"

Result text_app_service_create_font(Store *store, const FontRequest *request, Id *font);
Result text_app_service_release_font(Store *store, Id font);

Result text_app_service_measure(Store *store, const char *text, const TextStyle *style, TextBox *box);

/* `label` has its style, and no layout yet. */
Result text_app_service_set_label(Store *store, Id node, const char *text, const Label *label);
/* NULL if the node has no label. */
Result text_app_service_get_label(Store *store, Id node, const Label **label);
Result text_app_service_remove_label(Store *store, Id node);
