/* An engineering tool: a pump beside a live scan of a million points. HELP lists the controls. */
#include "demo.h"

#include <math.h>

#ifndef SCAN_SIDE
#define SCAN_SIDE 1000
#endif

static const char HELP[] =
    "Click or Ctrl+drag selects · drag a handle (Alt: no snapping) · Del deletes · M measures\n"
    "C cuts, ← → move the cut · 1 3 7 front, side, top · 5 perspective · Ctrl+Z, Y, S undo, redo, save";

enum { PARTS_LAYER = 1 << 0, SCAN_LAYER = 1 << 1, MOST_SELECTED = 64, CLICK_SLACK = 4, SNAP_RADIUS = 8 };

typedef struct {
    float x, y, z, deviation;
} Sample;

typedef struct {
    strata_scene scene;
    strata_node camera, pump, selection[MOST_SELECTED];
    size_t selected;
    strata_geometry scan;
    strata_image legend;
    Sample *samples;
    double seconds;
    strata_vec2 pressed_at;
    bool boxing, measuring, saved;
    strata_dvec3 ends[2];
    int end_count;
} Workbench;

static void add_part(strata_engine *engine, const Workbench *bench, strata_mesh_desc part, uint32_t priority)
{
    part.parent = bench->pump;
    const strata_node node = strata_scene_add_mesh(engine, bench->scene, &part);
    const strata_text_style style = {.size = 11, .background = {0.1F, 0.11F, 0.13F, 0.8F}, .padding = 3};
    strata_node_set_label(engine, node, &(strata_label_desc){part.name, style, .on_top = true, .priority = priority});
}

static strata_geometry rod(strata_engine *engine, float radius, float length, uint32_t segments)
{
    return strata_geometry_create_cylinder(
        engine, &(strata_cylinder_desc){.radius = radius, .height = length, .segments = segments});
}

