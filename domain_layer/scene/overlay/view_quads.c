#include "domain_layer/scene/overlay/view_quads.h"

#include "domain_layer/scene/overlay/occupancy_value.h"
#include "domain_layer/scene/overlay/overlay_entity.h"
#include "domain_layer/scene/overlay/quad_list_entity.h"
#include "domain_layer/scene/overlay/text_quads.h"
#include "domain_layer/scene/scene_graph/layers_entity.h"
#include "domain_layer/scene/scene_graph/world_entity.h"
#include "domain_layer/scene/section/section_entity.h"
#include "domain_layer/scene/text/label_entity.h"

/* The depth bias of lines and labels, in pixels, so that they show on a surface that they lie on. */
enum { DEPTH_BIAS = 2 };

/* Lines are clipped at this multiple of the viewport's half size, so that their round caps stay out of sight. */
static const double GUARD_BAND = 1.1;

static Dvec4 dvec4_lerp(Dvec4 a, Dvec4 b, double t)
{
    return (Dvec4){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t, a.w + (b.w - a.w) * t};
}

/* Liang and Barsky's clipping, to the view's four sides only: that also leaves out all that is behind the eye. */
static bool clip_to_sides(Dvec4 *from, Dvec4 *to)
{
    static const double SIDES[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    double enters = 0, leaves = 1;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        const double a = GUARD_BAND * from->w + SIDES[i][0] * from->x + SIDES[i][1] * from->y;
        const double b = GUARD_BAND * to->w + SIDES[i][0] * to->x + SIDES[i][1] * to->y;
        if (a < 0 && b < 0)
            return false;
        if (a < 0)
            enters = scalar_max(enters, a / (a - b));
        else if (b < 0)
            leaves = scalar_min(leaves, a / (a - b));
    }
    const Dvec4 start = *from;
    *from = dvec4_lerp(start, *to, enters);
    *to = dvec4_lerp(start, *to, leaves);
    return enters <= leaves && from->w > 0 && to->w > 0;
}

static Result add_line(Store *store, const DebugLine *line, const OverlayView *view, float scale)
{
    const float width = line->width * scale;
    Dvec4 from = overlay_view_to_clip(view, overlay_view_from_world(view, line->from), (float)DEPTH_BIAS + width);
    Dvec4 to = overlay_view_to_clip(view, overlay_view_from_world(view, line->to), (float)DEPTH_BIAS + width);
    if (!clip_to_sides(&from, &to))
        return RESULT_OK;
    Quad quad =
        quad_from_line(overlay_view_to_picture(view, from), overlay_view_to_picture(view, to), width, line->color);
    if (line->square_ends) {
        quad.half_size[0] -= quad.radius;
        quad.radius = 0;
    }
    if (line->on_top)
        quad.depth[0] = quad.depth[1] = DEPTH_ON_TOP;
    return quad_list_entity_add(store, &quad);
}

static Result add_lines(Store *store, const Scene *scene, const OverlayView *view, float scale, bool on_top)
{
    size_t count;
    const DebugLine *lines = overlay_entity_lines(store, &count);
    for (size_t i = 0; i < count; i++)
        if (lines[i].on_top == on_top && id_equal(lines[i].scene, scene_entity_id(scene)))
            TRY(add_line(store, &lines[i], view, scale));
    return RESULT_OK;
}

static TextPosition place_of(const SightedLabel *sighted)
{
    return (TextPosition){sighted->x, sighted->y, sighted->depth, sighted->scale, sighted->label->size_metres > 0};
}

/* An orthographic near plane may lie behind the eye, and all up to it is seen. */
static bool is_ahead(Dvec3 anchor, Dvec4 clip)
{
    return !(anchor.z >= 0 && clip.z < -clip.w) && clip.w > 0;
}

static bool is_cut_away(const Scene *scene, uint32_t slot, Dvec3 place)
{
    Cut cut;
    return section_entity_any(scene) && section_entity_find_cut(scene, section_entity_scope(scene, slot), &cut) &&
           cut_removes_vertex(&cut, place);
}

