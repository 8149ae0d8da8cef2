/* The selected node, and what the viewer tells of it. */
#pragma once

#include "api_layer/cli/view/node_tree.h"

/* Nothing is selected when it is zeroed. */
typedef struct {
    strata_node node;
    uint32_t entry;
    char *path;
    char *materials;        /* their names; empty if it draws nothing */
    strata_measure measure; /* with its descendants */
} Selection;

/* Outlines the entry and gathers its facts afresh. NO_ENTRY selects nothing. */
void selection_set(Selection *selection, strata_engine *engine, NodeTree *tree, uint32_t entry);
void selection_free(Selection *selection);

/* The node that is seen at a point of the window, or zero. Points and lines are hit within a few pixels. */
strata_node selection_pick(strata_engine *engine, strata_scene scene, strata_node camera, strata_vec2 point,
                           const strata_bounds *bounds);
