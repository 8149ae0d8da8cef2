/* Instance segmentation: what a picture of ids shows of each object, which is a mesh node or one GPU instance of it. */
#pragma once

#include "api_layer/cli/model/node_table.h"

typedef struct {
    strata_capture_id id;
    uint64_t pixels;
    uint32_t left, top, right, bottom; /* of the pixels that are its own; the last two lie just past them */
    /* Its mask, run-length encoded down the columns: so many pixels that are not its own, then so many that are... */
    uint32_t *runs;
    size_t run_count;
    uint32_t end; /* of its last run */
} Object;

/* Those of a model, by rising id. */
typedef struct {
    strata_capture_id *ids;
    size_t id_count;
    uint32_t *places; /* for each id, one more than its place among the seen, or 0 */
    Object *seen;     /* in the last frame */
    size_t seen_count;
} Objects;

Objects objects_list(Session *session, const Model *model);
void objects_free(Objects *objects);

/* Finds those that a frame shows. */
void objects_find(Objects *objects, const uint32_t *ids, Size size, bool with_masks);

/* Writes the keys "node", "name", "path" and "instance". */
void objects_write_source(strata_capture_id id, NodeTable *nodes, Json *json);

/* As x, y, width and height. */
void objects_write_box(const Object *object, const char *key, Json *json);
