#include "api_layer/cli/view/section_handles.h"

static const float KNOB_RADIUS = 9, ARROW_LENGTH = 30;
enum { AXIS_COUNT = 3 };

/* A normal that looks shorter than this share of its length points nearly at the eye. */
static const double END_ON = 0.25;
static const double OUTLINE_SCALE = 1.08;

static const strata_dvec3 AXES[AXIS_COUNT] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* A plane's knob on the screen, and how far that moves for each metre along the normal. */
typedef struct {
    double x, y, across, down;
} Knob;

static strata_section section_of(const ViewedModel *viewed)
{
    strata_section section = {0};
    strata_scene_get_section(viewed->session->engine, viewed->model.scene, &section);
    return section;
}

static strata_dvec3 middle_of(const ViewedModel *viewed)
{
    return strata_dvec3_lerp(viewed->measure.bounds.min, viewed->measure.bounds.max, 0.5);
}

/* How far the model's box reaches from its middle, along a unit vector. */
static double radius_along(const ViewedModel *viewed, strata_dvec3 way)
{
    const strata_dvec3 half = strata_dvec3_subtract(viewed->measure.bounds.max, middle_of(viewed));
    return strata_dvec3_dot(half, (strata_dvec3){fabs(way.x), fabs(way.y), fabs(way.z)});
}

static strata_dvec3 moved(strata_dvec3 point, strata_dvec3 way, double metres)
{
    return strata_dvec3_add(point, strata_dvec3_scale(way, metres));
}

static strata_section_plane with_unit_normal(strata_section_plane plane)
{
    return (strata_section_plane){strata_dvec3_normalize(plane.normal),
                                  plane.distance / strata_dvec3_length(plane.normal)};
}

/* The point of the plane that is nearest to the model's middle. */
static strata_dvec3 centre_of(const ViewedModel *viewed, strata_section_plane plane)
{
    return moved(middle_of(viewed), plane.normal, plane.distance - strata_dvec3_dot(plane.normal, middle_of(viewed)));
}

static strata_dvec3 side_of(strata_dvec3 normal)
{
    return strata_dvec3_normalize(strata_dvec3_cross(normal, AXES[fabs(normal.y) < 0.9 ? 1 : 2]));
}

static strata_dvec3 seen_at(const ViewedModel *viewed, strata_dvec3 place)
{
    strata_dvec3 point = {0};
    strata_camera_project(viewed->session->engine, navigation_camera(&viewed->navigation), place, (strata_vec2){0},
                          &point);
    return point;
}

/* False if it is behind the camera. Seen end on, a plane is dragged down to come nearer, and up to recede. */
static bool find_knob(const ViewedModel *viewed, strata_section_plane plane, Knob *knob)
{
    const strata_dvec3 centre = centre_of(viewed, plane), at = seen_at(viewed, centre);
    if (!(at.z > 0))
        return false;
    const double step = 1e-3 * at.z;
    const strata_dvec3 along = strata_dvec3_subtract(seen_at(viewed, moved(centre, plane.normal, step)), at);
    const strata_dvec3 aside = strata_dvec3_subtract(seen_at(viewed, moved(centre, side_of(plane.normal), step)), at);
    const double whole = hypot(aside.x, aside.y);
    *knob = hypot(along.x, along.y) < END_ON * whole ? (Knob){at.x, at.y, 0, copysign(whole / step, -along.z)}
                                                     : (Knob){at.x, at.y, along.x / step, along.y / step};
    return hypot(knob->across, knob->down) > 0;
}

bool section_handles_are_shown(const ViewedModel *viewed)
{
    return section_of(viewed).plane_count > 0;
}

static void edit(const ViewedModel *viewed, const strata_section *section)
{
    strata_history_checkpoint(viewed->session->engine, viewed->model.scene);
    strata_scene_set_section(viewed->session->engine, viewed->model.scene, section);
}

/* AXIS_COUNT if it lies along none. */
static int axis_of(strata_dvec3 normal)
{
    int axis = 0;
    while (axis < AXIS_COUNT && strata_dvec3_length(strata_dvec3_cross(normal, AXES[axis])) > 0)
        axis++;
    return axis;
}

