#include "api_layer/cli/view/selection.h"

#include "api_layer/cli/system/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MATERIALS_NAMED = 4, PICK_TOLERANCE = 4 };

/* Holds one more material than the card names, to know that there are more. */
typedef struct {
    strata_material items[MOST_MATERIALS_NAMED + 1];
    size_t count;
} Materials;

static void gather_materials(strata_engine *engine, strata_node node, Materials *materials)
{
    size_t count = 0;
    strata_mesh_part *parts;
    MEMORY_FETCH(parts, count, strata_node_get_mesh, engine, node);
    for (size_t part = 0; part < count && materials->count <= MOST_MATERIALS_NAMED; part++) {
        size_t known = 0;
        while (known < materials->count && materials->items[known].id != parts[part].material.id)
            known++;
        if (known == materials->count)
            materials->items[materials->count++] = parts[part].material;
    }
    free(parts);
}

static const char *name_of(strata_engine *engine, strata_material material)
{
    strata_material_desc desc = {0};
    if (!material.id)
        return "(default)";
    strata_material_get(engine, material, &desc);
    return desc.name && *desc.name ? desc.name : "(unnamed)";
}

static char *name_materials(strata_engine *engine, const NodeTree *tree, uint32_t top)
{
    Materials materials = {0};
    for (uint32_t entry = top; entry < tree->entries[top].end && materials.count <= MOST_MATERIALS_NAMED; entry++)
        gather_materials(engine, tree->entries[entry].node, &materials);
    char *names = memory_copy("");
    for (size_t i = 0; i < materials.count; i++) {
        char *longer = memory_format("%s%s%.*s", names, i ? ", " : "", NODE_NAME_BYTES,
                                     i < MOST_MATERIALS_NAMED ? name_of(engine, materials.items[i]) : "…");
        free(names);
        names = longer;
    }
    return names;
}

void selection_free(Selection *selection)
{
    free(selection->path);
    free(selection->materials);
    *selection = (Selection){0};
}

void selection_set(Selection *selection, strata_engine *engine, NodeTree *tree, uint32_t entry)
{
    selection_free(selection);
    if (entry == NO_ENTRY) {
        strata_graphics_set_outline(engine, NULL);
        return;
    }
    *selection = (Selection){.node = tree->entries[entry].node,
                             .entry = entry,
                             .path = node_tree_path(tree, entry),
                             .materials = name_materials(engine, tree, entry)};
    strata_node_measure(engine, selection->node, &selection->measure);
    strata_graphics_set_outline(engine, &(strata_outline_desc){.nodes = &selection->node, .node_count = 1});
}

static strata_dvec3 along(const strata_ray *ray, double distance)
{
    return strata_dvec3_add(ray->origin, strata_dvec3_scale(ray->direction, distance));
}

strata_node selection_pick(strata_engine *engine, strata_scene scene, strata_node camera, strata_vec2 point,
                           const strata_bounds *bounds)
{
    strata_ray ray, beside;
    if (strata_camera_get_ray(engine, camera, point, (strata_vec2){0}, &ray) != STRATA_OK ||
        strata_camera_get_ray(engine, camera, (strata_vec2){point.x + (float)PICK_TOLERANCE, point.y}, (strata_vec2){0},
                              &beside) != STRATA_OK)
        return (strata_node){0};
    const double distance = strata_dvec3_distance(ray.origin, strata_dvec3_lerp(bounds->min, bounds->max, 0.5));
    const strata_pick_desc desc = {.scene = scene,
                                   .tolerance = strata_dvec3_distance(along(&ray, distance), along(&beside, distance))};
    strata_hit hit = {0};
    strata_pick_seen(engine, &desc, camera, point, (strata_vec2){0}, &hit);
    return hit.node;
}