static void add_pump(strata_engine *engine, Workbench *bench)
{
    bench->pump = strata_scene_add_node(engine, bench->scene, &(strata_node_desc){"pump", .position = {-1, 0, 0}});
    const strata_material steel = demo_paint(engine, 0.5F, 0.52F, 0.55F), blue = demo_paint(engine, 0.04F, 0.2F, 0.55F),
                          red = demo_paint(engine, 0.6F, 0.08F, 0.04F), brass = demo_paint(engine, 0.75F, 0.5F, 0.1F);
    const strata_geometry plate =
        strata_geometry_create_box(engine, &(strata_box_desc){.width = 2, .height = 0.1F, .depth = 0.9F});
    const strata_quat along_x = strata_quat_from_euler(0, 0, 90);
    const strata_mesh_desc parts[] = {
        {"Base", .geometry = plate, .material = steel, .position = {0, 0.05, 0}},
        {"Motor", .geometry = rod(engine, 0.3F, 0.8F, 48), .material = blue, .position = {-0.5, 0.4, 0},
         .rotation = along_x},
        {"Shaft", .geometry = rod(engine, 0.05F, 0.5F, 24), .material = steel, .position = {0.15, 0.4, 0},
         .rotation = along_x},
        {"Casing", .geometry = rod(engine, 0.3F, 0.3F, 48), .material = red, .position = {0.55, 0.4, 0},
         .rotation = along_x},
        {"Outlet", .geometry = rod(engine, 0.1F, 0.3F, 32), .material = brass, .position = {0.55, 0.83, 0}}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        add_part(engine, bench, parts[i], 1);
    strata_mesh_desc bolt = {"Bolt M24", .geometry = rod(engine, 0.04F, 0.05F, 6), .material = brass};
    for (int i = 0; i < 12; i++) {
        bolt.position = (strata_dvec3){i % 6 * 0.36 - 0.9, 0.125, i < 6 ? 0.38 : -0.38};
        add_part(engine, bench, bolt, 0);
    }
}

/* It is below a transient node, so it is neither undone nor saved, and costs the history nothing. */
static void add_scan(strata_engine *engine, Workbench *bench)
{
    const strata_attribute layout[] = {{"a_position", .components = 3},
                                       {"a_uv0", .components = 1, .offset = offsetof(Sample, deviation)}};
    bench->scan =
        strata_geometry_create(engine, &(strata_geometry_desc){.topology = STRATA_TOPOLOGY_POINTS,
                                                               .attributes = layout,
                                                               .attribute_count = 2,
                                                               .vertex_size = sizeof(Sample),
                                                               .vertex_capacity = (size_t)SCAN_SIDE * SCAN_SIDE});
    strata_material_desc unlit = strata_material_default();
    unlit.unlit = true;
    const strata_material colors = strata_material_create(engine, &unlit);
    bench->legend = strata_image_create_color_map(engine, STRATA_COLOR_MAP_VIRIDIS);
    strata_material_set_color_map(engine, colors, bench->legend, -0.12F, 0.12F);
    const strata_node live = strata_scene_add_node(
        engine, bench->scene, &(strata_node_desc){"scan", .position = {1.2, 0.2, 0}, .transient = true});
    strata_scene_add_mesh(engine, bench->scene,
                          &(strata_mesh_desc){.parent = live, .geometry = bench->scan, .material = colors});
    strata_node_set_layers(engine, live, SCAN_LAYER);
}

/* A scanner sweeps a vibrating plate in its first second, and gets no return from the hole. */
static void feed_scan(strata_engine *engine, Workbench *bench)
{
    const int rows = (int)(fmin(0.1 + bench->seconds, 1) * SCAN_SIDE);
    float places[SCAN_SIDE], waves[SCAN_SIDE];
    for (int i = 0; i < SCAN_SIDE; i++) {
        places[i] = 1.8F * (float)i / SCAN_SIDE - 0.9F;
        waves[i] = (float)sin(5 * places[i] + bench->seconds);
    }
    Sample *next = bench->samples;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < SCAN_SIDE; column++) {
            const float x = places[column], z = places[row], height = 0.12F * waves[column] * waves[row];
            *next++ = (Sample){x, x * x + z * z < 0.06F ? NAN : height, z, height};
        }
    strata_geometry_set_vertices(engine, bench->scan, bench->samples, (size_t)rows * SCAN_SIDE);
}

static void begin_step(strata_engine *engine, Workbench *bench, const char *name)
{
    strata_history_checkpoint(engine, bench->scene);
    strata_history_name_step(engine, bench->scene, name);
}

/* A `slide` of 0 makes or removes the cut. */
static void cut(strata_engine *engine, Workbench *bench, double slide)
{
    strata_section section = {0};
    strata_node_get_section(engine, bench->pump, &section);
    if (slide != 0 && !section.plane_count)
        return;
    section.plane_count = slide != 0 || !section.plane_count;
    section.planes[0] = (strata_section_plane){{0, 0, 1}, section.planes[0].distance + slide};
    begin_step(engine, bench, slide != 0 ? "Move the cut" : "Cut");
    strata_node_set_section(engine, bench->pump, &section);
}

static void look_from(strata_engine *engine, const Workbench *bench, strata_projection projection, double azimuth,
                      double elevation)
{
    strata_camera_set_projection(engine, bench->camera, projection);
    strata_camera_set_orbit(engine, bench->camera, &(strata_orbit){{0, 0.25, 0}, azimuth, elevation, .radius = 4.2});
}

static void delete_selection(strata_engine *engine, Workbench *bench)
{
    begin_step(engine, bench, "Delete");
    while (bench->selected)
        strata_node_destroy(engine, bench->selection[--bench->selected]);
}

