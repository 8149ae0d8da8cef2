#include "domain_layer/scene/picking/ray_order.h"

enum { CELL_BITS = 5, CELLS_PER_AXIS = 1 << CELL_BITS, KEY_COUNT = 1 << (3 * CELL_BITS + 3), SAMPLE_COUNT = 1024 };

/* A sample is enough: an origin outside it falls into the nearest cell. */
static Box sample_origins(RaySource rays, size_t first, uint32_t count)
{
    Box origins = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i += count / SAMPLE_COUNT + 1)
        box_add_point(&origins, rays.ray_at(rays.context, first + i).origin);
    return origins;
}

/* The cell's number with two zero bits after each of its own. */
static uint32_t spread_cell(double place)
{
    uint32_t bits = (uint32_t)scalar_clamp(place, 0, CELLS_PER_AXIS - 1);
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

/* The origin's cell along a Morton curve, then the direction's octant. */
static uint32_t key_of(Ray ray, Dvec3 corner, double cells_per_unit)
{
    const Dvec3 place = dvec3_scale(dvec3_subtract(ray.origin, corner), cells_per_unit);
    const uint32_t cell = spread_cell(place.x) | spread_cell(place.y) << 1 | spread_cell(place.z) << 2;
    const uint32_t octant = (uint32_t)((ray.direction.x < 0) | (ray.direction.y < 0) << 1 | (ray.direction.z < 0) << 2);
    return cell << 3 | octant;
}

Result ray_order_sort(RaySource rays, size_t first, uint32_t count, const Allocator *allocator, uint32_t *order)
{
    uint32_t *starts = allocator_allocate_zeroed(allocator, (size_t)KEY_COUNT + 1 + count, sizeof *starts);
    TRY(result_of_allocation(starts));
    uint32_t *keys = starts + KEY_COUNT + 1;

    const Box origins = sample_origins(rays, first, count);
    const Dvec3 size = dvec3_subtract(origins.max, origins.min);
    const double longest = scalar_max(size.x, scalar_max(size.y, size.z));
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = key_of(rays.ray_at(rays.context, first + i), origins.min, longest > 0 ? CELLS_PER_AXIS / longest : 0);
        starts[keys[i] + 1]++;
    }
    for (uint32_t key = 0; key < KEY_COUNT; key++)
        starts[key + 1] += starts[key];
    for (uint32_t i = 0; i < count; i++)
        order[starts[keys[i]]++] = i;
    allocator_free(allocator, starts);
    return RESULT_OK;
}
