/* The text that --caption puts on a picture. */
#pragma once

#include <strata/base.h>

/* Queues it as the whole HUD of a picture of this size in pixels, in place of any earlier caption. */
strata_status caption_draw(strata_engine *engine, const char *text, int width, int height);
