#include "api_layer/cli/view/actions.h"
#include "api_layer/cli/view/panels.h"

#include <math.h>
#include <stdio.h>

static const float ROW_HEIGHT = 22, INDENT = 12, ICON_WIDTH = 22, SCROLLBAR_WIDTH = 12, INSET = 6, SHORTEST_THUMB = 24;
#define HEADER_HEIGHT (UI_BUTTON + 2 * INSET)
enum { DEEPEST_INDENT = 10, MOST_ROWS = MOST_HOTSPOTS / 4 };

static const strata_color SELECTED_ROW = {1, 0.62f, 0.2f, 0.22f}, HIDDEN_TEXT = {0.42f, 0.44f, 0.48f, 1};

static void draw_search_field(Viewer *viewer, strata_rect field)
{
    Ui *ui = &viewer->ui;
    const NodeTree *tree = &viewer->viewed->tree;
    const float x = field.x + 8, y = field.y + field.height / 2;
    const bool hovered = ui_add_hotspot(ui, HOTSPOT_ACTION, ACTION_SEARCH, field);
    ui_fill(ui, field, 5, hovered || viewer->searching ? UI_FAINT : UI_HOVER);
    const Grouped count = ui_group_digits(*tree->search ? tree->row_count : tree->entry_count - 1);
    const strata_text_style count_style = {.size = 11, .color = UI_DIM, .anchor = STRATA_ANCHOR_RIGHT};
    ui_text(ui, count.text, field.x + field.width - 8, y, count_style);
    const strata_text_style style =
        ui_one_line(field.width - 24 - ui_measure(ui, count.text, count_style).width, *tree->search ? UI_TEXT : UI_DIM);
    ui_text(ui, *tree->search || viewer->searching ? tree->search : "Find a node", x, y, style);
    if (viewer->searching)
        ui_fill(ui, (strata_rect){x + ui_measure(ui, tree->search, style).width + 1, y - 8, 1, 16}, 0, UI_ACCENT);
}

static void draw_chevron(const Ui *ui, float x, float y, bool open, strata_color color)
{
    const float tip_x = open ? x : x + 2, tip_y = open ? y + 2 : y;
    ui_stroke(ui, open ? x - 4 : x - 2, open ? y - 2 : y - 4, tip_x, tip_y, 1.5f, color);
    ui_stroke(ui, open ? x + 4 : x - 2, open ? y - 2 : y + 4, tip_x, tip_y, 1.5f, color);
}

static void draw_eye(const Ui *ui, float x, float y, bool open, strata_color color)
{
    static const strata_vec2 LID[] = {{-7, 0}, {-4, 3}, {0, 4.2f}, {4, 3}, {7, 0}};
    for (size_t i = 1; i < sizeof LID / sizeof *LID; i++) {
        ui_stroke(ui, x + LID[i - 1].x, y + LID[i - 1].y, x + LID[i].x, y + LID[i].y, 1.2f, color);
        if (open)
            ui_stroke(ui, x + LID[i - 1].x, y - LID[i - 1].y, x + LID[i].x, y - LID[i].y, 1.2f, color);
    }
    if (open)
        ui_fill(ui, (strata_rect){x - 2, y - 2, 4, 4}, 2, color);
}

/* A square for a mesh, a blue dot for a camera and a yellow one for a light. */
static void draw_kind(const Ui *ui, float x, float y, const strata_node_info *info)
{
    const bool is_mesh = info->components & STRATA_COMPONENT_MESH;
    const strata_color color = !info->shown                                 ? HIDDEN_TEXT
                               : is_mesh                                    ? UI_DIM
                               : info->components & STRATA_COMPONENT_CAMERA ? (strata_color){0.4f, 0.68f, 1, 1}
                                                                            : (strata_color){1, 0.86f, 0.35f, 1};
    ui_fill(ui, (strata_rect){x, y - 3, 7, 7}, is_mesh ? 1.5f : 3.5f, color);
}

