/* One picture that holds the glyphs in use, each rasterised at the size at which it is drawn, on shelves.
 *
 * It starts small and doubles. Once it is full at its usual size, it evicts everything, and the glyphs that are still
 * wanted come back as they are asked for. If it fills again at once, they are more than it holds, so it grows on. */
#pragma once

#include "domain_layer/scene/text/text_value.h"
#include "domain_layer/structure/store.h"

/* Before each list of quads is built: the atlas ages by these. */
void glyph_atlas_entity_begin(Store *store);

/* Rasterises the glyph if it is new. A glyph for which no room can be made is blank, with one warning. */
Result glyph_atlas_entity_find(Store *store, const FontFace *face, const GlyphRaster *raster, AtlasGlyph *glyph);

/* When this moves, the places given out before are void. It moves at most once for each list. */
uint64_t glyph_atlas_entity_evictions(const Store *store);

const AtlasPicture *glyph_atlas_entity_picture(const Store *store);
/* Says that GL has the changed rows. */
void glyph_atlas_entity_settle(Store *store);

void glyph_atlas_entity_shutdown(Store *store);
