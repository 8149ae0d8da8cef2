#include "domain_layer/loop/batch/batch_entity.h"

#include "domain_layer/loop/batch/anchor_entity.h"
#include "domain_layer/loop/batch/bucket_entity.h"
#include "domain_layer/loop/batch/cap_cache_entity.h"
#include "domain_layer/repo/batch_repo.h"
#include "domain_layer/resource/geometry/geometry_entity.h"
#include "domain_layer/resource/material/alpha_value.h"
#include "domain_layer/resource/material/material_entity.h"

/* Item 0 and batch 0 stand for none, and anchor 0 is the world's. */
static Result start_scene(Store *store, SceneBatches *batches)
{
    const Allocator *allocator = store_allocator(store);
    TRY(ARRAY_RESERVE(allocator, &batches->items, 1));
    TRY(ARRAY_RESERVE(allocator, &batches->batches, 1));
    TRY(ARRAY_PUSH(allocator, &batches->anchors, (Anchor){.matrix = AFFINE_IDENTITY, .visible = true}));
    batches->items.items[batches->items.count++] = (Item){0};
    batches->batches.items[batches->batches.count++] = (Batch){0};
    batches->bounds = BOX_EMPTY;
    batch_entity_touch_layout(store, batches);
    batch_entity_touch_casters(store, batches);
    return RESULT_OK;
}

Result batch_entity_open_scene(Store *store, const Scene *scene, SceneBatches **opened)
{
    TRY(result_of_allocation(batch_repo_put_mesh_nodes(store, id_slot(scene_entity_id(scene)))));
    SceneBatches *batches = batch_repo_put_scene(store, id_slot(scene_entity_id(scene)));
    TRY(result_of_allocation(batches));
    if (!batches->anchors.count)
        TRY(start_scene(store, batches));
    const size_t slot_count = scene_entity_slot_count(scene);
    TRY(ARRAY_RESERVE(store_allocator(store), &batches->nodes, slot_count));
    while (batches->nodes.count < slot_count)
        batches->nodes.items[batches->nodes.count++] = (NodeItems){0};
    batches->changing = false;
    *opened = batches;
    return RESULT_OK;
}

void batch_entity_touch(Store *store, SceneBatches *batches)
{
    if (batches->changing)
        return;
    batches->changing = true;
    batches->revision = ++batch_repo_get(store)->last_revision;
}

void batch_entity_touch_layout(Store *store, SceneBatches *batches)
{
    batch_entity_touch(store, batches);
    batches->layout_revision = batches->revision;
}

/* Makes the resource's row if there is none. NULL when memory runs out. */
static uint32_t *list_head(Store *store, SceneBatches *batches, const BatchKey *key, BatchList list)
{
    const Id resource = list == BATCH_LIST_GEOMETRY ? key->geometry : key->material;
    if (material_instance_entity_is(resource))
        return &batches->first_driven;
    ResourceBatches *users =
        mutable_sparse_map_put(&batches->resources, store_allocator(store), sizeof *users, id_slot(resource));
    return !users ? NULL : list == BATCH_LIST_GEOMETRY ? &users->as_geometry : &users->as_material;
}

ResourceBatches batch_entity_users(const SceneBatches *batches, uint32_t resource_slot)
{
    const ResourceBatches *users = mutable_sparse_map_get(&batches->resources, sizeof *users, resource_slot);
    return users ? *users : (ResourceBatches){0};
}

Result batch_entity_note_mask(Store *store, SceneBatches *batches, Id image)
{
    ResourceBatches *users =
        mutable_sparse_map_put(&batches->resources, store_allocator(store), sizeof *users, id_slot(image));
    TRY(result_of_allocation(users));
    users->is_mask = true;
    return RESULT_OK;
}

Result batch_entity_acquire(Store *store, SceneBatches *batches, const BatchKey *key, uint32_t *number)
{
    const Allocator *allocator = store_allocator(store);
    if (mutable_hash_map_get(&batches->batch_of_key, key, sizeof *key, number))
        return RESULT_OK;
    if (!batches->free_batch) {
        TRY(dirty_set_reserve(&batches->unsorted, allocator, (uint32_t)batches->batches.count + 1));
        TRY(ARRAY_PUSH(allocator, &batches->batches, (Batch){0}));
        batches->free_batch = (uint32_t)batches->batches.count - 1;
    }
    *number = batches->free_batch;
    uint32_t *of_geometry = list_head(store, batches, key, BATCH_LIST_GEOMETRY);
    uint32_t *of_material = list_head(store, batches, key, BATCH_LIST_MATERIAL);
    TRY(result_of_allocation(of_geometry ? of_material : NULL));
    TRY(mutable_hash_map_set(&batches->batch_of_key, allocator, key, sizeof *key, *number));
    Batch *batch = &batches->batches.items[*number];
    batches->free_batch = batch->next_free;
    *batch = (Batch){.key = *key,
                     .drawing.key = draw_key_of_batch(*number),
                     .drivers_revision = material_instance_entity_drivers_revision(store, key->material)};
    batch_list_add(batches, BATCH_LIST_GEOMETRY, of_geometry, *number);
    batch_list_add(batches, BATCH_LIST_MATERIAL, of_material, *number);
    batch_entity_follow_resources(store, batches, *number);
    return RESULT_OK;
}

