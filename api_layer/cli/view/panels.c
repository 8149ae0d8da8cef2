#include "api_layer/cli/view/panels.h"

#include "api_layer/cli/system/clock.h"
#include "api_layer/cli/system/file.h"
#include "api_layer/cli/view/actions.h"
#include "api_layer/cli/view/section_handles.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const float BUTTON_INSET = 10, TOOLBAR_INSET = 3, COMPASS_RADIUS = 30, COMPASS_DOT = 9, NOTICE_WIDTH = 620;
static const float PROGRESS_WIDTH = 360, PROGRESS_HEIGHT = 56;

/* A load that is over sooner would only make its panel flash. */
static const double PROGRESS_DELAY_SECONDS = 0.2, PROGRESS_INTERVAL_SECONDS = 0.1;

/* Buttons from the right, as many as there is room for. */
static void draw_toolbar(Viewer *viewer, strata_rect room)
{
    static const struct {
        const char *label;
        Action action;
    } BUTTONS[] = {{"Help", ACTION_HELP},          {"Stats", ACTION_STATISTICS}, {"Light", ACTION_LIGHT},
                   {"Ortho", ACTION_ORTHOGRAPHIC}, {"Edges", ACTION_EDGES},      {"Grid", ACTION_GRID},
                   {"Tree", ACTION_TREE},          {"Section", ACTION_SECTION},  {"Measure", ACTION_MEASURE}};
    enum { BUTTON_COUNT = sizeof BUTTONS / sizeof *BUTTONS };
    Ui *ui = &viewer->ui;
    float widths[BUTTON_COUNT], total = 2 * TOOLBAR_INSET;
    size_t count = 0;
    for (; count < (viewer->viewed ? BUTTON_COUNT : 1); count++) {
        widths[count] = ceilf(ui_measure(ui, BUTTONS[count].label, (strata_text_style){0}).width) + 2 * BUTTON_INSET;
        if (total + widths[count] > room.width)
            break;
        total += widths[count];
    }
    float x = room.x + room.width;
    ui_panel(ui, HOTSPOT_PANEL, (strata_rect){x - total, room.y, total, UI_BUTTON + 2 * TOOLBAR_INSET});
    x -= TOOLBAR_INSET;
    for (size_t i = 0; i < count; i++) {
        x -= widths[i];
        const strata_rect rect = {x, room.y + TOOLBAR_INSET, widths[i], UI_BUTTON};
        if (ui_add_hotspot(ui, HOTSPOT_ACTION, BUTTONS[i].action, rect))
            ui_fill(ui, rect, 6, UI_HOVER);
        ui_text(ui, BUTTONS[i].label, x + rect.width / 2, rect.y + rect.height / 2,
                (strata_text_style){.color = action_is_on(viewer, BUTTONS[i].action) ? UI_ACCENT : UI_DIM,
                                    .anchor = STRATA_ANCHOR_CENTER});
    }
}

/* The world's axes as the camera sees them. A click on one looks along it. */
static void draw_compass(Viewer *viewer, float x, float y)
{
    static const struct {
        const char *label;
        strata_color color;
        Action action;
    } AXES[] = {{"X", {0.96f, 0.36f, 0.38f, 1}, ACTION_SIDE},
                {"Y", {0.55f, 0.82f, 0.3f, 1}, ACTION_TOP},
                {"Z", {0.36f, 0.62f, 1, 1}, ACTION_FRONT}};
    Ui *ui = &viewer->ui;
    strata_camera_matrices matrices;
    if (strata_camera_get_matrices(viewer->engine, navigation_camera(&viewer->viewed->navigation), (strata_vec2){0},
                                   &matrices) != STRATA_OK)
        return;
    const double *view = matrices.view.m;
    size_t order[] = {0, 1, 2};
    for (size_t pass = 0; pass < 3; pass++) {
        const size_t i = pass % 2, first = order[i], second = order[i + 1];
        const bool swapped = view[4 * first + 2] > view[4 * second + 2];
        order[i] = swapped ? second : first;
        order[i + 1] = swapped ? first : second;
    }
    for (size_t i = 0; i < 3; i++) {
        const size_t axis = order[i];
        const float tip_x = x + COMPASS_RADIUS * (float)view[4 * axis],
                    tip_y = y - COMPASS_RADIUS * (float)view[4 * axis + 1];
        const strata_rect dot = {tip_x - COMPASS_DOT, tip_y - COMPASS_DOT, 2 * COMPASS_DOT, 2 * COMPASS_DOT};
        ui_stroke(ui, x, y, tip_x, tip_y, 2, AXES[axis].color);
        ui_fill(ui, dot, COMPASS_DOT,
                ui_add_hotspot(ui, HOTSPOT_ACTION, AXES[axis].action, dot) ? UI_TEXT : AXES[axis].color);
        ui_text(ui, AXES[axis].label, tip_x, tip_y,
                (strata_text_style){.font = ui->bold, .size = 11, .color = UI_PANEL, .anchor = STRATA_ANCHOR_CENTER});
    }
}

