#include "api_layer/cli/view/input.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/clock.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/system/text.h"
#include "api_layer/cli/view/actions.h"
#include "api_layer/cli/view/opening.h"
#include "api_layer/cli/view/section_handles.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DRAG_DISTANCE = 4, ROWS_PER_NOTCH = 3 };
static const double DOUBLE_CLICK_SECONDS = 0.4;

/* A second click on the same node frames it. Printing the path lets it be copied, for --explain or for code. */
static void click_on(Viewer *viewer, uint32_t entry)
{
    const Selection *selection = &viewer->viewed->selection;
    const strata_node before = selection->node;
    const double now = clock_seconds();
    viewed_model_select(viewer->viewed, entry);
    if (entry != NO_ENTRY && before.id != selection->node.id)
        terminal_line(stdout, "selected %s", selection->path);
    else if (entry != NO_ENTRY && now - viewer->last_click_seconds < DOUBLE_CLICK_SECONDS)
        action_run(viewer, ACTION_FRAME, false);
    viewer->last_click_seconds = now;
}

static void click_scene(Viewer *viewer, double x, double y)
{
    ViewedModel *viewed = viewer->viewed;
    if (viewer->shows[SHOW_RULER]) {
        ruler_click(&viewed->ruler, viewer->engine, viewed->model.scene, navigation_camera(&viewed->navigation),
                    (strata_vec2){(float)x, (float)y});
        return;
    }
    const strata_node node = selection_pick(viewer->engine, viewed->model.scene, navigation_camera(&viewed->navigation),
                                            (strata_vec2){(float)x, (float)y}, &viewed->measure.bounds);
    click_on(viewer, node_tree_find(&viewed->tree, node));
}

static void drag(Viewer *viewer, double x, double y)
{
    Grab *grab = &viewer->grab;
    ViewedModel *viewed = viewer->viewed;
    const strata_rect *track = &grab->on.rect;
    if (grab->on.kind == HOTSPOT_SECTION) {
        if (x != grab->x || y != grab->y)
            section_handles_drag(viewer, grab->on.index, x - grab->x, y - grab->y);
        grab->x = x;
        grab->y = y;
        return;
    }
    grab->dragged = grab->dragged || hypot(x - grab->x, y - grab->y) > (double)DRAG_DISTANCE;
    if (grab->on.kind == HOTSPOT_SCENE && grab->dragged && viewed) {
        navigation_take_over(&viewed->navigation);
    } else if (grab->on.kind == HOTSPOT_TIMELINE) {
        const double duration = playback_state(&viewed->playback).duration_seconds;
        playback_start(&viewed->playback, viewed->playback.clip, (x - track->x) / track->width * duration, false);
    } else if (grab->on.kind == HOTSPOT_SCROLLBAR) {
        NodeTree *tree = &viewed->tree;
        const double share = (y - track->y) / track->height;
        node_tree_scroll_to(tree, share * tree->row_count - tree->page_rows / 2.0);
    }
}

static void press_left(Viewer *viewer, const strata_input_event *event)
{
    const Hotspot *on = &viewer->grab.on;
    ViewedModel *viewed = viewer->viewed;
    switch (on->kind) {
    case HOTSPOT_ACTION:
        action_run(viewer, (Action)on->index, event->modifiers & STRATA_MODIFIER_SHIFT);
        break;
    case HOTSPOT_ROW:
        click_on(viewer, on->index);
        break;
    case HOTSPOT_FOLD:
        node_tree_set_open(&viewed->tree, on->index, !viewed->tree.entries[on->index].open);
        break;
    case HOTSPOT_EYE:
        viewed_model_toggle_hidden(viewed, on->index);
        break;
    case HOTSPOT_NOTICE:
        notices_dismiss(&viewer->notices, (NoticeKind)on->index);
        break;
    case HOTSPOT_TIMELINE:
        viewer->grab.was_playing = playback_state(&viewed->playback).playing;
        drag(viewer, event->x, event->y);
        break;
    default:
        drag(viewer, event->x, event->y);
    }
}

static void press(Viewer *viewer, const strata_input_event *event)
{
    if (viewer->grab.held)
        return;
    const Hotspot on = ui_hotspot_at(&viewer->ui, event->x, event->y);
    viewer->grab = (Grab){.held = true, .button = event->code, .on = on, .x = event->x, .y = event->y};
    viewer->searching = false;
    if (event->code == STRATA_BUTTON_LEFT)
        press_left(viewer, event);
    else if (on.kind != HOTSPOT_SCENE)
        viewer->grab.on.kind = HOTSPOT_PANEL;
}

static void release(Viewer *viewer, const strata_input_event *event)
{
    const Grab *grab = &viewer->grab;
    if (!grab->held || event->code != grab->button)
        return;
    if (grab->on.kind == HOTSPOT_SCENE && !grab->dragged && grab->button == STRATA_BUTTON_LEFT && viewer->viewed)
        click_scene(viewer, event->x, event->y);
    if (grab->was_playing && !playback_state(&viewer->viewed->playback).playing)
        playback_toggle(&viewer->viewed->playback);
    viewer->grab.held = false;
}

