#include "api_layer/cli/render/objects.h"

#include "api_layer/cli/system/memory.h"

#include <stdlib.h>

Objects objects_list(Session *session, const Model *model)
{
    Objects objects = {0};
    MEMORY_FETCH(objects.ids, objects.id_count, strata_capture_list_ids, session->engine, model->scene);
    objects.places = memory_array(objects.id_count, sizeof *objects.places);
    return objects;
}

static int compare_ids(const void *first, const void *second)
{
    const uint32_t a = ((const strata_capture_id *)first)->id, b = ((const strata_capture_id *)second)->id;
    return (a > b) - (a < b);
}

/* Its place in `ids`; or `id_count`, for what is drawn but is no object. */
static size_t row_of(const Objects *objects, uint32_t id)
{
    const strata_capture_id *row =
        bsearch(&(strata_capture_id){.id = id}, objects->ids, objects->id_count, sizeof *row, compare_ids);
    return row ? (size_t)(row - objects->ids) : objects->id_count;
}

static void forget_frame(Objects *objects)
{
    for (size_t i = 0; i < objects->seen_count; i++) {
        objects->places[row_of(objects, objects->seen[i].id.id)] = 0;
        free(objects->seen[i].runs);
    }
    free(objects->seen);
    objects->seen = NULL;
    objects->seen_count = 0;
}

void objects_free(Objects *objects)
{
    forget_frame(objects);
    free(objects->ids);
    free(objects->places);
}

static Object *see(Objects *objects, size_t row)
{
    if (!objects->places[row]) {
        objects->seen = memory_grow(objects->seen, objects->seen_count, sizeof *objects->seen);
        objects->seen[objects->seen_count++] = (Object){.id = objects->ids[row], .left = UINT32_MAX, .top = UINT32_MAX};
        objects->places[row] = (uint32_t)objects->seen_count;
    }
    return &objects->seen[objects->places[row] - 1];
}

static void add_run(Object *object, uint32_t length)
{
    object->runs = memory_grow(object->runs, object->run_count, sizeof *object->runs);
    object->runs[object->run_count++] = length;
}

/* Columns come from the left, and their pixels from the top. */
static void add_to_mask(Object *object, uint32_t x, uint32_t top, uint32_t bottom, Size size)
{
    const uint32_t start = x * size.height + top;
    if (!object->run_count || start != object->end) {
        add_run(object, start - object->end);
        add_run(object, 0);
    }
    object->runs[object->run_count - 1] += bottom - top;
    object->end = start + bottom - top;
}

static void add_to_box(Object *object, uint32_t x, uint32_t top, uint32_t bottom)
{
    object->pixels += bottom - top;
    object->left = x < object->left ? x : object->left;
    object->top = top < object->top ? top : object->top;
    object->right = x + 1;
    object->bottom = bottom > object->bottom ? bottom : object->bottom;
}

void objects_find(Objects *objects, const uint32_t *ids, Size size, bool with_masks)
{
    forget_frame(objects);
    for (uint32_t x = 0; x < size.width; x++) {
        for (uint32_t top = 0, bottom = 0; top < size.height; top = bottom) {
            const uint32_t id = ids[(size_t)top * size.width + x];
            while (bottom < size.height && ids[(size_t)bottom * size.width + x] == id)
                bottom++;
            const size_t row = row_of(objects, id);
            if (row == objects->id_count)
                continue;
            Object *object = see(objects, row);
            add_to_box(object, x, top, bottom);
            if (with_masks)
                add_to_mask(object, x, top, bottom, size);
        }
    }
    for (size_t i = 0; with_masks && i < objects->seen_count; i++)
        if (objects->seen[i].end < size.width * size.height)
            add_run(&objects->seen[i], size.width * size.height - objects->seen[i].end);
    if (objects->seen_count) /* An object begins with its id. */
        qsort(objects->seen, objects->seen_count, sizeof *objects->seen, compare_ids);
}

void objects_write_source(strata_capture_id id, NodeTable *nodes, Json *json)
{
    node_table_write_json(nodes, node_table_number_of(nodes, id.node), json);
    json_count(json, "instance", id.instance);
}

void objects_write_box(const Object *object, const char *key, Json *json)
{
    json_doubles(json, key,
                 (double[]){object->left, object->top, object->right - object->left, object->bottom - object->top}, 4);
}
