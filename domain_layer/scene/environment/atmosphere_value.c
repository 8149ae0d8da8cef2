/* Single scattering in a round atmosphere (Nishita 1993). Along each view ray, sunlight is dimmed on its way in, turned
 * toward the eye by molecules (Rayleigh, mostly blue) and by haze (Mie, mostly forward), and dimmed again on its way
 * out. Ozone only absorbs, and keeps dusk blue. Light that has scattered more than once is taken to come evenly from
 * all around. The sums change slowly with azimuth, so each row marches three rays, and only the phase is worked out for
 * each pixel. Lengths are in kilometres. */
#include "domain_layer/scene/environment/atmosphere_value.h"

#include "domain_layer/structure/math/scalar.h"

static const double EARTH_RADIUS = 6360, AIR_DEPTH = 80, EYE_HEIGHT = 0.2;
static const double MOLECULE_SCALE_HEIGHT = 8, HAZE_SCALE_HEIGHT = 1.2, OZONE_HEIGHT = 25, OZONE_HALF_DEPTH = 15;

/* For each kilometre at their densest, in red, green and blue. */
static const Dvec3 MOLECULES = {5.8e-3, 13.5e-3, 33.1e-3}, OZONE = {0.65e-3, 1.88e-3, 0.085e-3};
static const double CLEAR_HAZE = 8e-3, THICKEST_HAZE = 0.25, HAZE_FORWARDNESS = 0.7;

/* Above the air. On the scale of the studio, so that white paper at noon is about white with no exposure. */
static const double SUN_LUX = 3;

/* Eyes and cameras expose for the shade, and so see a sky brighter beside its sun than it measures. */
static const double SKY_GAIN = 2.2;

static const Dvec3 WHITE = {1, 1, 1};

enum { VIEW_STEPS = 16, SUN_STEPS = 12 };

typedef struct {
    Dvec3 to_sun;
    double haze; /* for each kilometre at the ground */
} Air;

/* What reaches the eye along one ray from a sun of one lux, before the phase functions. */
typedef struct {
    Dvec3 by_molecules, by_haze;
    Dvec3 opacity;
} Scattered;

