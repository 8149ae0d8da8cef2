#include "api_layer/cli/model/viewpoint.h"

#include <math.h>
#include <string.h>

/* A model is flat, or long, when one of its sides is this small, or large, beside the others. */
static const double FLAT = 0.2, LONG = 1.6;

enum { PROBES_ACROSS = 6 };

Basis viewpoint_basis(Viewpoint viewpoint)
{
    double azimuth = viewpoint.azimuth_degrees * RADIANS_PER_DEGREE,
           elevation = viewpoint.elevation_degrees * RADIANS_PER_DEGREE;
    strata_dvec3 right = {cos(azimuth), 0, -sin(azimuth)};
    strata_dvec3 back = {sin(azimuth) * cos(elevation), sin(elevation), cos(azimuth) * cos(elevation)};
    return (Basis){right, strata_dvec3_cross(back, right), back};
}

Viewpoint viewpoint_along(strata_dvec3 offset)
{
    return (Viewpoint){atan2(offset.x, offset.z) / RADIANS_PER_DEGREE,
                       atan2(offset.y, hypot(offset.x, offset.z)) / RADIANS_PER_DEGREE};
}

/* SplitMix64's finaliser: 64 bits that seem to have nothing to do with those of a neighbouring number. */
static uint64_t scrambled(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* Roberts's R2 sequence steps by the inverse of the plastic number and by its square, here in fixed point, from a
 * start that the seed gives. Equal areas of the square then go to equal areas of the sphere. */
Viewpoint viewpoint_scattered(uint64_t index, double seed)
{
    static const uint64_t STEPS[2] = {0xC13FA9A902A6328FU, 0x91E10DA5C79E7B1CU};
    uint64_t start;
    memcpy(&start, &seed, sizeof start);
    double at[2];
    for (size_t axis = 0; axis < 2; axis++) {
        start = scrambled(start + STEPS[axis]);
        at[axis] = (double)(start + index * STEPS[axis]) * 0x1p-64;
    }
    return (Viewpoint){360 * at[0], asin(2 * at[1] - 1) / RADIANS_PER_DEGREE};
}

/* Backs are usually not drawn, so a sheet seen from behind would give an empty picture. */
static bool shows_mostly_backs(const Extent *extent, Viewpoint viewpoint)
{
    strata_dvec3 back = viewpoint_basis(viewpoint).back, size = extent->size;
    int fronts = 0, backs = 0;
    for (int probe = 0; probe < PROBES_ACROSS * PROBES_ACROSS; probe++) {
        int row = probe / PROBES_ACROSS, column = probe % PROBES_ACROSS;
        double u = (column + 0.5) / (double)PROBES_ACROSS - 0.5, v = (row + 0.5) / (double)PROBES_ACROSS - 0.5;
        /* Whichever axis is the thin one, u runs along one of the others and v along the third. */
        strata_dvec3 offset = {u * size.x, v * size.y, (size.x < size.y ? u : v) * size.z};
        strata_dvec3 origin =
            strata_dvec3_add(strata_dvec3_add(extent->centre, offset), strata_dvec3_scale(back, 2 * extent->radius));
        strata_hit hit = {0};
        strata_pick_nearest(extent->session->engine, &(strata_pick_desc){.scene = extent->model->scene},
                            &(strata_ray){origin, strata_dvec3_scale(back, -1)}, &hit);
        fronts += hit.found && hit.front_face;
        backs += hit.found && !hit.front_face;
    }
    return backs > 2 * fronts;
}

static Viewpoint facing_side(const Extent *extent, Viewpoint usual, Viewpoint opposite)
{
    return shows_mostly_backs(extent, usual) ? opposite : usual;
}

Viewpoint viewpoint_choose(const Extent *extent)
{
    strata_dvec3 size = extent->size;
    if (size.z < FLAT * fmin(size.x, size.y))
        return facing_side(extent, (Viewpoint){12, 8}, (Viewpoint){192, 8});
    if (size.x < FLAT * fmin(size.y, size.z))
        return facing_side(extent, (Viewpoint){75, 10}, (Viewpoint){-75, 10});
    if (size.y < FLAT * fmin(size.x, size.z))
        return facing_side(extent, (Viewpoint){20, 50}, (Viewpoint){20, -50});
    return (Viewpoint){size.z > LONG * size.x ? 50 : 30, 18};
}
