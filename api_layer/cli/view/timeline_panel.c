#include "api_layer/cli/view/actions.h"
#include "api_layer/cli/view/panels.h"

#include <math.h>
#include <stdio.h>

static const float INSET = 8, WIDEST_NAME = 200, TIME_WIDTH = 128, KNOB = 6;

static void draw_play_button(Ui *ui, strata_rect rect, bool playing)
{
    const float x = rect.x + rect.width / 2, y = rect.y + rect.height / 2;
    if (ui_add_hotspot(ui, HOTSPOT_ACTION, ACTION_PLAY, rect))
        ui_fill(ui, rect, 6, UI_HOVER);
    if (playing) {
        ui_fill(ui, (strata_rect){x - 5, y - 6, 4, 12}, 1, UI_TEXT);
        ui_fill(ui, (strata_rect){x + 1, y - 6, 4, 12}, 1, UI_TEXT);
        return;
    }
    /* A triangle small enough for its three thick sides to fill it. */
    ui_stroke(ui, x - 2, y - 4, x - 2, y + 4, 5, UI_TEXT);
    ui_stroke(ui, x - 2, y - 4, x + 4, y, 5, UI_TEXT);
    ui_stroke(ui, x - 2, y + 4, x + 4, y, 5, UI_TEXT);
}

static void draw_clip_button(Ui *ui, strata_rect rect, const Playback *playback, const char *name)
{
    char text[NODE_NAME_BYTES];
    const float y = rect.y + rect.height / 2;
    float x = rect.x + INSET;
    if (playback->clip_count > 1) {
        if (ui_add_hotspot(ui, HOTSPOT_ACTION, ACTION_NEXT_CLIP, rect))
            ui_fill(ui, rect, 6, UI_HOVER);
        snprintf(text, sizeof text, "%zu/%zu", playback->clip + 1, playback->clip_count);
        ui_text(ui, text, x, y, ui_one_line(0, UI_DIM));
        x += ui_measure(ui, text, ui_one_line(0, UI_DIM)).width + INSET;
    }
    snprintf(text, sizeof text, "%s", *name ? name : "Animation");
    ui_text(ui, text, x, y, ui_one_line(rect.x + rect.width - INSET - x, UI_TEXT));
}

static void draw_track(Ui *ui, strata_rect rect, const strata_clip_info *clip)
{
    const float y = rect.y + rect.height / 2;
    const bool hovered = ui_add_hotspot(ui, HOTSPOT_TIMELINE, 0, rect);
    const float done = clip->weight > 0 && clip->duration_seconds > 0
                           ? rect.width * (float)(clip->time_seconds / clip->duration_seconds)
                           : 0;
    const float knob = hovered ? KNOB + 1 : KNOB;
    ui_fill(ui, (strata_rect){rect.x, y - 2, rect.width, 4}, 2, UI_FAINT);
    ui_fill(ui, (strata_rect){rect.x, y - 2, done, 4}, 2, UI_ACCENT);
    ui_fill(ui, (strata_rect){rect.x + done - knob, y - knob, 2 * knob, 2 * knob}, knob,
            clip->weight > 0 ? UI_TEXT : UI_DIM);
}

void timeline_panel_draw(Viewer *viewer, strata_rect rect)
{
    Ui *ui = &viewer->ui;
    Playback *playback = &viewer->viewed->playback;
    const strata_clip_info clip = playback_state(playback);
    const strata_rect play = {rect.x + INSET, rect.y + INSET, UI_BUTTON, UI_BUTTON};
    const strata_rect name = {play.x + play.width, play.y, fminf(WIDEST_NAME, rect.width / 5), UI_BUTTON};
    const float right = rect.x + rect.width - UI_PADDING, track_x = name.x + name.width + UI_PADDING;
    char time[NODE_NAME_BYTES];
    snprintf(time, sizeof time, "%.2f / %.2f s", clip.weight > 0 ? clip.time_seconds : 0, clip.duration_seconds);

    ui_panel(ui, HOTSPOT_PANEL, rect);
    draw_play_button(ui, play, clip.playing);
    draw_clip_button(ui, name, playback, clip.name);
    draw_track(ui, (strata_rect){track_x, rect.y, fmaxf(right - TIME_WIDTH - track_x, 1), rect.height}, &clip);
    ui_text(ui, time, right, rect.y + rect.height / 2,
            (strata_text_style){.color = UI_DIM, .anchor = STRATA_ANCHOR_RIGHT});
}
