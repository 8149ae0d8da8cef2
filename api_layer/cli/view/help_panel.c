#include "api_layer/cli/view/actions.h"
#include "api_layer/cli/view/panels.h"

#include <math.h>

enum { COLUMNS = 4, SECTIONS_PER_COLUMN = 2, COLUMN_WIDTH = 280, KEYS_WIDTH = 100, INSET = 24 };

static const ActionHelp MOUSE[] = {
    {"Mouse", "Drag", "Orbit"},
    {NULL, "Right drag", "Pan; also middle or Shift"},
    {NULL, "Wheel", "Zoom toward the pointer"},
    {NULL, "Click", "Select"},
    {NULL, "Double click", "Frame"},
    {NULL, "Drop a file", "A model, or an .hdr"},
};
enum { MOUSE_LINES = sizeof MOUSE / sizeof *MOUSE };

static const char FOOTNOTE[] = "With Shift, C, M, V and W go backward, and 1, 3 and 7 look from the other side.";

/* Where the next line goes. The whole sheet is scaled down to fit a small window. */
typedef struct {
    const Ui *ui; /* NULL only to measure */
    float left, top, scale;
    int sections, line, most_lines;
} Sheet;

static void write(const Sheet *sheet, const char *text, int x, int line, strata_text_style style)
{
    style.size = UI_TEXT_SIZE * sheet->scale;
    if (sheet->ui)
        ui_text(sheet->ui, text, sheet->left + (float)(INSET + x) * sheet->scale,
                sheet->top + ((float)INSET + (float)line * UI_LINE) * sheet->scale, style);
}

static void add_help(Sheet *sheet, ActionHelp help, strata_font bold)
{
    if (help.heading)
        sheet->line = sheet->sections++ % SECTIONS_PER_COLUMN ? sheet->line + 1 : 0;
    const int x = (sheet->sections - 1) / SECTIONS_PER_COLUMN * COLUMN_WIDTH;
    if (help.heading)
        write(sheet, help.heading, x, sheet->line++, (strata_text_style){.font = bold});
    if (help.keys) {
        write(sheet, help.keys, x, sheet->line, (strata_text_style){.color = UI_ACCENT});
        write(sheet, help.meaning, x + KEYS_WIDTH, sheet->line++, (strata_text_style){0});
    }
    sheet->most_lines = sheet->line > sheet->most_lines ? sheet->line : sheet->most_lines;
}

static void fill(Sheet *sheet, strata_font bold)
{
    for (size_t i = 0; i < MOUSE_LINES; i++)
        add_help(sheet, MOUSE[i], bold);
    for (Action action = 0; action < ACTION_COUNT; action++)
        add_help(sheet, action_help(action), bold);
    write(sheet, FOOTNOTE, 0, sheet->most_lines + 1, (strata_text_style){.color = UI_DIM});
}

void help_panel_draw(Viewer *viewer)
{
    Ui *ui = &viewer->ui;
    Sheet measured = {0};
    fill(&measured, ui->bold);
    const float width = COLUMNS * COLUMN_WIDTH + INSET, height = (float)(measured.most_lines + 2) * UI_LINE + 2 * INSET;
    const float scale = fminf(1, fminf(ui->width / width, ui->height / height));
    const strata_rect rect = {(ui->width - width * scale) / 2, (ui->height - height * scale) / 2, width * scale,
                              height * scale};
    /* Twice, so that what lies under it cannot be read through it. */
    ui_panel(ui, HOTSPOT_PANEL, rect);
    ui_panel(ui, HOTSPOT_PANEL, rect);
    fill(&(Sheet){.ui = ui, .left = rect.x, .top = rect.y, .scale = scale}, ui->bold);
}
