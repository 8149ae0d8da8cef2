/* The way to the text context's record. */
#pragma once

#include "infrastructure_layer/data/store.h"
#include "infrastructure_layer/data/text_po.h"

static inline FontPo *text_repo_fonts(const Store *store)
{
    return &store->text->fonts;
}

static inline LayoutCachePo *text_repo_layouts(const Store *store)
{
    return &store->text->layouts;
}

static inline GlyphAtlasPo *text_repo_atlas(const Store *store)
{
    return &store->text->atlas;
}
