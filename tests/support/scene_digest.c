#include "tests/support/scene_digest.h"

#include "tests/support/require.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NODE_LIMIT = 4096, PART_LIMIT = 16 };

static const uint64_t PRIME = UINT64_C(0x100000001B3); /* FNV-1a's */

static void mix(uint64_t *digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * PRIME;
}

static void check_world_pose(strata_engine *owner, strata_node node, strata_node parent, const strata_dmat4 *local)
{
    strata_dmat4 world, above = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    require(strata_node_get_world_matrix(owner, node, &world) == STRATA_OK);
    require(!parent.id || strata_node_get_world_matrix(owner, parent, &above) == STRATA_OK);
    const strata_dvec3 point = {1, 2, 3}, got = strata_dmat4_transform_point(world, point);
    const strata_dvec3 wanted = strata_dmat4_transform_point(above, strata_dmat4_transform_point(*local, point));
    require(strata_dvec3_distance(got, wanted) <= 1e-9 * (1 + strata_dvec3_length(wanted)));
}

static void check_family(strata_engine *owner, strata_node node, const strata_node_info *info)
{
    static strata_node children[NODE_LIMIT];
    size_t count;
    require(strata_node_list_children(owner, node, children, NODE_LIMIT, &count) == STRATA_OK);
    require(count == info->child_count);
    for (size_t i = 0; i < count; i++) {
        strata_node_info child;
        require(strata_node_get_info(owner, children[i], &child) == STRATA_OK && child.parent.id == node.id);
        require(child.shown == (child.visible && info->shown));
    }
    char path[4096];
    require(strata_node_get_path(owner, node, path, sizeof path, &count) == STRATA_OK);
    require(strata_scene_find_path(owner, info->scene, path).id == node.id);
    strata_node_info namesake;
    if (*info->name) {
        require(strata_node_get_info(owner, strata_scene_find_node(owner, info->scene, info->name), &namesake) ==
                STRATA_OK);
        require(strcmp(namesake.name, info->name) == 0);
    }
}

static void mix_mesh(uint64_t *digest, strata_engine *owner, strata_node node)
{
    strata_mesh_part parts[PART_LIMIT];
    size_t count;
    require(strata_node_get_mesh(owner, node, parts, PART_LIMIT, &count) == STRATA_OK && count <= PART_LIMIT);
    mix(digest, parts, count * sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        strata_bounds bounds;
        strata_material_desc material;
        require(strata_geometry_get_bounds(owner, parts[i].geometry, &bounds) == STRATA_OK);
        mix(digest, &bounds, sizeof bounds);
        if (parts[i].material.id && strata_material_get(owner, parts[i].material, &material) == STRATA_OK)
            mix(digest, &material.base_color, sizeof material.base_color);
    }
}

uint64_t scene_digest(strata_engine *owner, strata_scene digested)
{
    static strata_node nodes[NODE_LIMIT];
    size_t count, root_count, children = 0, listed, having[3] = {0};
    strata_scene_info about;
    require(strata_scene_list_nodes(owner, digested, 0, nodes, NODE_LIMIT, &count) == STRATA_OK && count <= NODE_LIMIT);
    require(strata_scene_get_info(owner, digested, &about) == STRATA_OK && about.node_count == count);
    uint64_t digest = about.camera.id;
    for (size_t i = 0; i < count; i++) {
        strata_node_info info;
        strata_dmat4 local;
        require(strata_node_get_info(owner, nodes[i], &info) == STRATA_OK && info.scene.id == digested.id);
        require(strata_node_get_matrix(owner, nodes[i], &local) == STRATA_OK);
        const uint64_t facts[] = {nodes[i].id, info.parent.id, info.components, info.visible,
                                  (uintptr_t)info.user_data};
        for (size_t k = 0; k < sizeof facts / sizeof *facts; k++)
            digest = (digest ^ facts[k]) * PRIME;
        mix(&digest, info.name, strlen(info.name));
        mix(&digest, &local, sizeof local);
        mix_mesh(&digest, owner, nodes[i]);
        check_world_pose(owner, nodes[i], info.parent, &local);
        check_family(owner, nodes[i], &info);
        children += info.child_count;
        for (unsigned bit = 0; bit < 3; bit++)
            having[bit] += info.components >> bit & 1;
    }
    require(strata_scene_list_roots(owner, digested, NULL, 0, &root_count) == STRATA_OK &&
            root_count + children == count);
    for (unsigned bit = 0; bit < 3; bit++)
        require(strata_scene_list_nodes(owner, digested, 1U << bit, NULL, 0, &listed) == STRATA_OK &&
                listed == having[bit]);
    require((about.camera.id != 0) == (having[1] != 0));
    return digest;
}
