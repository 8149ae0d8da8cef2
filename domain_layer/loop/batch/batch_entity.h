/* Each scene's batches: one for every geometry, material and set of traits that is in use. */
#pragma once

#include "domain_layer/loop/batch/batch_value.h"
#include "domain_layer/loop/batch/node_sorting_value.h"
#include "domain_layer/scene/scene_graph/scene_entity.h"

/* The scene's batches as they were last refreshed, with a row for each of its nodes. They never move. */
Result batch_entity_open_scene(Store *store, const Scene *scene, SceneBatches **opened);

/* Call it before changing the batches. The first call in a refresh takes a new revision. */
void batch_entity_touch(Store *store, SceneBatches *batches);

/* The same, for a change after which views must gather their instances again. */
void batch_entity_touch_layout(Store *store, SceneBatches *batches);

/* The same, for a change that may show in shadows. */
static inline void batch_entity_touch_casters(Store *store, SceneBatches *batches)
{
    if (!batches->changing)
        batch_entity_touch(store, batches);
    batches->caster_revision = batches->revision;
}

/* In the journal, in place of more moves than it holds: any item may have moved. */
enum { JOURNAL_MASS_MOVE = 0 };

/* The same, for a change to one item, which views then patch. */
static inline void batch_entity_note_item(Store *store, SceneBatches *batches, uint32_t item)
{
    batch_entity_touch_casters(store, batches);
    batches->journal.items[batches->journal_length++ & (batches->journal.count - 1)] = item;
}

/* The same, for an item that has only moved. Points and lines are in no shadow map. */
static inline void batch_entity_note_move(Store *store, SceneBatches *batches, uint32_t item)
{
    const uint64_t caster_revision = batches->caster_revision;
    batch_entity_note_item(store, batches, item);
    if (!batches->batches.items[batches->items.items[item].batch].shadow_key)
        batches->caster_revision = caster_revision;
}

/* The batch with this key, made if there is none. Give it an item at once. */
Result batch_entity_acquire(Store *store, SceneBatches *batches, const BatchKey *key, uint32_t *number);

/* Both take an item whose `batch` is set. A batch ends when its last item leaves. */
void batch_entity_link(SceneBatches *batches, uint32_t number);
void batch_entity_unlink(Store *store, SceneBatches *batches, uint32_t number);

/* Reads the batch's geometry and material again, unless either is gone. True if they have changed. */
bool batch_entity_follow_resources(Store *store, SceneBatches *batches, uint32_t number);

/* The heads of the lists of the batches that use a resource. */
ResourceBatches batch_entity_users(const SceneBatches *batches, uint32_t resource_slot);
Result batch_entity_note_mask(Store *store, SceneBatches *batches, Id image);

void batch_entity_forget_scene(Store *store, Scene *scene);
/* Of a scene that has been opened. */
MeshNodes *batch_entity_mesh_nodes(const Store *store, const Scene *scene);
NodeSorting *batch_entity_sorting(const Store *store);

void batch_entity_set_cap_follower(Store *store, CapFollower *follower);
/* It does nothing without a follower. */
Result batch_entity_follow_caps(Store *store, SceneBatches *batches, const Scene *scene);

void batch_entity_shutdown(Store *store);
