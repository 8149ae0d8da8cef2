/* The invariant checker, and a number that stands for all that was authored in a scene. */
#pragma once

#include <strata/strata.h>

/* Fails the test unless the graph, its names, its component lists and its world matrices agree with one another. Two
 * scenes have the same digest only if their ids, names, poses, components and materials are the same. */
uint64_t scene_digest(strata_engine *owner, strata_scene digested);
