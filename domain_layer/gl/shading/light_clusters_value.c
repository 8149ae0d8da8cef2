#include "domain_layer/gl/shading/light_clusters_value.h"

#include "domain_layer/gl/shading/view_volume_value.h"

#include <string.h>

/* Places in the table are kept as floats, which count exactly up to 2^24. */
enum { MOST_PER_AXIS = 16, MOST_ENTRIES = 1 << 23, LIGHTS_WORTH_SORTING = 3, DEPTH_RATIO = 256 };

typedef struct ClusterRange {
    uint32_t first, last;
} ClusterRange;

typedef struct ClusterGrid {
    const ShadingView *view;
    const ViewBlock *block;
    uint32_t size;
    Texel *clusters; /* Where each list begins and ends. */
    Texel *table;    /* NULL while the lists are only being measured. */
} ClusterGrid;

/* Slices thicken with distance under perspective, as clusters widen. */
static double slicing_measure(const ViewBlock *block, double depth)
{
    return block->orthographic != 0 ? depth : log2(scalar_max(depth, 1e-20));
}

void light_clusters_value_lay_out(const ShadingView *view, size_t light_count, ViewBlock *block)
{
    size_t per_axis = light_count < LIGHTS_WORTH_SORTING ? 1 : MOST_PER_AXIS;
    while (per_axis > 1 && per_axis * per_axis * per_axis * light_count > MOST_ENTRIES)
        per_axis--;
    DepthRange depths = view_volume_value_depths(view);
    if (block->orthographic == 0)
        depths.nearest = scalar_max(depths.nearest, depths.farthest / (double)DEPTH_RATIO);
    /* Rounding outward keeps the grid still while the scene's bounds merely tremble. */
    const double from = floor(4 * slicing_measure(block, depths.nearest)) / 4;
    const double to = (floor(4 * slicing_measure(block, depths.farthest)) + 1) / 4;
    block->clusters_per_axis = (float)per_axis;
    block->slice_scale = (float)((double)per_axis / (to - from));
    block->slice_offset = (float)(-from * block->slice_scale);
    block->first_cluster = (float)(light_count * TEXELS_PER_LIGHT);
}

static ClusterRange clusters_between(const ClusterGrid *grid, double from, double to)
{
    const double last = grid->size - 1;
    return (ClusterRange){(uint32_t)scalar_clamp(from, 0, last), (uint32_t)scalar_clamp(to, 0, last)};
}

static double slice_at(const ClusterGrid *grid, double depth)
{
    return slicing_measure(grid->block, depth) * grid->block->slice_scale + grid->block->slice_offset;
}

static double depth_of_slice(const ClusterGrid *grid, uint32_t slice)
{
    const double measure = ((double)slice - grid->block->slice_offset) / grid->block->slice_scale;
    return grid->block->orthographic != 0 ? measure : exp2(measure);
}

static void add_to_clusters(const ClusterGrid *grid, ClusterRange columns, ClusterRange rows, size_t slice,
                            size_t light)
{
    for (size_t row = rows.first; row <= rows.last; row++) {
        for (size_t column = columns.first; column <= columns.last; column++) {
            const size_t entry = (size_t)grid->clusters[column + grid->size * (row + grid->size * slice)].v[1]++;
            if (grid->table)
                grid->table[entry / 4].v[entry % 4] = (float)light;
        }
    }
}

/* The clusters of one slice under the box around what a sphere has between two depths. */
static void add_to_slice(const ClusterGrid *grid, Dvec3 centre, double radius, DepthRange slab, uint32_t slice,
                         size_t light)
{
    const double apart = scalar_clamp(-centre.z, slab.nearest, slab.farthest) + centre.z;
    const double half = sqrt(scalar_max(radius * radius - apart * apart, 0));
    const Box box = {{centre.x - half, centre.y - half, -slab.farthest},
                     {centre.x + half, centre.y + half, -slab.nearest}};
    Box seen = BOX_EMPTY;
    for (unsigned corner = 0; corner < 8; corner++) {
        const Dvec4 clip = mat4_apply(&grid->view->picture_projection, box_corner(&box, corner));
        const double scale = 0.5 * grid->size / scalar_max(clip.w, 1e-30);
        box_add_point(&seen, (Dvec3){0.5 * grid->size + clip.x * scale, 0.5 * grid->size + clip.y * scale, 0});
    }
    if (seen.max.x >= 0 && seen.max.y >= 0 && seen.min.x <= grid->size && seen.min.y <= grid->size)
        add_to_clusters(grid, clusters_between(grid, seen.min.x, seen.max.x),
                        clusters_between(grid, seen.min.y, seen.max.y), slice, light);
}

static void add_light(const ClusterGrid *grid, const ViewLight *light, size_t index)
{
    if (light->shaded.directional != 0) {
        const ClusterRange all = {0, grid->size - 1};
        for (size_t slice = 0; slice < grid->size; slice++)
            add_to_clusters(grid, all, all, slice, index);
        return;
    }
    const Dvec4 turned = mat4_apply(&grid->view->rotation, dvec3_subtract(light->centre, grid->view->eye));
    const DepthRange depths = {-turned.z - light->radius, -turned.z + light->radius};
    const ClusterRange slices = clusters_between(grid, slice_at(grid, depths.nearest), slice_at(grid, depths.farthest));
    for (uint32_t slice = slices.first; slice <= slices.last; slice++) {
        const DepthRange slab = {slice == slices.first ? depths.nearest : depth_of_slice(grid, slice),
                                 slice == slices.last ? depths.farthest : depth_of_slice(grid, slice + 1)};
        add_to_slice(grid, (Dvec3){turned.x, turned.y, turned.z}, light->radius, slab, slice, index);
    }
}

/* A counting sort: measure every list, give each its place, then write them. */
Result light_clusters_value_fill(const ShadingView *view, const ViewBlock *block, const ViewLight *lights, size_t count,
                                 const Allocator *allocator, Texels *table)
{
    ClusterGrid grid = {.view = view, .block = block, .size = (uint32_t)block->clusters_per_axis};
    const size_t first_cluster = table->count, cluster_count = (size_t)grid.size * grid.size * grid.size;
    TRY(ARRAY_RESERVE(allocator, table, first_cluster + cluster_count));
    grid.clusters = memset(table->items + first_cluster, 0, cluster_count * sizeof(Texel));
    for (size_t i = 0; i < count; i++)
        add_light(&grid, &lights[i], i);

    size_t entries = 4 * (first_cluster + cluster_count);
    for (size_t cluster = 0; cluster < cluster_count; cluster++) {
        const size_t length = (size_t)grid.clusters[cluster].v[1];
        grid.clusters[cluster] = (Texel){{(float)entries, (float)entries}};
        entries += length;
    }
    const size_t total = entries / 4 + 1;
    TRY(ARRAY_RESERVE(allocator, table, total));
    table->count = total;
    table->items[total - 1] = (Texel){{0}};
    grid.table = table->items;
    grid.clusters = table->items + first_cluster;
    for (size_t i = 0; i < count; i++)
        add_light(&grid, &lights[i], i);
    return RESULT_OK;
}
