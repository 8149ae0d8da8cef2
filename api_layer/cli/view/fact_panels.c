/* The cards on the right: the selection, and the statistics of the model and the frame. */
#include "api_layer/cli/view/panels.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const float LABEL_WIDTH = 84;
enum { MOST_FACTS = 12, FACT_BYTES = 512, MOST_LINES = 4, PATH_BYTES_SHOWN = 72 };

typedef struct {
    const char *title;
    struct {
        const char *label;
        char value[FACT_BYTES];
    } facts[MOST_FACTS];
    size_t count;
} Card;

CHECKED_FORMAT(3, 4) static void add_fact(Card *card, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    card->facts[card->count].label = label;
    vsnprintf(card->facts[card->count++].value, FACT_BYTES, format, arguments);
    va_end(arguments);
}

static void add_count(Card *card, const char *label, uint64_t count)
{
    add_fact(card, label, "%s", ui_group_digits(count).text);
}

/* In the unit that gives the longest side a readable number. */
static void add_size(Card *card, const strata_bounds *bounds)
{
    const strata_dvec3 size = strata_dvec3_subtract(bounds->max, bounds->min);
    const double longest = fmax(size.x, fmax(size.y, size.z));
    const double unit = longest < 0.5 ? 1e-3 : longest < 999 ? 1 : 1e3;
    add_fact(card, "Size", "%.3g × %.3g × %.3g %s", size.x / unit, size.y / unit, size.z / unit,
             unit < 1   ? "mm"
             : unit > 1 ? "km"
                        : "m");
}

static void add_measure(Card *card, const strata_measure *measure)
{
    add_count(card, "Triangles", measure->triangles);
    if (measure->lines)
        add_count(card, "Lines", measure->lines);
    if (measure->points)
        add_count(card, "Points", measure->points);
    if (measure->splats)
        add_count(card, "Splats", measure->splats);
    add_count(card, "Vertices", measure->vertices);
    if (measure->meshes && measure->bounds.min.x <= measure->bounds.max.x)
        add_size(card, &measure->bounds);
}

/* Returns where the top of the next card goes. */
static float draw_card(Ui *ui, const Card *card, strata_rect room, float top)
{
    const float width = fminf(CARD_WIDTH, room.width), x = room.x + room.width - width + UI_PADDING;
    const strata_text_style value_style = {.max_width = width - 2 * UI_PADDING - LABEL_WIDTH, .max_lines = MOST_LINES};
    float rows[MOST_FACTS + 1] = {top + UI_PADDING + UI_LINE + 4};
    for (size_t i = 0; i < card->count; i++)
        rows[i + 1] = rows[i] + ceilf(ui_measure(ui, card->facts[i].value, value_style).height) + 4;
    const float bottom = rows[card->count] + UI_PADDING - 4;

    ui_panel(ui, HOTSPOT_PANEL, (strata_rect){x - UI_PADDING, top, width, bottom - top});
    ui_text(ui, card->title, x, top + UI_PADDING,
            (strata_text_style){.font = ui->bold, .max_width = width - 2 * UI_PADDING, .max_lines = 1});
    for (size_t i = 0; i < card->count; i++) {
        ui_text(ui, card->facts[i].label, x, rows[i], (strata_text_style){.color = UI_DIM});
        ui_text(ui, card->facts[i].value, x + LABEL_WIDTH, rows[i], value_style);
    }
    return bottom + UI_MARGIN;
}

/* The end of a long path says the most. */
static void add_path(Card *card, const char *path)
{
    const size_t length = strlen(path);
    const char *tail = length > PATH_BYTES_SHOWN ? strchr(path + length - PATH_BYTES_SHOWN, '/') : NULL;
    add_fact(card, "Path", "%s%s", tail ? "…" : "", tail ? tail : path);
}

static float draw_selection(Viewer *viewer, strata_rect room, float top)
{
    const Selection *selection = &viewer->viewed->selection;
    const NodeName name = node_tree_name(&viewer->viewed->tree, selection->entry);
    Card card = {.title = name.text};
    strata_node_info info = {0};
    strata_node_get_info(viewer->engine, selection->node, &info);
    add_path(&card, selection->path);
    if (*selection->materials)
        add_fact(&card, "Material", "%s", selection->materials);
    if (info.child_count)
        add_count(&card, "Children", info.child_count);
    if (info.shown)
        add_measure(&card, &selection->measure);
    else
        add_fact(&card, "Hidden", info.visible ? "with its parent" : "X shows it again");
    return draw_card(&viewer->ui, &card, room, top);
}

static float draw_model_statistics(Viewer *viewer, strata_rect room, float top)
{
    const ViewedModel *viewed = viewer->viewed;
    Card card = {.title = "Model"};
    add_count(&card, "Nodes", viewed->tree.entry_count - 1);
    add_count(&card, "Materials", viewed->model.contents.material_count);
    add_count(&card, "Images", viewed->model.contents.image_count);
    add_measure(&card, &viewed->measure);
    return draw_card(&viewer->ui, &card, room, top);
}

static float draw_frame_statistics(Viewer *viewer, strata_rect room, float top)
{
    strata_frame_stats stats = {0};
    strata_device_info device = {.renderer = ""};
    strata_graphics_get_stats(viewer->engine, &stats);
    strata_canvas_get_device(viewer->engine, &device);
    Card card = {.title = "Last frame"};
    add_fact(&card, "Time", "%.1f ms", viewer->frame_seconds * 1000);
    add_count(&card, "Draw calls", stats.draw_calls);
    add_fact(&card, "Meshes", "%s of %s", ui_group_digits(stats.visible).text,
             ui_group_digits(stats.visible + stats.culled).text);
    add_count(&card, "Triangles", stats.triangles);
    add_fact(&card, "Renderer", "%s", device.renderer);
    return draw_card(&viewer->ui, &card, room, top);
}

void fact_panels_draw(Viewer *viewer, strata_rect room)
{
    float top = viewer->viewed && viewer->shows[SHOW_LIGHT] ? light_panel_draw(viewer, room) : room.y;
    if (viewer->viewed && viewer->viewed->selection.node.id)
        top = draw_selection(viewer, room, top);
    if (viewer->shows[SHOW_STATISTICS])
        top = draw_frame_statistics(viewer, room, top);
    if (viewer->shows[SHOW_STATISTICS] && viewer->viewed)
        draw_model_statistics(viewer, room, top);
}
