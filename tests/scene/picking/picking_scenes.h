/* What the picking tests share: short ways to build and pick, and a second opinion that uses no tree. */
#pragma once

#include <strata/strata.h>

#include "api_layer/library/api_values.h"
#include "tests/support/engine_fixture.h"
#include "tests/support/random.h"

strata_node add_mesh(strata_mesh_desc desc);
strata_geometry geometry_of_points(strata_topology topology, const strata_vec3 *points, size_t count);
/* From z = 10 down the Z axis. */
strata_ray ray_down_at(double x, double y);
strata_hit nearest_in_scene(strata_ray ray);
size_t count_hits(strata_pick_desc desc, strata_ray ray);

strata_dvec3 random_point(Random *random, double radius);
strata_quat random_rotation(Random *random);

/* Tries every primitive of every shown node and instance, and fails the test unless each kind of pick agrees.
 * Gives how many hits there are. */
size_t assert_scene_picks_as_brute_force(strata_ray ray, double tolerance);
