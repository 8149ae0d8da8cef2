/* The least that draws with gl_engine: a triangle that covers its target, and a scene that looks at a square. */
#pragma once

#include <strata/strata.h>

#include "tests/support/gl_fixture.h"

/* Makes three vertices that cover the target, and gives the fragment stage `in vec2 uv`, 0 at the bottom left. */
extern const char COVER_VERTEX[];

/* Writes `uniform vec4 u_color0`, and `uniform sampler2D u_picture` at `uv`. */
extern const char COLOR_FRAGMENT[], PICTURE_FRAGMENT[];

/* For a material: places `a_position`, and gives its x and y, from -1 to 1, as a `uv` that is 0 at the top left. */
extern const char PLACED_VERTEX[];

typedef struct Cover {
    strata_program program;
    strata_vertex_array array;
} Cover;

/* Both objects are called "cover". */
Cover cover_create(const char *fragment_source);

/* Zero is the canvas. */
strata_status cover_draw(Cover cover, strata_target target);

/* A cover of one colour. */
Cover cover_create_plain(strata_color color);

/* A scene whose camera sees -1 to 1 in x and y, with the shader "plain": PLACED_VERTEX and COLOR_FRAGMENT. */
strata_scene stage_create(void);

/* A square from -1 to 1, of four vertices and six indices. */
strata_geometry stage_create_square(const char *name);

/* Adds a node that draws the geometry in "plain". It alone holds its material. */
strata_node stage_add(strata_scene stage, strata_geometry geometry, strata_color color);

/* The same with a built-in material. */
strata_node stage_add_built_in(strata_scene stage, strata_geometry geometry, const strata_material_desc *material);
strata_material_desc stage_unlit(strata_color color);

/* Draws a frame, which must succeed. */
strata_frame_stats stage_draw(void);
