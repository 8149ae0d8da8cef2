#include "domain_layer/scene/section/welding_value.h"

#include <float.h>

/* A few steps of a float, as a share of the bounds' size. */
static const double TOLERANCE = 1e-6;

/* In tolerances. Most points are then well within one cell, and only that one is searched. */
enum { CELL_WIDTH = 32, AXIS_BITS = 20 };

Result welding_value_begin(Welding *welding, const Box *bounds, Vec3 *positions, size_t room,
                           const Allocator *allocator)
{
    size_t size = 2;
    while (size / 2 < room && size < SIZE_MAX / 2)
        size *= 2;
    const double tolerance = scalar_max(TOLERANCE * dvec3_length(box_half_size(bounds)), FLT_MIN);
    *welding =
        (Welding){positions, .table = allocator_allocate_zeroed(allocator, size, sizeof(uint32_t)), .mask = size - 1,
                  .origin = dvec3_add_scaled(bounds->min, (Dvec3){1, 1, 1}, -tolerance * (double)CELL_WIDTH / 2),
                  .tolerance = tolerance};
    return result_of_allocation(welding->table);
}

static uint64_t cell_along(const Welding *welding, double offset)
{
    return (uint64_t)scalar_clamp(offset / (welding->tolerance * (double)CELL_WIDTH), 0, (1 << AXIS_BITS) - 1);
}

/* The entry of a cell that holds the point, or else the free one where it would go. */
static uint32_t *find_entry(const Welding *welding, uint64_t x, uint64_t y, uint64_t z, Dvec3 point)
{
    size_t place = (size_t)welding_value_scramble((x << AXIS_BITS | y) << AXIS_BITS | z) & welding->mask;
    for (; welding->table[place]; place = (place + 1) & welding->mask) {
        const Dvec3 apart = dvec3_subtract(dvec3_from_vec3(welding->positions[welding->table[place] - 1]), point);
        if (dvec3_dot(apart, apart) <= welding->tolerance * welding->tolerance)
            break;
    }
    return &welding->table[place];
}

uint32_t welding_value_add(Welding *welding, Vec3 point)
{
    const Dvec3 at = dvec3_from_vec3(point), o = dvec3_subtract(at, welding->origin);
    const double t = welding->tolerance;
    uint32_t *own =
        find_entry(welding, cell_along(welding, o.x), cell_along(welding, o.y), cell_along(welding, o.z), at);
    if (*own)
        return *own - 1;
    for (uint64_t x = cell_along(welding, o.x - t); x <= cell_along(welding, o.x + t); x++)
        for (uint64_t y = cell_along(welding, o.y - t); y <= cell_along(welding, o.y + t); y++)
            for (uint64_t z = cell_along(welding, o.z - t); z <= cell_along(welding, o.z + t); z++) {
                const uint32_t found = *find_entry(welding, x, y, z, at);
                if (found)
                    return found - 1;
            }
    welding->positions[welding->count] = point;
    *own = ++welding->count;
    return *own - 1;
}
