/* The nodes of a placed model under the numbers that they have in its file, which is how the command names them. */
#pragma once

#include "api_layer/cli/model/model.h"
#include "api_layer/cli/output/json.h"

typedef struct {
    strata_node id;
    size_t number;
} NodeKey;

typedef struct {
    strata_document_node *nodes;
    strata_node *ids; /* zero for a node of another scene */
    NodeKey *keys;    /* sorted by id, once node_table_number_of has needed them */
    size_t count;
} NodeTable;

NodeTable node_table_build(Session *session, const Model *model);
void node_table_free(NodeTable *table);

/* `id` is one of the model's nodes. */
size_t node_table_number_of(NodeTable *table, strata_node id);

/* A new string such as "Car/Axle/#7", where a number stands for a missing name. A very deep one starts with ".../". */
char *node_table_path(const NodeTable *table, size_t number);

/* Finds a node of the scene by its path, number or name. Reports a miss. */
bool node_table_find(const NodeTable *table, const Model *model, const char *option, const char *wanted,
                     size_t *number);

/* Writes the keys "node", "name" and "path". */
void node_table_write_json(const NodeTable *table, size_t number, Json *json);