static Result sight_label(Store *store, const Scene *scene, uint32_t slot, const OverlayView *view,
                          const OverlayWindow *window)
{
    const Label *label = label_entity_get(scene, slot);
    const Affine world = world_entity_matrix(scene, slot);
    const Dvec3 in_world = affine_point(&world, dvec3_from_vec3(label->offset));
    const Dvec3 anchor = overlay_view_from_world(view, in_world);
    const Dvec4 clip = overlay_view_to_clip(view, anchor, DEPTH_BIAS);
    if (!is_ahead(anchor, clip) || is_cut_away(scene, slot, in_world))
        return RESULT_OK;
    const Dvec3 pixel = overlay_view_to_picture(view, clip);
    const double em = label->size_metres * overlay_view_pixels_per_metre(view, clip);
    const SightedLabel sighted = {.label = label,
                                  .distance = -anchor.z,
                                  .slot = slot,
                                  .x = (float)pixel.x,
                                  .y = (float)pixel.y,
                                  .depth = label->on_top ? (float)DEPTH_ON_TOP : (float)scalar_clamp(pixel.z, -1, 1),
                                  .scale = label->size_metres > 0 ? (float)em / label->text.style.size : window->scale};
    const TextPosition place = place_of(&sighted);
    /* All the tiles of a picture must agree on which labels give way, so each sights those of the whole. */
    return rect_overlaps(text_quads_extent(&label->text, &place), view->viewport)
               ? quad_list_entity_sight_label(store, &sighted)
               : RESULT_OK;
}

/* False if it is of another scene, or behind the eye. */
static bool sight_text(const DebugText *text, const Scene *scene, const OverlayView *view, float scale,
                       TextPosition *place)
{
    const Dvec3 anchor = overlay_view_from_world(view, text->place);
    const Dvec4 clip = overlay_view_to_clip(view, anchor, 0);
    if (!id_equal(text->scene, scene_entity_id(scene)) || !is_ahead(anchor, clip))
        return false;
    const Dvec3 pixel = overlay_view_to_picture(view, clip);
    *place = (TextPosition){(float)pixel.x, (float)pixel.y, DEPTH_ON_TOP, .scale = scale};
    return true;
}

/* Debug texts take their room first, and then the labels, from the last to be drawn. */
static void declutter(const Store *store, const Scene *scene, const OverlayView *view, float scale,
                      SightedLabel *labels, size_t count)
{
    Occupancy taken;
    TextPosition place;
    size_t text_count;
    const DebugText *texts = overlay_entity_texts(store, &text_count);
    occupancy_value_begin(&taken, view->viewport, scale);
    for (size_t i = 0; i < text_count; i++)
        if (sight_text(&texts[i], scene, view, scale, &place))
            occupancy_value_take(&taken, text_quads_box(&texts[i].text, &place));
    while (count--) {
        const Label *label = labels[count].label;
        if (label->may_overlap || label->size_metres > 0)
            continue;
        place = place_of(&labels[count]);
        const Rect box = text_quads_box(&label->text, &place);
        labels[count].gives_way = !occupancy_value_is_free(&taken, box);
        if (!labels[count].gives_way)
            occupancy_value_take(&taken, box);
    }
}

static Result add_labels(Store *store, Scene *scene, const OverlayView *view, const OverlayWindow *window)
{
    TRY(world_entity_refresh(store, scene));
    for (uint32_t slot = 0; component_entity_seek(scene, COLUMN_LABEL, &slot); slot++)
        if (world_entity_is_visible(scene, slot) && layers_meet(layers_entity_get(scene, slot), view->layers))
            TRY(sight_label(store, scene, slot, view, window));
    size_t count, shown = 0;
    SightedLabel *labels = quad_list_entity_sort_labels(store, &count);
    declutter(store, scene, view, window->scale, labels, count);
    for (size_t i = 0; i < count; i++) {
        const TextPosition place = place_of(&labels[i]);
        shown += !labels[i].gives_way;
        if (!labels[i].gives_way)
            TRY(text_quads_add(store, &labels[i].label->text, &place, window->visible));
    }
    TRACE(store, "labels: %zu of %u in view; %zu give way", count, component_entity_count(scene, COLUMN_LABEL),
          count - shown);
    return RESULT_OK;
}

Result view_quads_add(Store *store, Scene *scene, const OverlayView *view, const OverlayWindow *window)
{
    TRY(add_lines(store, scene, view, window->scale, false));
    if (component_entity_count(scene, COLUMN_LABEL))
        TRY(add_labels(store, scene, view, window));
    TRY(add_lines(store, scene, view, window->scale, true));
    size_t count;
    const DebugText *texts = overlay_entity_texts(store, &count);
    TextPosition place;
    for (size_t i = 0; i < count; i++)
        if (sight_text(&texts[i], scene, view, window->scale, &place))
            TRY(text_quads_add(store, &texts[i].text, &place, window->visible));
    return RESULT_OK;
}
