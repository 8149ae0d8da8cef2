#include "domain_layer/scene/animation/keys_value.h"

#include "domain_layer/structure/math/simd.h"

KeyInterval keys_value_interval(const Keyframes *keys, float seconds)
{
    const float *times = blob_data(keys->times);
    if (seconds < times[0])
        return (KeyInterval){0};
    /* A branchless binary search for the last key at or before the time. */
    uint32_t key = 0;
    for (uint32_t left = keys->count; left > 1; left -= left / 2)
        key += times[key + left / 2] <= seconds ? left / 2 : 0;
    if (key == keys->count - 1)
        return (KeyInterval){.before = key, .after = key};
    const float span = times[key + 1] - times[key];
    return (KeyInterval){key, key + 1, (seconds - times[key]) / span, span};
}

/* sin(t a) / sin(a) as a series in x = cos(a) - 1 (Eberly, "A Fast and Accurate Algorithm for Computing SLERP"). */
static FloatLanes sine_ratio(FloatLanes t, float x)
{
    FloatLanes square, series;
    LANES_SET(square, EACH(t) * EACH(t));
    LANES_SET(series, 1 + (EACH(square) - 9) * (x * (1.0F / 21)));
    LANES_SET(series, 1 + (EACH(square) - 4) * (x * (1.0F / 10)) * EACH(series));
    LANES_SET(series, 1 + (EACH(square) - 1) * (x * (1.0F / 3)) * EACH(series));
    LANES_SET(series, EACH(t) * EACH(series));
    return series;
}

static Quat slerp(const Quat *from, const Quat *to, float t)
{
    const FloatLanes a = {from->x, from->y, from->z, from->w}, b = {to->x, to->y, to->z, to->w};
    FloatLanes products, between;
    LANES_SET(products, EACH(a) * EACH(b));
    /* Up to turns of 36 degrees, which is nearly every pair of keys, the series is as exact as a float. */
    const float dot = LANE(products, 0) + LANE(products, 1) + LANE(products, 2) + LANE(products, 3), x = fabsf(dot) - 1;
    if (!(x > -0.05F && x < 0.001F))
        return quat_slerp(quat_normalize(*from), quat_normalize(*to), t);
    const FloatLanes ratios = sine_ratio((FloatLanes){1 - t, t, 0, 0}, x);
    LANES_SET(between, LANE(ratios, 0) * EACH(a) + copysignf(LANE(ratios, 1), dot) * EACH(b));
    return (Quat){LANE(between, 0), LANE(between, 1), LANE(between, 2), LANE(between, 3)};
}

Quat keys_value_rotation(const Keyframes *keys, KeyInterval place)
{
    if (keys->interpolation == INTERPOLATION_LINEAR) {
        const Quat *rotations = blob_data(keys->values);
        return slerp(&rotations[place.before], &rotations[place.after], place.t);
    }
    return quat_normalize((Quat){keys_value_component(keys, place, 0), keys_value_component(keys, place, 1),
                                 keys_value_component(keys, place, 2), keys_value_component(keys, place, 3)});
}
