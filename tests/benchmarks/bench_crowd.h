/* The skinned character of world.h, made through the public API. */
#pragma once

#include <strata/strata.h>

/* Its root, which has one clip. */
strata_node crowd_add_character(strata_engine *engine, strata_scene scene, strata_node parent,
                                strata_material material);
