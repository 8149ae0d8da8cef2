#include "domain_layer/loop/batch/item_entity.h"

#include "domain_layer/loop/batch/anchor_entity.h"
#include "domain_layer/loop/batch/batch_entity.h"

/* When more than about one item in this many changes, the journal overflows, and views gather afresh. */
enum { ITEMS_PER_PATCH = 8, SHORTEST_JOURNAL = 256 };

/* Where the number of the writer's next item is kept. */
static uint32_t *next_link(const ItemWriter *writer)
{
    if (writer->written)
        return &writer->batches->items.items[writer->written].next_of_node;
    NodeItems *node = &writer->batches->nodes.items[writer->node];
    return writer->writes_caps ? &node->first_cap : &node->first_item;
}

/* Entries lose their places in a longer ring. */
static Result grow_journal(Store *store, SceneBatches *batches)
{
    const size_t length = MAX(2 * batches->journal.count, SHORTEST_JOURNAL);
    TRY(ARRAY_RESERVE(store_allocator(store), &batches->journal, length));
    batches->journal.count = length;
    batch_entity_touch_layout(store, batches);
    return RESULT_OK;
}

/* With the room that later frames need to sort and to move items, so that they allocate nothing. */
static Result reserve_item(Store *store, SceneBatches *batches)
{
    const Allocator *allocator = store_allocator(store);
    const size_t count = batches->items.count;
    if (batches->free_item)
        return RESULT_OK;
    if (count == UINT32_MAX / 2)
        return FAIL(store, RESULT_LIMIT, "the scene has more than %zu mesh parts and instances to draw", count);
    TRY(ARRAY_RESERVE(allocator, &batches->sort_room, 2 * count));
    if (count / ITEMS_PER_PATCH >= batches->journal.count)
        TRY(grow_journal(store, batches));
    TRY(ARRAY_PUSH(allocator, &batches->items, (Item){0}));
    batches->free_item = (uint32_t)count;
    return RESULT_OK;
}

static Result insert_item(Store *store, ItemWriter *writer, const BatchKey *key, uint32_t anchor,
                          const ItemTransform *transform)
{
    SceneBatches *batches = writer->batches;
    uint32_t batch;
    TRY(reserve_item(store, batches));
    TRY(anchor_entity_reserve(store, &batches->anchors.items[anchor]));
    TRY(batch_entity_acquire(store, batches, key, &batch));

    const uint32_t number = batches->free_item;
    batch_entity_note_item(store, batches, number);
    Item *item = &batches->items.items[number];
    batches->free_item = item->next_of_node;
    batches->item_count++;
    *item = (Item){.transform = *transform,
                   .node = writer->node,
                   .batch = batch,
                   .anchor = anchor,
                   .next_of_node = *next_link(writer),
                   .copy = writer->copy};
    *next_link(writer) = number;
    writer->written = number;
    batch_entity_link(batches, number);
    anchor_entity_join(batches, number);
    return RESULT_OK;
}

static void remove_next_item(Store *store, const ItemWriter *writer)
{
    SceneBatches *batches = writer->batches;
    const uint32_t number = *next_link(writer);
    Item *item = &batches->items.items[number];
    batch_entity_note_item(store, batches, number);
    batch_entity_unlink(store, batches, number);
    anchor_entity_leave(batches, number);
    *next_link(writer) = item->next_of_node;
    item->batch = 0;
    item->next_of_node = batches->free_item;
    batches->free_item = number;
    batches->item_count--;
}

void item_entity_move(Store *store, SceneBatches *batches, uint32_t number, const ItemTransform *transform)
{
    Item *item = &batches->items.items[number];
    if (item_transform_equal(&item->transform, transform))
        return;
    batch_entity_note_move(store, batches, number);
    item->transform = *transform;
    anchor_entity_note_move(&batches->anchors.items[item->anchor], item->member);
}

Result item_entity_write(Store *store, ItemWriter *writer, const BatchKey *key, uint32_t anchor,
                         const ItemTransform *transform)
{
    SceneBatches *batches = writer->batches;
    const uint32_t next = *next_link(writer);
    const Item *item = &batches->items.items[next];
    if (next && item->anchor == anchor && item->copy == writer->copy &&
        batch_key_equal(&batches->batches.items[item->batch].key, key)) {
        item_entity_move(store, batches, next, transform);
        writer->written = next;
        return RESULT_OK;
    }
    if (next)
        remove_next_item(store, writer);
    return insert_item(store, writer, key, anchor, transform);
}

void item_entity_finish(Store *store, ItemWriter *writer)
{
    while (*next_link(writer))
        remove_next_item(store, writer);
}