/* Stacked upward from the middle of the foot of `room`. */
static void draw_notices(Viewer *viewer, strata_rect room)
{
    static const strata_color BACKGROUNDS[] = {[NOTICE_OFFER] = {0.1f, 0.24f, 0.5f, 0.96f},
                                               [NOTICE_PROBLEM] = {0.55f, 0.11f, 0.12f, 0.96f},
                                               [NOTICE_MISSING] = {0.42f, 0.29f, 0.04f, 0.96f},
                                               [NOTICE_WARNING] = {0.42f, 0.29f, 0.04f, 0.96f},
                                               [NOTICE_REMARK] = {0.085f, 0.09f, 0.105f, 0.9f}};
    Ui *ui = &viewer->ui;
    const float x = room.x + room.width / 2;
    float y = room.y + room.height;
    for (NoticeKind kind = 0; kind < NOTICE_KINDS; kind++) {
        const char *text = viewer->notices.items[kind].text;
        if (!*text)
            continue;
        const strata_text_style style = {.background = BACKGROUNDS[kind],
                                         .padding = 9,
                                         .max_width = fminf(room.width - 2 * UI_PADDING, NOTICE_WIDTH),
                                         .max_lines = 6,
                                         .anchor = STRATA_ANCHOR_BOTTOM};
        const strata_text_metrics box = ui_measure(ui, text, style);
        ui_text(ui, text, x, y, style);
        if (kind != NOTICE_REMARK)
            ui_add_hotspot(ui, HOTSPOT_NOTICE, kind,
                           (strata_rect){x - box.width / 2, y - box.height, box.width, box.height});
        y -= box.height + UI_MARGIN / 2;
    }
}

static void draw_progress(Viewer *viewer)
{
    Ui *ui = &viewer->ui;
    const Loader *loader = &viewer->loader;
    strata_director_request_frame(viewer->engine, PROGRESS_INTERVAL_SECONDS);
    if (clock_seconds() - loader->started < PROGRESS_DELAY_SECONDS)
        return;
    const int percent = atomic_load(&loader->percent);
    const float width = fminf(PROGRESS_WIDTH, ui->width), inner = width - 2 * UI_PADDING;
    const float x = (ui->width - width) / 2, y = (ui->height - PROGRESS_HEIGHT) / 2;
    char text[NOTICE_BYTES];
    snprintf(text, sizeof text, "Loading %s", file_name(loader->path));
    ui_panel(ui, HOTSPOT_PANEL, (strata_rect){x, y, width, PROGRESS_HEIGHT});
    ui_text(ui, text, x + UI_PADDING, y + 20, ui_one_line(inner - 48, UI_TEXT));
    snprintf(text, sizeof text, "%d%%", percent);
    ui_text(ui, text, x + width - UI_PADDING, y + 20,
            (strata_text_style){.color = UI_DIM, .anchor = STRATA_ANCHOR_RIGHT});
    ui_fill(ui, (strata_rect){x + UI_PADDING, y + 38, inner, 4}, 2, UI_FAINT);
    ui_fill(ui, (strata_rect){x + UI_PADDING, y + 38, inner * (float)percent / 100, 4}, 2, UI_ACCENT);
}

static void draw_empty_state(const Viewer *viewer)
{
    const Ui *ui = &viewer->ui;
    const char *text = viewer->viewed                                 ? "This scene has nothing to draw"
                       : viewer->wanted_path && viewer->options.watch ? "Waiting for the model to be saved"
                                                                      : "Drop a model here";
    ui_text(ui, text, ui->width / 2, ui->height / 2,
            (strata_text_style){.size = 20,
                                .background = UI_PANEL,
                                .padding = 16,
                                .max_width = ui->width - 4 * UI_MARGIN,
                                .align = STRATA_ALIGN_CENTER,
                                .anchor = STRATA_ANCHOR_CENTER});
}

/* Each panel takes its share of `room`, which is left with the rest. */
static void draw_model_panels(Viewer *viewer, strata_rect *room)
{
    section_handles_draw(viewer);
    if (viewer->viewed->playback.clip_count) {
        timeline_panel_draw(
            viewer, (strata_rect){room->x, room->y + room->height - TIMELINE_HEIGHT, room->width, TIMELINE_HEIGHT});
        room->height -= TIMELINE_HEIGHT + UI_MARGIN;
    }
    draw_compass(viewer, room->x + room->width - COMPASS_RADIUS - COMPASS_DOT,
                 room->y + room->height - COMPASS_RADIUS - COMPASS_DOT);
    if (viewer->shows[SHOW_TREE])
        tree_panel_draw(viewer, (strata_rect){room->x, room->y, fminf(TREE_WIDTH, room->width), room->height});
}

void panels_draw(Viewer *viewer)
{
    Ui *ui = &viewer->ui;
    strata_rect room = {UI_MARGIN, UI_MARGIN, ui->width - 2 * UI_MARGIN, ui->height - 2 * UI_MARGIN};
    ui->hotspot_count = 0;
    if (viewer->viewed)
        draw_model_panels(viewer, &room);
    const float left = viewer->viewed && viewer->shows[SHOW_TREE] ? (float)TREE_WIDTH + UI_MARGIN : 0;
    const float below_toolbar = UI_BUTTON + 2 * TOOLBAR_INSET + UI_MARGIN;
    draw_toolbar(viewer, (strata_rect){room.x + left, room.y, room.width - left, room.height});
    fact_panels_draw(viewer, (strata_rect){room.x, room.y + below_toolbar, room.width, room.height - below_toolbar});
    if (viewer->loader.path)
        draw_progress(viewer);
    else if (!viewer->viewed || !viewer->viewed->measure.meshes)
        draw_empty_state(viewer);
    if (viewer->shows[SHOW_HELP])
        help_panel_draw(viewer);
    draw_notices(viewer, room);
}