static void press_key(strata_engine *engine, Workbench *bench, const strata_input_event *key)
{
    const bool control = key->modifiers & STRATA_MODIFIER_CONTROL;
    if (control && (key->character == 'z' || key->character == 'y'))
        (key->character == 'z' ? strata_history_undo : strata_history_redo)(engine, bench->scene);
    else if (control && key->character == 's')
        bench->saved = !strata_scene_export(engine, bench->scene, &(strata_export_desc){.path = "workbench.glb"});
    else if (key->code == STRATA_KEY_DELETE && bench->selected)
        delete_selection(engine, bench);
    else if (key->character == 'c')
        cut(engine, bench, 0);
    else if (key->code == STRATA_KEY_LEFT || key->code == STRATA_KEY_RIGHT)
        cut(engine, bench, key->code == STRATA_KEY_LEFT ? -0.05 : 0.05);
    else if (key->code == STRATA_KEY_1 || key->code == STRATA_KEY_3 || key->code == STRATA_KEY_7)
        look_from(engine, bench, STRATA_PROJECTION_ORTHOGRAPHIC, key->code == STRATA_KEY_3 ? -90 : 0,
                  key->code == STRATA_KEY_7 ? 90 : 0);
    else if (key->code == STRATA_KEY_5)
        look_from(engine, bench, STRATA_PROJECTION_PERSPECTIVE, -15, 28);
    else if (key->character == 'm') {
        bench->measuring = !bench->measuring;
        bench->selected = 0;
    }
}

static void release_button(strata_engine *engine, Workbench *bench, strata_vec2 at)
{
    const strata_pick_desc parts = {bench->scene, .layers = PARTS_LAYER}, all = {.scene = bench->scene};
    const bool clicked = hypotf(at.x - bench->pressed_at.x, at.y - bench->pressed_at.y) < (float)CLICK_SLACK;
    strata_hit hit = {0};
    if (bench->boxing) { /* As in CAD: a drag to the right takes what it encloses, and to the left what it touches. */
        const strata_pick_region box = {
            .camera = bench->camera, .from = bench->pressed_at, .to = at, .enclosed = at.x > bench->pressed_at.x};
        strata_pick_nodes(engine, &parts, &box, bench->selection, MOST_SELECTED, &bench->selected);
    } else if (clicked && bench->measuring) {
        strata_pick_snapped(engine, &all, bench->camera, at, (strata_vec2){0}, SNAP_RADIUS, &hit);
        bench->end_count = hit.found ? bench->end_count % 2 + 1 : 0;
        bench->ends[1] = hit.point;
        bench->ends[0] = bench->end_count == 2 ? bench->ends[0] : hit.point;
    } else if (clicked) {
        strata_pick_seen(engine, &parts, bench->camera, at, (strata_vec2){0}, &hit);
        bench->selection[0] = hit.node;
        bench->selected = hit.found;
    }
    bench->boxing = false;
}

static void handle_input(strata_engine *engine, Workbench *bench, bool gizmo_has_pointer)
{
    strata_input_event events[256];
    size_t count = 0;
    strata_input_list_events(engine, events, 256, &count);
    for (const strata_input_event *event = events; event < events + (count < 256 ? count : 256); event++) {
        const bool is_ours = event->code == STRATA_BUTTON_LEFT && !gizmo_has_pointer;
        const strata_vec2 at = {(float)event->x, (float)event->y};
        if (event->kind == STRATA_INPUT_KEY_DOWN || event->kind == STRATA_INPUT_BUTTON_DOWN)
            bench->saved = false;
        if (event->kind == STRATA_INPUT_KEY_DOWN) {
            press_key(engine, bench, event);
        } else if (event->kind == STRATA_INPUT_BUTTON_DOWN && is_ours) {
            bench->pressed_at = at;
            bench->boxing = event->modifiers & STRATA_MODIFIER_CONTROL;
            if (bench->boxing)
                strata_input_take_pointer(engine); /* from the orbit */
        } else if (event->kind == STRATA_INPUT_BUTTON_UP && is_ours) {
            release_button(engine, bench, at);
        }
    }
    for (size_t i = bench->selected; i-- > 0;) /* A redo may have deleted some. */
        if (!strata_node_exists(engine, bench->selection[i]))
            bench->selection[i] = bench->selection[--bench->selected];
}

