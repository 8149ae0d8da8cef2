/* The card of light settings. A click on a row does what its key does; the exposure's has a button for each way. */
#include "api_layer/cli/view/actions.h"
#include "api_layer/cli/view/panels.h"

#include <math.h>

static const float ROW_HEIGHT = 24, ROW_INSET = 6, STEP_WIDTH = 24;

_Static_assert(ACTION_BRIGHTER - ACTION_OCCLUSION == LIGHT_EXPOSURE, "the actions are in the order of the controls");

static void draw_button(Ui *ui, Action action, strata_rect rect, const char *label)
{
    if (ui_add_hotspot(ui, HOTSPOT_ACTION, action, rect))
        ui_fill(ui, rect, 6, UI_HOVER);
    if (label)
        ui_text(ui, label, rect.x + rect.width / 2, rect.y + rect.height / 2,
                (strata_text_style){.anchor = STRATA_ANCHOR_CENTER});
}

static void draw_row(Viewer *viewer, LightControl control, strata_rect row)
{
    Ui *ui = &viewer->ui;
    const LightReading reading = light_controls_read(viewer->engine, viewer->viewed->model.scene, control);
    const float middle = row.y + row.height / 2;
    float right = row.x + row.width;
    if (control == LIGHT_EXPOSURE) {
        right -= 2 * STEP_WIDTH;
        draw_button(ui, ACTION_DARKER, (strata_rect){right, row.y, STEP_WIDTH, row.height}, "−");
        draw_button(ui, ACTION_BRIGHTER, (strata_rect){right + STEP_WIDTH, row.y, STEP_WIDTH, row.height}, "+");
    } else {
        draw_button(ui, (Action)((unsigned)ACTION_OCCLUSION + control), row, NULL);
    }
    ui_text(ui, reading.name, row.x + ROW_INSET, middle, ui_one_line(row.width, UI_TEXT));
    ui_text(ui, reading.value, right - ROW_INSET, middle,
            (strata_text_style){.color = reading.is_on ? UI_ACCENT : UI_DIM, .anchor = STRATA_ANCHOR_RIGHT});
}

float light_panel_draw(Viewer *viewer, strata_rect room)
{
    const float width = fminf(CARD_WIDTH, room.width), x = room.x + room.width - width;
    const float first = room.y + UI_PADDING + UI_LINE,
                height = first - room.y + (float)LIGHT_CONTROL_COUNT * ROW_HEIGHT + ROW_INSET;
    ui_panel(&viewer->ui, HOTSPOT_PANEL, (strata_rect){x, room.y, width, height});
    ui_text(&viewer->ui, "Light", x + UI_PADDING, room.y + UI_PADDING, (strata_text_style){.font = viewer->ui.bold});
    for (LightControl control = 0; control < LIGHT_CONTROL_COUNT; control++)
        draw_row(viewer, control,
                 (strata_rect){x + ROW_INSET, first + (float)control * ROW_HEIGHT, width - 2 * ROW_INSET, ROW_HEIGHT});
    return room.y + height + UI_MARGIN;
}
