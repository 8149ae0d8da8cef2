/* What lies over the model: the tree on the left, buttons and facts on the right, and the timeline at the foot. */
#pragma once

#include "api_layer/cli/view/viewer_state.h"

static const float TIMELINE_HEIGHT = 44, CARD_WIDTH = 280;

void panels_draw(Viewer *viewer);

/* The parts that have files of their own. */
void tree_panel_draw(Viewer *viewer, strata_rect room);
void timeline_panel_draw(Viewer *viewer, strata_rect rect);
/* From the top right corner of `room` downward. */
void fact_panels_draw(Viewer *viewer, strata_rect room);
/* In the same corner. Returns where the top of the next card goes. */
float light_panel_draw(Viewer *viewer, strata_rect room);
void help_panel_draw(Viewer *viewer);
