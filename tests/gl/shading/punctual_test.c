/* Lights, against the formulas of KHR_lights_punctual. */
#include "tests/gl/shading/light_table.h"
#include "tests/support/random.h"

static void add_floor(void)
{
    table_add_square(table_matte(), 40, (strata_dvec3){0, 0, 0});
}

/* The radiance of the white floor at (x, y) under a point light. */
static double under_point_light(const strata_light_desc *light, double x, double y)
{
    const double distance = hypot(hypot(light->position.x - x, light->position.y - y), light->position.z);
    const double window = light->range > 0 ? fmax(1 - pow(distance / light->range, 4), 0) : 1;
    return light->intensity * window * light->position.z / (M_PI * pow(distance, 3));
}

START_TEST(directional_lights_add_their_lux_times_the_cosine_over_pi)
{
    table_add_light((strata_light_desc){.kind = STRATA_LIGHT_DIRECTIONAL, .direction = {0, 0, -1}});
    ASSERT_RADIANCE(table_measure().r, 1 / M_PI);
    table_add_light((strata_light_desc){
        .kind = STRATA_LIGHT_DIRECTIONAL, .direction = {4, 0, -3}, .color = {0, 1, 0, 1}, .intensity = 2});
    const strata_color both = table_measure();
    ASSERT_RADIANCE(both.r, 1 / M_PI);
    ASSERT_RADIANCE(both.g, (1 + 2 * 0.6) / M_PI);
}
END_TEST

START_TEST(a_point_light_falls_off_with_the_square_of_distance_and_ends_at_its_range)
{
    const float ranges[] = {0, 1.75F};
    const strata_light_desc light = {
        .kind = STRATA_LIGHT_POINT, .position = {0, 0, 1}, .intensity = 3, .range = ranges[_i]};
    table_add_light(light);
    table_shoot();
    for (int step = 0; step <= 8; step++)
        ASSERT_RADIANCE(table_radiance(step / 4.0, 0).r, under_point_light(&light, step / 4.0, 0));
}
END_TEST

START_TEST(a_spot_fades_between_its_cones_as_the_square_of_the_cosines_share)
{
    const strata_light_desc light = {.kind = STRATA_LIGHT_SPOT,
                                     .position = {0, 0, 2},
                                     .direction = {0, 0, -1},
                                     .intensity = 10,
                                     .inner_cone_degrees = 15,
                                     .outer_cone_degrees = 40};
    table_add_light(light);
    table_shoot();
    const double inner = cos(15 * M_PI / 180), outer = cos(40 * M_PI / 180);
    for (int step = 0; step <= 8; step++) {
        const double y = step / 4.0, share = fmin(fmax((2 / hypot(2, y) - outer) / (inner - outer), 0), 1);
        ASSERT_RADIANCE(table_radiance(0, y).r, under_point_light(&light, 0, y) * share * share);
    }
}
END_TEST

START_TEST(a_hemispheric_light_blends_sky_and_ground_by_the_normal)
{
    table_add_light((strata_light_desc){
        .direction = {0, -4, -3}, .color = {1, 0, 0, 1}, .ground_color = {0, 0, 1, 1}, .intensity = 0.5F});
    const strata_color seen = table_measure();
    ASSERT_RADIANCE(seen.r, 0.5 * (1 + 0.6) / 2);
    ASSERT_RADIANCE(seen.b, 0.5 * (1 - 0.6) / 2);
}
END_TEST

START_TEST(a_hidden_light_gives_none)
{
    const strata_node light = table_add_light((strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = {0, 0, 1}});
    ASSERT_RADIANCE(table_measure().r, 1 / M_PI);
    strata_node_set_visible(table.engine, light, false);
    ASSERT_RADIANCE(table_measure().r, 0);
}
END_TEST

static strata_dvec3 floor_at_pixel(int column, int row)
{
    strata_ray ray;
    const strata_vec2 centre = {(float)column + 0.5F, (float)row + 0.5F}, size = {TABLE_SIZE, TABLE_SIZE};
    strata_camera_get_ray(table.engine, table.camera, centre, size, &ray);
    const double along = -ray.origin.z / ray.direction.z;
    return (strata_dvec3){ray.origin.x + along * ray.direction.x, ray.origin.y + along * ray.direction.y, 0};
}

/* From above, then through a perspective camera that stands among the lights. */
START_TEST(every_pixel_gets_all_that_reach_it_of_two_hundred_lights)
{
    enum { COUNT = 200 };
    strata_light_desc lights[COUNT];
    Random random = {200};
    for (int i = 0; i < COUNT; i++) {
        lights[i] = (strata_light_desc){.kind = STRATA_LIGHT_POINT, .intensity = 0.08F, .no_shadows = true};
        lights[i].position.x = random_between(&random, -3, 3);
        lights[i].position.y = random_between(&random, -3, 3);
        lights[i].position.z = random_between(&random, 0.3, 0.6);
        lights[i].range = i % 50 ? (float)random_between(&random, 0.6, 1.4) : 0;
        table_add_light(lights[i]);
    }
    if (_i == 1)
        table_look(
            (strata_camera_desc){.eye = {0.5, -1.5, 1}, .target = {0, -0.5, 0}, .up = {0, 0, 1}, .fovy_degrees = 60});
    table_shoot();
    for (int row = 0; row < TABLE_SIZE; row++) {
        for (int column = 0; column < TABLE_SIZE; column++) {
            const strata_dvec3 place = floor_at_pixel(column, row);
            double sum = 0;
            for (int i = 0; i < COUNT; i++)
                sum += under_point_light(&lights[i], place.x, place.y);
            ASSERT_RADIANCE(table_radiance_of(table.pixels[row][column]).r, fmin(sum, 1));
        }
    }
}
END_TEST

START_TEST(light_is_as_exact_ten_thousand_kilometres_from_the_origin)
{
    table_add_square(table_matte(), 4, (strata_dvec3){1e7, 0, 0});
    table_add_light(
        (strata_light_desc){.kind = STRATA_LIGHT_POINT, .position = {1e7 + 0.3, 0, 0.4}, .intensity = 0.5F});
    table_look((strata_camera_desc){.eye = {1e7, 0, 3}, .target = {1e7, 0, 0}});
    ASSERT_RADIANCE(table_measure().r, 0.5 * 0.8 / (0.25 * M_PI));
}
END_TEST

void punctual_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, table_begin, table_end);
    tcase_add_checked_fixture(tests, add_floor, NULL);
    tcase_add_test(tests, directional_lights_add_their_lux_times_the_cosine_over_pi);
    tcase_add_loop_test(tests, a_point_light_falls_off_with_the_square_of_distance_and_ends_at_its_range, 0, 2);
    tcase_add_test(tests, a_spot_fades_between_its_cones_as_the_square_of_the_cosines_share);
    tcase_add_test(tests, a_hemispheric_light_blends_sky_and_ground_by_the_normal);
    tcase_add_test(tests, a_hidden_light_gives_none);
    tcase_add_loop_test(tests, every_pixel_gets_all_that_reach_it_of_two_hundred_lights, 0, 2);
    tcase_add_test(tests, light_is_as_exact_ten_thousand_kilometres_from_the_origin);
}