static Dvec3 times(Dvec3 a, Dvec3 b)
{
    return (Dvec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* The Beer-Lambert law. */
static Dvec3 transmittance(Dvec3 optical_depth)
{
    return (Dvec3){exp(-optical_depth.x), exp(-optical_depth.y), exp(-optical_depth.z)};
}

static Dvec3 color_or(Color color, Dvec3 fallback)
{
    return color_is_zero(color) ? fallback : (Dvec3){color.r, color.g, color.b};
}

/* Points are measured from the middle of the Earth. */
static double height_of(Dvec3 point)
{
    return scalar_max(dvec3_length(point) - EARTH_RADIUS, 0);
}

static Dvec3 extinction(const Air *air, double height)
{
    const Dvec3 haze = dvec3_scale(WHITE, air->haze * exp(-height / HAZE_SCALE_HEIGHT));
    const double ozone = scalar_max(1 - fabs(height - OZONE_HEIGHT) / OZONE_HALF_DEPTH, 0);
    return dvec3_add_scaled(dvec3_add_scaled(haze, MOLECULES, exp(-height / MOLECULE_SCALE_HEIGHT)), OZONE, ozone);
}

static double distance_to_space(Dvec3 from, Dvec3 direction)
{
    const double along = dvec3_dot(from, direction), top = EARTH_RADIUS + AIR_DEPTH;
    return sqrt(along * along + top * top - dvec3_dot(from, from)) - along;
}

/* Steps grow with the square of their number, as the air thins. This gives one's middle, and its length. */
static double step_at(int step, int steps, double whole, double *length)
{
    const double middle = (step + 0.5) / steps;
    *length = whole * 2 * middle / steps;
    return whole * middle * middle;
}

/* The share of sunlight that gets to a point. The Earth's shadow is soft, so that no step shows as a band. */
static Dvec3 sunlight_at(const Air *air, Dvec3 point)
{
    const double SHADOW_SOFTNESS = 4;
    const double whole = distance_to_space(point, air->to_sun), along = dvec3_dot(point, air->to_sun);
    const double lowest = dvec3_length(dvec3_add_scaled(point, air->to_sun, scalar_max(-along, 0))) - EARTH_RADIUS;
    Dvec3 depth = {0, 0, 0};
    for (int step = 0; step < SUN_STEPS; step++) {
        double length;
        const Dvec3 at = dvec3_add_scaled(point, air->to_sun, step_at(step, SUN_STEPS, whole, &length));
        depth = dvec3_add_scaled(depth, extinction(air, height_of(at)), length);
    }
    return dvec3_scale(transmittance(depth), scalar_clamp(1 + lowest / SHADOW_SOFTNESS, 0, 1));
}

static Dvec3 eye_position(void)
{
    return (Dvec3){0, EARTH_RADIUS + EYE_HEIGHT, 0};
}

static Scattered march(const Air *air, Dvec3 direction)
{
    const double whole = distance_to_space(eye_position(), direction);
    Scattered sum = {0};
    Dvec3 seen = WHITE;
    for (int step = 0; step < VIEW_STEPS; step++) {
        double length;
        const Dvec3 at = dvec3_add_scaled(eye_position(), direction, step_at(step, VIEW_STEPS, whole, &length));
        const double height = height_of(at);
        const Dvec3 rate = extinction(air, height), passing = transmittance(dvec3_scale(rate, length));
        /* The integral of the transmittance over the step, which stays right however thick the step is. */
        const Dvec3 within = {(1 - passing.x) / rate.x, (1 - passing.y) / rate.y, (1 - passing.z) / rate.z};
        const Dvec3 light = times(times(seen, within), sunlight_at(air, at));
        sum.by_molecules =
            dvec3_add_scaled(sum.by_molecules, times(light, MOLECULES), exp(-height / MOLECULE_SCALE_HEIGHT));
        sum.by_haze = dvec3_add_scaled(sum.by_haze, light, air->haze * exp(-height / HAZE_SCALE_HEIGHT));
        seen = times(seen, passing);
    }
    sum.opacity = dvec3_subtract(WHITE, seen);
    return sum;
}

/* With Rayleigh's phase function, and Henyey and Greenstein's for the haze. */
static Dvec3 scattered_once(Dvec3 by_molecules, Dvec3 by_haze, double cosine)
{
    const double g = HAZE_FORWARDNESS, spread = 1 + g * g - 2 * g * cosine;
    return dvec3_add_scaled(dvec3_scale(by_molecules, 3 * (1 + cosine * cosine) / (16 * PI)), by_haze,
                            (1 - g * g) / (4 * PI * spread * sqrt(spread)));
}

/* Toward a height of `rise` (its sine), so many radians round from the sun. */
static Dvec3 direction_beside(const Air *air, double rise, double turn)
{
    const double azimuth = atan2(air->to_sun.z, air->to_sun.x) + turn, level = sqrt(1 - rise * rise);
    return (Dvec3){level * cos(azimuth), rise, level * sin(azimuth)};
}

/* The mean radiance of the sky, from one ray that stands for all. */
static Dvec3 skylight(const Air *air)
{
    const Scattered typical = march(air, direction_beside(air, 0.5, PI / 2));
    return dvec3_scale(dvec3_add(typical.by_molecules, typical.by_haze), 1 / (4 * PI));
}

static Air air_of(const Sky *sky)
{
    const Dvec3 MID_MORNING = {-0.5, 0.65, 0.57}, given = dvec3_from_vec3(sky->sun_direction);
    return (Air){dvec3_normalize(dvec3_is_zero(given) ? MID_MORNING : given),
                 CLEAR_HAZE + (THICKEST_HAZE - CLEAR_HAZE) * sky->haze * sky->haze};
}

Sun atmosphere_value_sun(const Sky *sky)
{
    const double SETTING_RADIANS = 0.01; /* over which the disc goes down */
    const Air air = air_of(sky);
    if (sky->kind == SKY_GRADIENT && dvec3_is_zero(dvec3_from_vec3(sky->sun_direction)))
        return (Sun){0};
    const double risen = scalar_clamp(1 + air.to_sun.y / SETTING_RADIANS, 0, 1);
    const Dvec3 share = sky->kind == SKY_SUN ? sunlight_at(&air, eye_position()) : dvec3_scale(WHITE, 2 / SUN_LUX);
    return (Sun){vec3_from_dvec3(air.to_sun), vec3_from_dvec3(dvec3_scale(share, SUN_LUX * risen))};
}

/* The sine of the height of a row's middle over the horizon. */
static double rise_of(size_t row)
{
    return cos(((double)row + 0.5) * PI / (double)SKY_PANORAMA_HEIGHT);
}

static void store_pixel(float *rgb, size_t row, size_t column, Dvec3 radiance)
{
    float *pixel = rgb + 3 * (row * SKY_PANORAMA_WIDTH + column);
    pixel[0] = (float)radiance.x;
    pixel[1] = (float)radiance.y;
    pixel[2] = (float)radiance.z;
}

/* The parabola through the values toward the sun, beside it and away from it, at the cosine of the turn from it. */
static Dvec3 between(Dvec3 toward, Dvec3 beside, Dvec3 away, double c)
{
    const Dvec3 ends = dvec3_add_scaled(dvec3_scale(toward, c * (c + 1) / 2), away, c * (c - 1) / 2);
    return dvec3_max(dvec3_add_scaled(ends, beside, 1 - c * c), (Dvec3){0, 0, 0});
}

/* `turns` has the cosine of each column's turn from the sun. */
static void paint_air_row(const Air *air, Dvec3 ambient, const double *turns, size_t row, float *rgb)
{
    const double rise = rise_of(row), level = sqrt(1 - rise * rise) * hypot(air->to_sun.x, air->to_sun.z);
    const Scattered toward = march(air, direction_beside(air, rise, 0));
    const Scattered beside = march(air, direction_beside(air, rise, PI / 2));
    const Scattered away = march(air, direction_beside(air, rise, PI));
    for (size_t column = 0; column < SKY_PANORAMA_WIDTH; column++) {
        const double c = turns[column];
        const Dvec3 once =
            scattered_once(between(toward.by_molecules, beside.by_molecules, away.by_molecules, c),
                           between(toward.by_haze, beside.by_haze, away.by_haze, c), level * c + rise * air->to_sun.y);
        store_pixel(rgb, row, column, dvec3_scale(dvec3_add(once, times(ambient, beside.opacity)), SUN_LUX * SKY_GAIN));
    }
}

/* Far ground is lost in the haze, so it starts from the colour of the horizon above it. */
static void paint_ground(Dvec3 radiance, float *rgb)
{
    const double HAZE_RISE = 0.08;
    const float *horizon = rgb + (size_t)3 * SKY_PANORAMA_WIDTH * (SKY_PANORAMA_HEIGHT / 2 - 1);
    for (size_t row = SKY_PANORAMA_HEIGHT / 2; row < SKY_PANORAMA_HEIGHT; row++) {
        const double hazy = exp(rise_of(row) / HAZE_RISE);
        for (size_t column = 0; column < SKY_PANORAMA_WIDTH; column++) {
            const float *above = horizon + 3 * column;
            store_pixel(rgb, row, column, dvec3_lerp(radiance, (Dvec3){above[0], above[1], above[2]}, hazy));
        }
    }
}

static void paint_atmosphere(const Sky *sky, float *rgb)
{
    const Dvec3 SOIL = {0.22, 0.2, 0.17};
    const Air air = air_of(sky);
    const Dvec3 ambient = skylight(&air);
    double turns[SKY_PANORAMA_WIDTH];
    for (size_t column = 0; column < SKY_PANORAMA_WIDTH; column++)
        turns[column] = cos((((double)column + 0.5) / (double)SKY_PANORAMA_WIDTH - 0.5) * 2 * PI -
                            atan2(air.to_sun.z, air.to_sun.x));
    for (size_t row = 0; row < SKY_PANORAMA_HEIGHT / 2; row++)
        paint_air_row(&air, ambient, turns, row, rgb);
    const Dvec3 from_sun =
        dvec3_scale(dvec3_from_vec3(atmosphere_value_sun(sky).lux), scalar_max(air.to_sun.y, 0) / PI);
    paint_ground(times(color_or(sky->ground, SOIL), dvec3_add_scaled(from_sun, ambient, SUN_LUX * SKY_GAIN)), rgb);
}

/* Each half eases out from the horizon, by 1 - (1 - |sine of the height|)^4. */
static void paint_gradient(const Sky *sky, float *rgb)
{
    const Dvec3 zenith = color_or(sky->zenith, (Dvec3){0.16, 0.32, 0.68});
    const Dvec3 horizon = color_or(sky->horizon, (Dvec3){0.66, 0.74, 0.82});
    const Dvec3 ground = color_or(sky->ground, (Dvec3){0.16, 0.15, 0.13});
    for (size_t row = 0; row < SKY_PANORAMA_HEIGHT; row++) {
        const double rise = rise_of(row);
        const Dvec3 radiance = dvec3_lerp(rise > 0 ? zenith : ground, horizon, pow(1 - fabs(rise), 4));
        for (size_t column = 0; column < SKY_PANORAMA_WIDTH; column++)
            store_pixel(rgb, row, column, radiance);
    }
}

void atmosphere_value_paint(const Sky *sky, float *rgb)
{
    (sky->kind == SKY_SUN ? paint_atmosphere : paint_gradient)(sky, rgb);
}