static bool is_in_tree(const Hotspot *hotspot)
{
    return (hotspot->kind >= HOTSPOT_TREE && hotspot->kind <= HOTSPOT_SCROLLBAR) ||
           (hotspot->kind == HOTSPOT_ACTION && hotspot->index == ACTION_SEARCH);
}

static void turn_wheel(Viewer *viewer, const strata_input_event *event)
{
    const Hotspot on = ui_hotspot_at(&viewer->ui, event->x, event->y);
    if (on.kind == HOTSPOT_SCENE && viewer->viewed)
        navigation_take_over(&viewer->viewed->navigation);
    if (!is_in_tree(&on))
        return;
    /* A touchpad sends small parts of a notch. */
    viewer->rows_to_scroll -= event->value * (double)ROWS_PER_NOTCH;
    const double whole_rows = trunc(viewer->rows_to_scroll);
    viewer->rows_to_scroll -= whole_rows;
    node_tree_scroll_to(&viewer->viewed->tree, viewer->viewed->tree.top_row + whole_rows);
}

/* Adds a character to the search, or with 0 takes its last away. */
static void type(NodeTree *tree, uint32_t character)
{
    char text[SEARCH_BYTES + TEXT_LONGEST_CHARACTER] = {0};
    size_t length = strlen(tree->search);
    memcpy(text, tree->search, length);
    if (character) {
        text_encode(character, text + length);
    } else {
        while (length && !text_decode(text + --length, &character))
            continue;
        text[length] = '\0';
    }
    if (strlen(text) < SEARCH_BYTES)
        node_tree_set_search(tree, text);
}

/* Gives whether the search took the key. Enter keeps the matches listed, and Escape lists the tree again. */
static bool press_key_in_search(Viewer *viewer, const strata_input_event *event, Action action)
{
    ViewedModel *viewed = viewer->viewed;
    if (action == ACTION_ESCAPE && viewed && (viewer->searching || *viewed->tree.search)) {
        viewer->searching = false;
        node_tree_set_search(&viewed->tree, "");
        if (viewed->selection.node.id)
            node_tree_reveal(&viewed->tree, viewed->selection.entry);
        return true;
    }
    if (!viewer->searching || !viewed)
        return false;
    if (event->code == STRATA_KEY_BACKSPACE)
        type(&viewed->tree, 0);
    if (action == ACTION_RESET) {
        viewer->searching = false;
        if (viewed->tree.row_count)
            click_on(viewer, viewed->tree.rows[0]);
        return true;
    }
    return event->code <= STRATA_KEY_GRAVE ? !(event->modifiers & STRATA_MODIFIER_CONTROL) : event->character != 0;
}

static void press_key(Viewer *viewer, const strata_input_event *event)
{
    const Action action = action_of_key(event);
    if (!press_key_in_search(viewer, event, action) && action != ACTION_COUNT)
        action_run(viewer, action, event->modifiers & STRATA_MODIFIER_SHIFT);
}

static void route(Viewer *viewer, const strata_input_event *event)
{
    if (event->kind == STRATA_INPUT_KEY_DOWN)
        press_key(viewer, event);
    else if (event->kind == STRATA_INPUT_CHARACTER && viewer->searching)
        type(&viewer->viewed->tree, event->character);
    else if (event->kind == STRATA_INPUT_BUTTON_DOWN)
        press(viewer, event);
    else if (event->kind == STRATA_INPUT_POINTER_MOVE && viewer->grab.held)
        drag(viewer, event->x, event->y);
    else if (event->kind == STRATA_INPUT_BUTTON_UP)
        release(viewer, event);
    else if (event->kind == STRATA_INPUT_WHEEL)
        turn_wheel(viewer, event);
    else if (event->kind == STRATA_INPUT_FOCUS_LOST)
        viewer->grab.held = false;
    else if (event->kind == STRATA_INPUT_DROP)
        opening_drop(viewer, event->path);
}

/* The engine steers the camera after this callback, with the same input, unless a panel has the pointer. */
static void lend_pointer(Viewer *viewer, bool was_held)
{
    strata_pointer pointer = {0};
    strata_input_get_pointer(viewer->engine, &pointer);
    viewer->ui.hovered = viewer->grab.held ? viewer->grab.on : ui_hotspot_at(&viewer->ui, pointer.x, pointer.y);
    if (!viewer->viewed)
        return;
    const Navigation *navigation = &viewer->viewed->navigation;
    const HotspotKind owner = was_held ? viewer->grab.on.kind : viewer->ui.hovered.kind;
    const bool steers = owner == HOTSPOT_SCENE && !navigation->file_camera;
    (steers ? strata_camera_attach_control : strata_camera_detach_control)(viewer->engine, navigation->free_camera);
}

void input_route(Viewer *viewer)
{
    size_t count = 0;
    strata_input_event *events;
    MEMORY_FETCH(events, count, strata_input_list_events, viewer->engine);
    bool was_held = viewer->grab.held;
    for (size_t i = 0; i < count; i++) {
        route(viewer, &events[i]);
        was_held = was_held || viewer->grab.held;
    }
    free(events);
    lend_pointer(viewer, was_held);
}