static void draw_row(Viewer *viewer, uint32_t entry, strata_rect row, uint32_t indents)
{
    Ui *ui = &viewer->ui;
    ViewedModel *viewed = viewer->viewed;
    NodeTree *tree = &viewed->tree;
    strata_node_info info = {0};
    strata_node_get_info(viewer->engine, tree->entries[entry].node, &info);
    const bool hovered =
        ui->hovered.kind >= HOTSPOT_ROW && ui->hovered.kind <= HOTSPOT_EYE && ui->hovered.index == entry;
    const bool selected = viewed->selection.node.id == tree->entries[entry].node.id;
    const strata_rect fold = {row.x + (float)indents * INDENT, row.y, ICON_WIDTH - 4, row.height};
    const strata_rect eye = {row.x + row.width - ICON_WIDTH, row.y, ICON_WIDTH, row.height};
    const float y = row.y + row.height / 2;
    float x = fold.x + fold.width;

    ui_add_hotspot(ui, HOTSPOT_ROW, entry, row);
    if (selected || hovered)
        ui_fill(ui, row, 4, selected ? SELECTED_ROW : UI_HOVER);
    if (node_tree_has_children(tree, entry) && !*tree->search)
        draw_chevron(ui, fold.x + fold.width / 2, y, tree->entries[entry].open,
                     ui_add_hotspot(ui, HOTSPOT_FOLD, entry, fold) ? UI_TEXT : UI_DIM);
    if (info.components) {
        draw_kind(ui, x, y, &info);
        x += INDENT;
    }
    strata_text_style style = ui_one_line(eye.x - x, info.shown ? UI_TEXT : HIDDEN_TEXT);
    style.font = entry == 0 ? ui->bold : style.font;
    ui_text(ui, node_tree_name(tree, entry).text, x, y, style);
    const bool on_eye = ui_add_hotspot(ui, HOTSPOT_EYE, entry, eye);
    draw_eye(ui, eye.x + eye.width / 2, y, info.visible,
             on_eye                                 ? UI_TEXT
             : hovered || selected || !info.visible ? UI_DIM
                                                    : HIDDEN_TEXT);
}

static void draw_scrollbar(Ui *ui, const NodeTree *tree, strata_rect track)
{
    const float length = fmaxf(track.height * (float)tree->page_rows / (float)tree->row_count, SHORTEST_THUMB);
    const float share = (float)tree->top_row / (float)(tree->row_count - tree->page_rows);
    ui_fill(ui, (strata_rect){track.x + 4, track.y + share * (track.height - length), 4, length}, 2,
            ui_add_hotspot(ui, HOTSPOT_SCROLLBAR, 0, track) ? UI_TEXT : HIDDEN_TEXT);
}

/* In a deep tree, indenting starts from the shallowest row on the page. */
static uint32_t shallowest_depth(const NodeTree *tree, uint32_t row_count)
{
    uint32_t shallowest = UINT32_MAX, deepest = 0;
    for (uint32_t i = 0; i < row_count; i++) {
        const uint32_t depth = tree->entries[tree->rows[tree->top_row + i]].depth;
        shallowest = depth < shallowest ? depth : shallowest;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest > DEEPEST_INDENT ? shallowest : 0;
}

void tree_panel_draw(Viewer *viewer, strata_rect room)
{
    Ui *ui = &viewer->ui;
    NodeTree *tree = &viewer->viewed->tree;
    tree->page_rows = (uint32_t)fminf(fmaxf((room.height - HEADER_HEIGHT - INSET) / ROW_HEIGHT, 1), MOST_ROWS);
    node_tree_scroll_to(tree, tree->top_row);
    const bool scrolls = tree->row_count > tree->page_rows;
    const uint32_t row_count = scrolls ? tree->page_rows : tree->row_count;
    const float top = room.y + HEADER_HEIGHT, height = (float)row_count * ROW_HEIGHT;

    ui_panel(ui, HOTSPOT_TREE,
             (strata_rect){room.x, room.y, room.width, HEADER_HEIGHT + height + (row_count ? INSET : 0)});
    draw_search_field(viewer, (strata_rect){room.x + INSET, room.y + INSET, room.width - 2 * INSET, UI_BUTTON});
    const uint32_t shallowest = shallowest_depth(tree, row_count);
    for (uint32_t i = 0; i < row_count; i++) {
        const uint32_t entry = tree->rows[tree->top_row + i];
        const uint32_t depth = *tree->search ? 0 : tree->entries[entry].depth - shallowest;
        const strata_rect row = {room.x + INSET, top + (float)i * ROW_HEIGHT,
                                 room.width - INSET - (scrolls ? SCROLLBAR_WIDTH : INSET), ROW_HEIGHT};
        draw_row(viewer, entry, row, depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT);
    }
    if (scrolls)
        draw_scrollbar(ui, tree, (strata_rect){room.x + room.width - SCROLLBAR_WIDTH, top, SCROLLBAR_WIDTH, height});
}
