#include "api_layer/cli/model/framing.h"

#include <math.h>

static const double DEFAULT_FOVY_DEGREES = 30, WIDEST_FOVY_DEGREES = 90, DEFAULT_MARGIN = 0.06;
static const double BEST_MARGIN = 0.14; /* room for the shadow */

/* The nearest that the near plane comes, as a fraction of the far one: a 24-bit depth buffer bears this. */
static const double NEAREST = 1e-4;

/* How far the eye stays in front of the model, in radii. It matters for a rod that points at the camera. */
static const double CLEARANCE = 0.25;

enum { CENTRING_ROUNDS = 3, TURNS_SAMPLED = EXTENT_MOST_DIRECTIONS / 4 };

/*
 * With the eye at (x, y, z) in the camera's axes, a point p is inside the right plane of the view when
 * p.x - x <= slope * (z - p.z), that is, when dot(p, right + slope * back) <= x + slope * z. So the model's support
 * along that one direction stands for all its vertices. Orthographic planes have a slope of 0.
 */
enum { RIGHT, LEFT, TOP, BOTTOM, PLANES };

typedef struct {
    const Extent *extent;
    double aspect;
    double fill;     /* the part of the picture within the margins */
    double slope[2]; /* across and up, within the margins */
} Fit;

static strata_dvec3 moved(strata_dvec3 point, strata_dvec3 direction, double distance)
{
    return strata_dvec3_add(point, strata_dvec3_scale(direction, distance));
}

static void plane_normals(Basis basis, const double slope[2], strata_dvec3 normals[PLANES])
{
    for (int plane = 0; plane < PLANES; plane++)
        normals[plane] = moved(strata_dvec3_scale(basis.back, slope[plane / 2]), plane < TOP ? basis.right : basis.up,
                               plane % 2 ? -1 : 1);
}

/* Keeps the target, and sets the distance and the orthographic height that hold the model from every side shown. */
static void fit_around_target(const Fit *fit, Framing *framing)
{
    const Extent *extent = fit->extent;
    size_t turns = extent->sequence->step_degrees != 0 ? TURNS_SAMPLED : 1;
    strata_dvec3 normals[EXTENT_MOST_DIRECTIONS];
    double support[EXTENT_MOST_DIRECTIONS];
    for (size_t turn = 0; turn < turns; turn++) {
        Viewpoint viewpoint = framing->viewpoint;
        viewpoint.azimuth_degrees += 360.0 * (double)turn / (double)TURNS_SAMPLED;
        plane_normals(viewpoint_basis(viewpoint), fit->slope, &normals[PLANES * turn]);
    }
    extent_support(extent, framing->target, normals, PLANES * turns, support);
    double half_height = CLEARANCE * NEAREST * extent->radius;
    for (size_t i = 0; i < PLANES * turns; i++)
        half_height = fmax(half_height, i % PLANES < TOP ? support[i] / fit->aspect : support[i]);
    framing->lens.orthographic_height = (float)(2 * half_height / fit->fill);
    if (fit->slope[1] > 0)
        framing->distance = half_height / fit->slope[1];
    else
        framing->distance = 2 * extent->radius + strata_dvec3_distance(framing->target, extent->centre);
}

/*
 * Moves the target sideways to where the picture is even. Opposite planes that both touch the model meet at the eye.
 * One pair meets farther back, and decides; the other's slope is then narrowed until it meets there too.
 */
static void centre_target(const Fit *fit, Framing *framing)
{
    Basis basis = viewpoint_basis(framing->viewpoint);
    double slope[2] = {fit->slope[0], fit->slope[1]}, support[PLANES];
    for (int round = 0; round < CENTRING_ROUNDS; round++) {
        strata_dvec3 normals[PLANES];
        plane_normals(basis, slope, normals);
        extent_support(fit->extent, framing->target, normals, PLANES, support);
        double half[2] = {(support[RIGHT] + support[LEFT]) / 2, (support[TOP] + support[BOTTOM]) / 2};
        if (half[0] <= 0 || half[1] <= 0 || slope[1] == 0)
            break;
        double distance = fmax(half[0] / slope[0], half[1] / slope[1]);
        slope[0] = half[0] / distance;
        slope[1] = half[1] / distance;
    }
    framing->target = moved(framing->target, basis.right, (support[RIGHT] - support[LEFT]) / 2);
    framing->target = moved(framing->target, basis.up, (support[TOP] - support[BOTTOM]) / 2);
}

static void keep_clear(const Extent *extent, Framing *framing)
{
    strata_dvec3 back = viewpoint_basis(framing->viewpoint).back;
    double front = extent->radius;
    if (extent->sequence->step_degrees == 0)
        extent_support(extent, framing->target, &back, 1, &front);
    framing->distance = fmax(framing->distance, front + CLEARANCE * extent->radius);
}

void framing_fit_planes(const Options *options, double depth, double radius, strata_lens *lens)
{
    radius *= 1.05;
    double farthest = fmax(fmax(depth, 0) + radius, 2 * number_or(options->near_plane, 0));
    double far_distance = number_or(options->far_plane, farthest);
    double nearest = fmin(fmax(depth - radius, NEAREST * far_distance), far_distance / 2);
    lens->near_distance = (float)number_or(options->near_plane, nearest);
    lens->far_distance = (float)far_distance;
}

