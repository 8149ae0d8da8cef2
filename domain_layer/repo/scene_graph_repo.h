/* The way to the scene graph's record: a scene's rows, by reference. */
#pragma once

#include "infrastructure_layer/data/scene_graph_po.h"
#include "infrastructure_layer/data/store.h"

#define MESH_USE_ROW ((RowType){.size = sizeof(MeshUsePo), .block_count = 1})

static inline SceneGraphPo *scene_graph_repo_get(const Store *store)
{
    return store->scene_graph;
}

static inline RowType scene_graph_repo_row_type(Column column)
{
    static const RowType TYPES[FIRST_ATTACHMENT_COLUMN] = {
        [COLUMN_NODE] = {sizeof(NodeRow), 0},      [COLUMN_TRANSFORM] = {sizeof(Transform), 0},
        [COLUMN_NAME] = {sizeof(NameRow), 1},      [COLUMN_MESH] = {sizeof(MeshRow), 0},
        [COLUMN_USER_DATA] = {sizeof(void *), 0},  [COLUMN_CAMERA] = {sizeof(CameraRecord), 0},
        [COLUMN_LIGHT] = {sizeof(LightRecord), 0},
    };
    return column < FIRST_ATTACHMENT_COLUMN ? TYPES[column] : (RowType){sizeof(Attachment), 2};
}

static inline const void *scene_graph_repo_row(const Scene *scene, Column column, uint32_t slot)
{
    return immutable_sparse_map_get(&scene->authored.columns[column], scene_graph_repo_row_type(column), slot);
}

/* After this, no change to the row can fail until the next snapshot. */
static inline Result scene_graph_repo_reserve(const Store *store, Scene *scene, Column column, uint32_t slot)
{
    return immutable_sparse_map_reserve(&scene->authored.columns[column], scene_graph_repo_row_type(column),
                                        store_allocator(store), slot);
}

/* Zeroed if it is new; NULL when memory runs out. */
static inline void *scene_graph_repo_edit(const Store *store, Scene *scene, Column column, uint32_t slot)
{
    return immutable_sparse_map_edit(&scene->authored.columns[column], scene_graph_repo_row_type(column),
                                     store_allocator(store), slot);
}

static inline Result scene_graph_repo_set(const Store *store, Scene *scene, Column column, uint32_t slot,
                                          const void *row)
{
    return immutable_sparse_map_set(&scene->authored.columns[column], scene_graph_repo_row_type(column),
                                    store_allocator(store), slot, row);
}

static inline Result scene_graph_repo_remove(const Store *store, Scene *scene, Column column, uint32_t slot)
{
    return immutable_sparse_map_remove(&scene->authored.columns[column], scene_graph_repo_row_type(column),
                                       store_allocator(store), slot);
}

static inline BranchPo *scene_graph_repo_branch(const Scene *scene, uint32_t slot)
{
    return mutable_sparse_map_get(&scene->branches, sizeof(BranchPo), slot);
}

static inline size_t scene_graph_repo_override_size(Column column)
{
    return column == COLUMN_TRANSFORM ? sizeof(NodeOverride) : scene_graph_repo_row_type(column).size;
}

static inline void *scene_graph_repo_override(const Scene *scene, Column column, uint32_t slot)
{
    return mutable_sparse_map_get(&scene->overrides[column], scene_graph_repo_override_size(column), slot);
}

/* Some row of the node has changed. */
static inline void scene_graph_repo_mark_changed(Scene *scene, uint32_t slot)
{
    scene->revision++;
    if (slot != ROOT_SLOT)
        dirty_set_mark(&scene->changed, slot);
}

/* The change may alter the node's world pose or visibility, and so those of all below it. */
static inline void scene_graph_repo_mark_moved(Scene *scene, uint32_t slot)
{
    scene_graph_repo_mark_changed(scene, slot);
    if (slot != ROOT_SLOT && scene_graph_repo_branch(scene, slot))
        dirty_set_mark(&scene->stale_branches, slot);
}

/* The node may have become a branch, or stopped being one. */
static inline void scene_graph_repo_mark_branch(Scene *scene, uint32_t slot)
{
    scene_graph_repo_mark_changed(scene, slot);
    if (slot != ROOT_SLOT)
        dirty_set_mark(&scene->stale_branches, slot);
}

static inline void scene_graph_repo_drop_overrides(Scene *scene, uint32_t slot)
{
    for (size_t column = 0; column < COUNT_OF(scene->overrides); column++)
        if (scene->overrides[column].count)
            mutable_sparse_map_remove(&scene->overrides[column], slot);
}
