#include "api_layer/cli/commands/commands.h"

#include "api_layer/cli/commands/info_report.h"
#include "api_layer/cli/system/memory.h"

#include <stdlib.h>

/* Numbers of nodes, plus one, so that zero is none. */
typedef struct {
    size_t first_child, next_sibling;
} Links;

/* Entry 0 stands for the scene, and entry n + 1 for node n. */
static Links *link_nodes(const NodeTable *table)
{
    Links *links = memory_array(table->count + 1, sizeof *links);
    for (size_t entry = table->count; entry > 0; entry--) {
        if (!table->ids[entry - 1].id)
            continue;
        int32_t parent = table->nodes[entry - 1].parent;
        Links *above = &links[parent >= 0 && table->ids[parent].id ? parent + 1 : 0];
        links[entry].next_sibling = above->first_child;
        above->first_child = entry;
    }
    return links;
}

static void list_tree(InfoReport *report)
{
    Links *links = link_nodes(&report->table);
    TreeRow *rows = report->rows = memory_array(report->table.count, sizeof *rows);
    size_t parent = 0, depth = 0;
    for (size_t entry = links[0].first_child; entry;) {
        size_t row = report->row_count++;
        rows[row] = (TreeRow){.number = entry - 1, .parent = parent, .depth = depth};
        if (depth)
            rows[parent].children++;
        if (links[entry].first_child) {
            entry = links[entry].first_child;
            parent = row;
            depth++;
            continue;
        }
        for (; !links[entry].next_sibling && depth; depth--) {
            entry = rows[parent].number + 1;
            parent = rows[parent].parent;
        }
        entry = links[entry].next_sibling;
    }
    free(links);
}

static bool describe(Session *session, const Model *model)
{
    InfoReport report = {.session = session, .model = model};
    if (strata_scene_measure(session->engine, model->scene, &report.measure) != STRATA_OK)
        return false;
    if (report.measure.bounds.min.x > report.measure.bounds.max.x)
        report.measure.bounds = (strata_bounds){0};
    strata_scene_info scene = {0};
    strata_scene_get_info(session->engine, model->scene, &scene);
    report.node_count = scene.node_count - 1; /* The root is none of the file's. */
    if (!session->options->json || session->options->nodes) {
        report.table = node_table_build(session, model);
        list_tree(&report);
    }
    if (session->options->json)
        info_report_print_json(&report);
    else
        info_report_print_text(&report);
    free(report.rows);
    node_table_free(&report.table);
    return true;
}

int info_command(const Options *options)
{
    return model_run(options, describe);
}