void section_handles_step(Viewer *viewer)
{
    const ViewedModel *viewed = viewer->viewed;
    strata_section section = section_of(viewed);
    const int axis = section.plane_count ? axis_of(section.planes[--section.plane_count].normal) + 1 : 0;
    if (axis < AXIS_COUNT) {
        strata_camera_matrices camera = {0};
        strata_camera_get_matrices(viewer->engine, navigation_camera(&viewed->navigation), (strata_vec2){0}, &camera);
        const strata_dvec3 normal = strata_dvec3_scale(AXES[axis], camera.world.m[8 + axis] < -1e-9 ? -1 : 1);
        section.planes[section.plane_count++] =
            (strata_section_plane){normal, strata_dvec3_dot(normal, middle_of(viewed))};
        notices_post(&viewer->notices, NOTICE_REMARK, "Section across %c: drag its knob", "XYZ"[axis]);
    } else {
        notices_post(&viewer->notices, NOTICE_REMARK, "Section plane removed");
    }
    edit(viewed, &section);
}

void section_handles_flip(Viewer *viewer)
{
    strata_section section = section_of(viewer->viewed);
    if (!section.plane_count) {
        section_handles_step(viewer);
        return;
    }
    strata_section_plane *plane = &section.planes[section.plane_count - 1];
    *plane = (strata_section_plane){strata_dvec3_scale(plane->normal, -1), -plane->distance};
    edit(viewer->viewed, &section);
}

/* The remark is in the option's form, to be copied. */
void section_handles_drag(Viewer *viewer, uint32_t index, double across, double down)
{
    const ViewedModel *viewed = viewer->viewed;
    strata_section section = section_of(viewed);
    Knob knob;
    if (index >= section.plane_count || !find_knob(viewed, with_unit_normal(section.planes[index]), &knob))
        return;
    if (!viewer->grab.dragged)
        strata_history_checkpoint(viewer->engine, viewed->model.scene);
    viewer->grab.dragged = true;
    strata_section_plane *plane = &section.planes[index];
    *plane = with_unit_normal(*plane);
    const strata_dvec3 n = plane->normal;
    const double metres = (across * knob.across + down * knob.down) / pow(hypot(knob.across, knob.down), 2);
    const double middle = strata_dvec3_dot(n, middle_of(viewed));
    const double most = fmax(OUTLINE_SCALE * radius_along(viewed, n), fabs(plane->distance - middle));
    plane->distance = fmin(fmax(plane->distance + metres, middle - most), middle + most);
    strata_scene_set_section(viewer->engine, viewed->model.scene, &section);
    notices_post(&viewer->notices, NOTICE_REMARK, "--section %.4g,%.4g,%.4g,%.6g", n.x + 0.0, n.y + 0.0, n.z + 0.0,
                 plane->distance + 0.0);
}

static void draw_outline(const ViewedModel *viewed, strata_section_plane plane)
{
    const strata_dvec3 side = side_of(plane.normal), up = strata_dvec3_cross(side, plane.normal);
    const double width = OUTLINE_SCALE * radius_along(viewed, side), height = OUTLINE_SCALE * radius_along(viewed, up);
    strata_dvec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = moved(moved(centre_of(viewed, plane), side, i % 3 ? width : -width), up, i < 2 ? -height : height);
    for (int i = 0; i < 4; i++)
        strata_debug_draw_line(viewed->session->engine, viewed->model.scene, corners[i], corners[(i + 1) % 4],
                               &(strata_debug_style){.color = UI_ACCENT, .width = 1.5F});
}

static void draw_knob(Ui *ui, uint32_t index, Knob knob)
{
    const double scale = ARROW_LENGTH / hypot(knob.across, knob.down);
    const float x = (float)knob.x, y = (float)knob.y;
    const float across = (float)(knob.across * scale), down = (float)(knob.down * scale);
    const strata_rect dot = {x - KNOB_RADIUS, y - KNOB_RADIUS, 2 * KNOB_RADIUS, 2 * KNOB_RADIUS};
    ui_stroke(ui, x - across, y - down, x + across, y + down, 2, UI_ACCENT);
    ui_fill(ui, (strata_rect){dot.x - 2, dot.y - 2, dot.width + 4, dot.height + 4}, KNOB_RADIUS + 2, UI_PANEL);
    ui_fill(ui, dot, KNOB_RADIUS, ui_add_hotspot(ui, HOTSPOT_SECTION, index, dot) ? UI_TEXT : UI_ACCENT);
}

void section_handles_draw(Viewer *viewer)
{
    const strata_section section = section_of(viewer->viewed);
    for (uint32_t i = 0; i < section.plane_count; i++) {
        const strata_section_plane plane = with_unit_normal(section.planes[i]);
        Knob knob;
        draw_outline(viewer->viewed, plane);
        if (find_knob(viewer->viewed, plane, &knob))
            draw_knob(&viewer->ui, i, knob);
    }
}
