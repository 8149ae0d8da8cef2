#include "domain_layer/scene/picking/ray_order.h"

#include "domain_layer/structure/math/morton.h"
#include "domain_layer/structure/math/simd.h"

enum { CELL_BITS = 6, CELLS_PER_AXIS = 1 << CELL_BITS, LAST_CELL = CELLS_PER_AXIS - 1, KEY_COUNT = 1 << 3 * CELL_BITS };

/* The target's bounds, and a grid of cubes over them. Floats are enough, as a wrong cell only costs time. */
typedef struct {
    Dvec3 corner;
    FloatLanes size;
    float cells_per_unit;
    uint32_t spread[CELLS_PER_AXIS]; /* each number's share of a Morton code */
} Grid;

static Grid grid_over(const Box *bounds)
{
    const Vec3 size = vec3_from_dvec3(dvec3_subtract(bounds->max, bounds->min));
    Grid grid = {
        bounds->min, {size.x, size.y, size.z, 1}, (float)CELLS_PER_AXIS / MAX(size.x, MAX(size.y, size.z)), {0}};
    for (uint32_t cell = 0; cell < CELLS_PER_AXIS; cell++)
        grid.spread[cell] = (uint32_t)morton_spread(cell);
    return grid;
}

/* The Morton code of the cell in which the ray is half way through the bounds. */
static uint32_t key_of(Ray ray, const Grid *grid)
{
    const Vec3 from = vec3_from_dvec3(dvec3_subtract(ray.origin, grid->corner)), d = vec3_from_dvec3(ray.direction);
    const FloatLanes origin = {from.x, from.y, from.z, 0}, direction = {d.x, d.y, d.z, 1};
    FloatLanes at_low, at_high, middle;
    LANES_SET(at_low, -EACH(origin) / EACH(direction));
    LANES_SET(at_high, (EACH(grid->size) - EACH(origin)) / EACH(direction));
    const FloatLanes in = float_lanes_min(at_low, at_high), out = float_lanes_max(at_low, at_high);
    const float entry = MAX(MAX(LANE(in, 0), LANE(in, 1)), MAX(LANE(in, 2), 0)),
                exit = MIN(MIN(LANE(out, 0), LANE(out, 1)), LANE(out, 2));
    LANES_SET(middle, (EACH(origin) + EACH(direction) * (0.5F * (entry + exit))) * grid->cells_per_unit);
    const FloatLanes first = {0}, last = {LAST_CELL, LAST_CELL, LAST_CELL, LAST_CELL};
    const FloatLanes cell = float_lanes_min(float_lanes_max(middle, first), last);
    return grid->spread[(int)LANE(cell, 0)] | grid->spread[(int)LANE(cell, 1)] << 1 |
           grid->spread[(int)LANE(cell, 2)] << 2;
}

Result ray_order_sort(RaySource rays, size_t first, uint32_t count, const Box *bounds, const Allocator *allocator,
                      uint32_t *order)
{
    uint32_t *starts = allocator_allocate_zeroed(allocator, (size_t)KEY_COUNT + 1 + count, sizeof *starts);
    TRY(result_of_allocation(starts));
    uint32_t *keys = starts + KEY_COUNT + 1;

    const Grid grid = grid_over(bounds);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = key_of(rays.ray_at(rays.context, first + i), &grid);
        starts[keys[i] + 1]++;
    }
    for (uint32_t key = 0; key < KEY_COUNT; key++)
        starts[key + 1] += starts[key];
    for (uint32_t i = 0; i < count; i++)
        order[starts[keys[i]]++] = i;
    allocator_free(allocator, starts);
    return RESULT_OK;
}