static void draw_hud(strata_engine *engine, const Workbench *bench, const strata_pointer *pointer)
{
    strata_canvas_info canvas = {0};
    strata_history_info history = {.undo_name = ""};
    strata_canvas_get_info(engine, &canvas);
    strata_history_get_info(engine, bench->scene, &history);
    char status[96];
    snprintf(status, sizeof status, "%zu selected%s%s", bench->selected, history.undo_count ? " · Undo: " : "",
             history.undo_name);
    const char *notice = bench->saved ? "Saved workbench.glb" : bench->measuring ? "Click two points" : status;
    const float right = canvas.hud_size.x - 10;
    strata_overlay_add_text(engine, notice, 10, 8, &(strata_text_style){.size = 13});
    strata_overlay_add_text(
        engine, HELP, 10, canvas.hud_size.y - 8,
        &(strata_text_style){.size = 11, .color = {0.7F, 0.74F, 0.8F, 1}, .anchor = STRATA_ANCHOR_BOTTOM_LEFT});
    strata_overlay_add_rect(engine, &(strata_overlay_rect_desc){{right - 120, 10, 120, 8}, .image = bench->legend});
    strata_overlay_add_text(engine, "−120 to 120 mm", right - 60, 21,
                            &(strata_text_style){.size = 11, .anchor = STRATA_ANCHOR_TOP});
    const strata_vec2 a = bench->pressed_at, b = {(float)pointer->x, (float)pointer->y};
    const strata_rect box = {fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
    if (bench->boxing)
        strata_overlay_add_rect(engine, &(strata_overlay_rect_desc){box, .color = {0.3F, 0.6F, 1, 0.3F}});
}

static void work(strata_engine *engine, double elapsed_seconds, void *user)
{
    Workbench *bench = user;
    bench->seconds += elapsed_seconds;
    feed_scan(engine, bench);
    strata_pointer pointer = {0};
    strata_input_get_pointer(engine, &pointer);
    const bool snaps = !(pointer.modifiers & STRATA_MODIFIER_ALT);
    strata_gizmo_state gizmo = {0};
    strata_gizmo_update(engine,
                        &(strata_gizmo_desc){bench->camera, bench->selection, bench->selected,
                                             STRATA_GIZMO_MOVE | STRATA_GIZMO_ROTATE, .snap_metres = snaps ? 0.05 : 0,
                                             .snap_degrees = snaps ? 15 : 0, .size = 60},
                        &gizmo);
    handle_input(engine, bench, gizmo.dragging || gizmo.finished);
    strata_graphics_set_outline(engine, &(strata_outline_desc){bench->selection, .node_count = bench->selected});
    strata_debug_draw_grid(engine, bench->scene, &(strata_grid_desc){.spacing = 0.25, .cells = 16},
                           &(strata_debug_style){.fade = 0.6F});
    if (bench->measuring && bench->end_count)
        strata_debug_draw_ruler(engine, bench->scene, bench->ends[0], bench->ends[1], NULL);
    draw_hud(engine, bench, &pointer);
}

static void set_up(strata_engine *engine, Workbench *bench)
{
    strata_graphics_set_clear_color(engine, (strata_color){0.13F, 0.145F, 0.17F, 1});
    bench->scene = strata_scene_create(engine, "workbench");
    bench->camera = strata_scene_add_camera(engine, bench->scene, &(strata_camera_desc){.fovy_degrees = 42});
    look_from(engine, bench, STRATA_PROJECTION_PERSPECTIVE, -15, 28);
    strata_camera_attach_control(engine, bench->camera);
    add_pump(engine, bench);
    add_scan(engine, bench);
    bench->selection[bench->selected++] = strata_node_require(engine, bench->pump, "Outlet");
}

int main(int argc, char **argv)
{
    const Demo demo = demo_open(argc, argv, "Workbench");
    Workbench bench = {.samples = malloc(sizeof(Sample) * SCAN_SIDE * SCAN_SIDE)};
    if (!bench.samples)
        return 1;
    set_up(demo.engine, &bench);
    const int status = demo_run(demo, work, &bench);
    free(bench.samples);
    return status;
}