static void end_batch(Store *store, SceneBatches *batches, uint32_t number)
{
    Batch *batch = &batches->batches.items[number];
    bucket_entity_leave(store, batches, number);
    for (BatchList list = BATCH_LIST_GEOMETRY; list <= BATCH_LIST_MATERIAL; list++)
        batch_list_remove(batches, list, list_head(store, batches, &batch->key, list), number);
    dirty_set_unmark(&batches->unsorted, number);
    mutable_hash_map_remove(&batches->batch_of_key, store_allocator(store), &batch->key, sizeof batch->key);
    batch->next_free = batches->free_batch;
    batches->free_batch = number;
}

void batch_entity_link(SceneBatches *batches, uint32_t number)
{
    Item *item = &batches->items.items[number];
    Batch *batch = &batches->batches.items[item->batch];
    item->previous_in_batch = 0;
    item->next_in_batch = batch->first_item;
    batches->items.items[batch->first_item].previous_in_batch = number;
    batch->first_item = number;
    if (++batch->item_count == BATCH_WORTH_A_DRAW)
        dirty_set_mark(&batches->unsorted, item->batch);
}

void batch_entity_unlink(Store *store, SceneBatches *batches, uint32_t number)
{
    const Item *item = &batches->items.items[number];
    Batch *batch = &batches->batches.items[item->batch];
    batches->items.items[item->next_in_batch].previous_in_batch = item->previous_in_batch;
    if (item->previous_in_batch)
        batches->items.items[item->previous_in_batch].next_in_batch = item->next_in_batch;
    else
        batch->first_item = item->next_in_batch;
    if (--batch->item_count == 0)
        end_batch(store, batches, item->batch);
}

bool batch_entity_follow_resources(Store *store, SceneBatches *batches, uint32_t number)
{
    Batch *batch = &batches->batches.items[number];
    const Id material = batch->key.material;
    const Resource *geometry = resource_entity_find(store, batch->key.geometry);
    if (!geometry || (!id_is_none(material) && !material_entity_find(store, material)))
        return false;
    const uint64_t material_revision = material_entity_revision(store, material);
    if (batch->geometry_revision == geometry->revision && batch->material_revision == material_revision)
        return false;
    if (batch->geometry_revision != geometry->revision)
        batch->layout = pooled_geometry_value_layout(blob_data(geometry->value));
    const Geometry *record = blob_data(geometry->value);
    batch->has_lods = record->lods;
    batch->is_billboard = record->facing != FACING_FIXED;
    batch->overhang = stroke_overhang_metres(&record->stroke);
    dirty_set_mark(&batches->unsorted, number);
    batch->geometry_revision = geometry->revision;
    batch->material_revision = material_revision;
    batch->margin = material_value_margin(material_entity_current(store, material));
    batch->bounds = box_with_margin(&geometry_entity_at(store, id_slot(batch->key.geometry))->bounds, batch->margin);
    batch->blended = alpha_value_blends(material_entity_current(store, material));
    return true;
}

void batch_entity_forget_scene(Store *store, Scene *scene)
{
    const Allocator *allocator = store_allocator(store);
    const uint32_t slot = id_slot(scene_entity_id(scene));
    SceneBatches *batches = batch_repo_scene(store, slot);
    if (!batches)
        return;
    for (size_t i = 0; i < batches->anchors.count; i++)
        anchor_entity_free(store, &batches->anchors.items[i]);
    ARRAY_FREE(allocator, &batches->nodes);
    ARRAY_FREE(allocator, &batches->items);
    ARRAY_FREE(allocator, &batches->batches);
    ARRAY_FREE(allocator, &batches->anchors);
    ARRAY_FREE(allocator, &batches->buckets);
    ARRAY_FREE(allocator, &batches->journal);
    ARRAY_FREE(allocator, &batches->sort_room);
    mutable_hash_map_free(&batches->batch_of_key, allocator);
    mutable_hash_map_free(&batches->bucket_of_key, allocator);
    mutable_sparse_map_free(&batches->resources, allocator);
    dirty_set_free(&batches->unsorted, allocator);
    cap_cache_entity_free(store, &batches->sectioning.cache);
    ARRAY_FREE(allocator, &batches->sectioning.caps);
    ARRAY_FREE(allocator, &batches->sectioning.capped);
    MeshNodes *nodes = batch_repo_mesh_nodes(store, slot);
    dirty_set_free(&nodes->all, allocator);
    dirty_set_free(&nodes->plain, allocator);
    dirty_set_free(&nodes->parents, allocator);
    mutable_sparse_map_remove(&batch_repo_get(store)->scenes, slot);
}

MeshNodes *batch_entity_mesh_nodes(const Store *store, const Scene *scene)
{
    return batch_repo_mesh_nodes(store, id_slot(scene_entity_id(scene)));
}

NodeSorting *batch_entity_sorting(const Store *store)
{
    return &batch_repo_get(store)->sorting;
}

void batch_entity_shutdown(Store *store)
{
    dirty_set_free(&batch_entity_sorting(store)->moved, store_allocator(store));
    dirty_set_free(&batch_entity_sorting(store)->parents, store_allocator(store));
    dirty_set_free(&batch_entity_sorting(store)->leaders, store_allocator(store));
    mutable_sparse_map_free(&batch_repo_get(store)->scenes, store_allocator(store));
    mutable_sparse_map_free(&batch_repo_get(store)->mesh_nodes, store_allocator(store));
}

void batch_entity_set_cap_follower(Store *store, CapFollower *follower)
{
    batch_repo_get(store)->follow_caps = follower;
}

Result batch_entity_follow_caps(Store *store, SceneBatches *batches, const Scene *scene)
{
    CapFollower *follow = batch_repo_get(store)->follow_caps;
    return follow ? follow(store, batches, scene) : RESULT_OK;
}
