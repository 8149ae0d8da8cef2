#include "domain_layer/scene/overlay/debug_shape_service.h"

#include "domain_layer/scene/overlay/overlay_entity.h"

static const Color YELLOW = {1, 0.85f, 0.2f, 1}, ORANGE = {1, 0.55f, 0.1f, 1}, GREY = {0.6f, 0.6f, 0.6f, 0.8f};
static const Color AXIS_COLORS[] = {{1, 0.2f, 0.2f, 1}, {0.3f, 0.9f, 0.2f, 1}, {0.25f, 0.45f, 1, 1}};
static const float MINOR_LINE_OPACITY = 0.4f;
static const double BONE_WAIST = 0.2, BONE_RADIUS = 0.08; /* as parts of its length */

/* A line has one colour, so each grid line is cut into pieces that fade toward the grid's edge. */
enum { GRID_PIECES = 24 };

Result debug_shape_service_line(const DebugPen *pen, Dvec3 from, Dvec3 to, Color usual)
{
    if (!dvec3_is_finite(from) || !dvec3_is_finite(to))
        return RESULT_OK;
    const Rgba8 color = rgba8_from_color(color_faded(color_or(pen->style.color, usual), pen->style.fade));
    return overlay_entity_add_line(pen->store, &(DebugLine){pen->scene, from, to, color, pen->style.width,
                                                            pen->style.on_top, pen->style.square_ends});
}

Result debug_shape_service_box(const DebugPen *pen, const Box *box)
{
    for (unsigned corner = 0; corner < 8 && !box_is_empty(box); corner++)
        for (unsigned axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                TRY(debug_shape_service_line(pen, box_corner(box, corner), box_corner(box, corner | axis), YELLOW));
    return RESULT_OK;
}

Result debug_shape_service_axes(const DebugPen *pen, const Affine *world, double length)
{
    const Dvec3 axes[] = {world->x, world->y, world->z};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        TRY(debug_shape_service_line(pen, world->translation,
                                     dvec3_add_scaled(world->translation, dvec3_normalize(axes[i]), length),
                                     AXIS_COLORS[i]));
    return RESULT_OK;
}

/* One line along X and one along Z, `offset` from the centre, where the grid's edges are at -1 and 1. */
static Result add_grid_pair(const DebugPen *pen, const DebugGrid *grid, double offset, Color color)
{
    const double half_size = grid->spacing * grid->cells, step = 2.0 / (double)GRID_PIECES, across = offset * half_size;
    DebugPen fading = *pen;
    fading.style.color = color;
    fading.style.square_ends = true;
    for (int piece = 0; piece < GRID_PIECES; piece++) {
        const double start = piece * step - 1, middle = start + step / 2;
        const double strength = scalar_clamp(1.25 * (1 - middle * middle - offset * offset), 0, 1);
        const double from = start * half_size, to = (start + step) * half_size;
        if (strength == 0)
            continue;
        fading.style.color.a = color.a * (float)strength;
        TRY(debug_shape_service_line(&fading, dvec3_add(grid->centre, (Dvec3){from, 0, across}),
                                     dvec3_add(grid->centre, (Dvec3){to, 0, across}), color));
        TRY(debug_shape_service_line(&fading, dvec3_add(grid->centre, (Dvec3){across, 0, from}),
                                     dvec3_add(grid->centre, (Dvec3){across, 0, to}), color));
    }
    return RESULT_OK;
}

Result debug_shape_service_grid(const DebugPen *pen, const DebugGrid *grid)
{
    for (int64_t line = -(int64_t)grid->cells; line <= grid->cells; line++) {
        Color color = color_or(pen->style.color, GREY);
        color.a *= line % grid->major_every ? MINOR_LINE_OPACITY : 1;
        TRY(add_grid_pair(pen, grid, (double)line / grid->cells, color));
    }
    return RESULT_OK;
}

Result debug_shape_service_bone(const DebugPen *pen, Dvec3 from, Dvec3 to)
{
    const Dvec3 along = dvec3_subtract(to, from), waist = dvec3_lerp(from, to, BONE_WAIST);
    Dvec3 spoke = dvec3_scale(dvec3_perpendicular(along), BONE_RADIUS * dvec3_length(along));
    for (int side = 0; side < 4; side++) {
        const Dvec3 next_spoke = dvec3_cross(dvec3_normalize(along), spoke), corner = dvec3_add(waist, spoke);
        TRY(debug_shape_service_line(pen, from, corner, ORANGE));
        TRY(debug_shape_service_line(pen, corner, to, ORANGE));
        TRY(debug_shape_service_line(pen, corner, dvec3_add(waist, next_spoke), ORANGE));
        spoke = next_spoke;
    }
    return RESULT_OK;
}