static void fit_planes(const Options *options, const Extent *extent, Framing *framing)
{
    strata_dvec3 offset = strata_dvec3_subtract(extent->centre, framing->target);
    double depth = framing->distance, radius = extent->radius;
    if (extent->sequence->step_degrees != 0 || extent->sequence->surrounds)
        radius += strata_dvec3_length(offset);
    else
        depth -= strata_dvec3_dot(offset, viewpoint_basis(framing->viewpoint).back);
    framing_fit_planes(options, depth, radius, &framing->lens);
}

/* Holds the sphere about the target that holds the model, so that every side is seen from one distance. The support is
 * sampled on a Fibonacci spiral, to which no direction is farther than 14 degrees. */
static void fit_from_every_side(const Fit *fit, Framing *framing)
{
    static const double GOLDEN_DEGREES = 137.50776405, COSINE_OF_GAP = 0.97;
    strata_dvec3 directions[EXTENT_MOST_DIRECTIONS];
    double support[EXTENT_MOST_DIRECTIONS], radius = 0;
    for (int i = 0; i < EXTENT_MOST_DIRECTIONS; i++) {
        const double elevation = asin((2 * i + 1.0) / (double)EXTENT_MOST_DIRECTIONS - 1) / RADIANS_PER_DEGREE;
        directions[i] = viewpoint_basis((Viewpoint){i * GOLDEN_DEGREES, elevation}).back;
    }
    extent_support(fit->extent, framing->target, directions, EXTENT_MOST_DIRECTIONS, support);
    for (int i = 0; i < EXTENT_MOST_DIRECTIONS; i++)
        radius = fmax(radius, support[i] / COSINE_OF_GAP);
    const double slope = fmin(fit->slope[0], fit->slope[1]);
    framing->lens.orthographic_height = (float)(2 * radius / fit->fill / fmin(fit->aspect, 1));
    framing->distance = slope > 0 ? fmax(radius / sin(atan(slope)), (1 + CLEARANCE) * radius) : 2 * radius;
}

static strata_dvec3 point_or(const Numbers *point, strata_dvec3 fallback)
{
    return point->given ? (strata_dvec3){point->values[0], point->values[1], point->values[2]} : fallback;
}

/* The field of view that holds the sphere round the model, for a camera that looks at its centre from `distance`. */
static double fovy_that_holds(const Fit *fit, double distance)
{
    double slope = tan(asin(fmin(fit->extent->radius / distance, 1))) / fmin(fit->aspect, 1);
    return fmin(fmax(2 * atan(slope) / RADIANS_PER_DEGREE, DEFAULT_FOVY_DEGREES), WIDEST_FOVY_DEGREES);
}

static void fit_to_given_eye(const Options *options, const Fit *fit, Framing *framing)
{
    strata_dvec3 offset = strata_dvec3_subtract(point_or(&options->eye, framing->target), framing->target);
    framing->viewpoint = viewpoint_along(offset);
    if (options->ortho)
        fit_around_target(fit, framing);
    framing->distance = strata_dvec3_length(offset);
    if (!options->fovy.given && !options->target.given)
        framing->lens.fovy_degrees = (float)fovy_that_holds(fit, framing->distance);
    if (options->ortho && options->fovy.given)
        framing->lens.orthographic_height =
            (float)(2 * framing->distance * tan(options->fovy.value / 2 * RADIANS_PER_DEGREE));
}

static void fit_eye(const Options *options, const Fit *fit, Framing *framing)
{
    if (!options->azimuth.given || !options->elevation.given)
        framing->viewpoint = viewpoint_choose(fit->extent);
    framing->viewpoint = (Viewpoint){number_or(options->azimuth, framing->viewpoint.azimuth_degrees),
                                     number_or(options->elevation, framing->viewpoint.elevation_degrees)};
    if (!options->target.given && !options->turntable)
        centre_target(fit, framing);
    fit_around_target(fit, framing);
    keep_clear(fit->extent, framing);
}

Framing framing_fit(Session *session, const Model *model, const Sequence *sequence, double aspect)
{
    const Options *options = session->options;
    bool all_given = options->eye.given && options->target.given && options->near_plane.given &&
                     options->far_plane.given && !options->ortho;
    Extent extent = all_given ? (Extent){.sequence = sequence} : extent_measure(session, model, sequence);
    double fovy_degrees = number_or(options->fovy, DEFAULT_FOVY_DEGREES);
    double fill = 1 - 2 * number_or(options->margin, options->best ? BEST_MARGIN : DEFAULT_MARGIN);
    double slope = options->ortho ? 0 : fill * tan(fovy_degrees / 2 * RADIANS_PER_DEGREE);
    Fit fit = {&extent, aspect, fill, {slope * aspect, slope}};
    Framing framing = {.target = point_or(&options->target, extent.centre), .lens.fovy_degrees = (float)fovy_degrees};
    framing.lens.projection = options->ortho ? STRATA_PROJECTION_ORTHOGRAPHIC : STRATA_PROJECTION_PERSPECTIVE;
    if (sequence->surrounds)
        fit_from_every_side(&fit, &framing);
    else if (options->eye.given)
        fit_to_given_eye(options, &fit, &framing);
    else
        fit_eye(options, &fit, &framing);
    fit_planes(options, &extent, &framing);
    return framing;
}

strata_transform framing_transform(const Framing *framing, double turn_degrees)
{
    Viewpoint viewpoint = framing->viewpoint;
    viewpoint.azimuth_degrees += turn_degrees;
    return (strata_transform){.position = moved(framing->target, viewpoint_basis(viewpoint).back, framing->distance),
                              .rotation =
                                  strata_quat_from_euler(viewpoint.azimuth_degrees, -viewpoint.elevation_degrees, 0)};
}
