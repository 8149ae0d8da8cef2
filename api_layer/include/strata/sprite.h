/**
 * @file sprite.h
 * Billboards: geometries that turn to face the eye. A sprite is a billboard of one rectangle.
 *
 * Many sprites are instances of one node, each with its own colour and frame of an atlas: see mesh.h.
 */
#ifndef STRATA_SPRITE_H
#define STRATA_SPRITE_H

#include <strata/base.h>
#include <strata/overlay.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Which way a geometry's +Z points. A billboard turns about its origin, and keeps its scale. */
typedef enum strata_facing {
    STRATA_FACING_FIXED,  /**< Where its node turns it. */
    STRATA_FACING_VIEW,   /**< Against the view's direction. Of its node's rotation, only the roll about Z is kept. */
    STRATA_FACING_UPRIGHT /**< As near to that as turning about the world's Y allows: for trees and people. */
} strata_facing;

/** Makes a square of side 1, with UVs and its origin in the middle, that has #STRATA_FACING_VIEW. */
STRATA_API strata_geometry strata_geometry_create_sprite(strata_engine *engine);

/** Makes any geometry a billboard, or an ordinary one again. Each view sees it turned its own way. */
STRATA_API strata_status strata_geometry_set_facing(strata_engine *engine, strata_geometry geometry,
                                                    strata_facing facing);

/** Reads which way a geometry faces. */
STRATA_API strata_status strata_geometry_get_facing(strata_engine *engine, strata_geometry geometry,
                                                    strata_facing *facing);

/**
 * The UVs of one cell of an image that is divided evenly, for strata_node_update_instance_frames(). Cells count from 0
 * at the top left, row by row, and start again after the last. 0 columns or rows count as 1.
 */
STRATA_API strata_rect strata_atlas_frame(uint32_t columns, uint32_t rows, uint32_t cell);

#ifdef __cplusplus
}
#endif

#endif
