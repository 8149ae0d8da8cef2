/* An immediate-mode GUI. The panels are drawn afresh in each frame, and as they are, they note the
 * hotspots that the next frame's clicks land on: so a click always means what the user saw. */
#pragma once

#include <strata/strata.h>

typedef enum {
    HOTSPOT_SCENE, /* wherever no panel is */
    HOTSPOT_PANEL,
    HOTSPOT_ACTION, /* an Action */
    HOTSPOT_TREE,   /* the rest of its panel; from here to the scrollbar, all are the tree's */
    HOTSPOT_ROW,    /* an entry of the tree, as for the next two */
    HOTSPOT_FOLD,
    HOTSPOT_EYE,
    HOTSPOT_SCROLLBAR,
    HOTSPOT_TIMELINE,
    HOTSPOT_SECTION, /* a plane of the scene's section */
    HOTSPOT_NOTICE,  /* a NoticeKind */
} HotspotKind;

typedef struct {
    HotspotKind kind;
    uint32_t index; /* of what its kind names */
    strata_rect rect;
} Hotspot;

enum { MOST_HOTSPOTS = 1024 };

typedef struct {
    strata_engine *engine;
    bool has_text; /* without a font, the viewer goes on without words */
    strata_font bold;
    float width, height; /* of the window, in HUD units */
    Hotspot hovered;
    Hotspot hotspots[MOST_HOTSPOTS];
    size_t hotspot_count;
} Ui;

extern const strata_color UI_PANEL, UI_TEXT, UI_DIM, UI_FAINT, UI_HOVER, UI_ACCENT;

static const float UI_MARGIN = 12, UI_PADDING = 12, UI_LINE = 20, UI_TEXT_SIZE = 13, UI_BUTTON = 28;

void ui_open(Ui *ui, strata_engine *engine);
/* Takes the window's size now. */
void ui_measure_window(Ui *ui);

/* Later ones lie over earlier ones. Gives whether the pointer is on it. */
bool ui_add_hotspot(Ui *ui, HotspotKind kind, uint32_t index, strata_rect rect);
Hotspot ui_hotspot_at(const Ui *ui, double x, double y);

/* A dark plate that takes the pointer away from the scene. */
void ui_panel(Ui *ui, HotspotKind kind, strata_rect rect);
void ui_fill(const Ui *ui, strata_rect rect, float radius, strata_color color);
void ui_stroke(const Ui *ui, float x0, float y0, float x1, float y1, float width, strata_color color);

/* For both, a style's zero size and colour are the viewer's own. */
strata_text_metrics ui_measure(const Ui *ui, const char *text, strata_text_style style);
void ui_text(const Ui *ui, const char *text, float x, float y, strata_text_style style);

/* The style of one line that is cut short to fit, anchored by the middle of its left edge. */
strata_text_style ui_one_line(float width, strata_color color);

typedef struct {
    char text[32];
} Grouped;

/* As 1,234,567. */
Grouped ui_group_digits(uint64_t number);
