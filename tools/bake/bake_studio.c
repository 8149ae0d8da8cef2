/* Usage: bake_studio OUT.h
 *
 * Paints the built-in studio and filters it, so that no program pays for either when it starts. The lights are
 * nearly white and add up to about 1 on a surface that faces the front, so colours come out as they were authored. */
#include "domain_layer/scene/environment/environment_filter_service.h"
#include "domain_layer/scene/environment/studio_value.h"
#include "domain_layer/structure/container/array.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 512, HEIGHT = 256 };

typedef struct SoftBox {
    double azimuth_degrees, elevation_degrees;
    double half_width, half_height; /* At a distance of 1. */
    Dvec3 radiance;
} SoftBox;

static const SoftBox SOFT_BOXES[] = {
    {STUDIO_KEY_AZIMUTH_DEGREES, STUDIO_KEY_ELEVATION_DEGREES, 0.36, 0.26, {3.4, 3.35, 3.25}},
    {68, 16, 0.26, 0.42, {2.1, 2.15, 2.25}}, /* fill */
    {150, 30, 0.13, 0.5, {4.2, 4.25, 4.4}},  /* rim */
    {-125, 22, 0.2, 0.45, {3.0, 3.0, 3.0}},  /* rim */
    {-160, 68, 0.5, 0.16, {1.8, 1.8, 1.8}},  /* overhead */
    {10, 4, 0.6, 0.2, {0.55, 0.55, 0.55}},   /* a reflector, for flat metal that faces the front */
};

static double smooth_step(double from, double to, double x)
{
    const double t = scalar_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* A pale floor that curves into darker walls, which give a mirror its horizon, under a pale ceiling. */
static double room_radiance(double height)
{
    return 0.17 + 0.2 * smooth_step(0.02, -0.3, height) + 0.16 * smooth_step(0.05, 0.9, height);
}

/* A rounded rectangle that is brightest in the middle. */
static double soft_box_share(const SoftBox *box, Dvec3 direction)
{
    const Dvec3 centre = studio_value_direction(box->azimuth_degrees, box->elevation_degrees);
    const Dvec3 across = studio_value_direction(box->azimuth_degrees + 90, 0), up = dvec3_cross(centre, across);
    const double depth = dvec3_dot(direction, centre);
    if (depth < 0.3)
        return 0;
    const double x = dvec3_dot(direction, across) / (depth * box->half_width);
    const double y = dvec3_dot(direction, up) / (depth * box->half_height);
    const double edge = pow(pow(x, 8) + pow(y, 8), 1.0 / 8);
    return smooth_step(1.1, 0.9, edge) * (1.1 - 0.2 * (x * x + y * y));
}

static void paint(float *pixels)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const Dvec3 direction =
                studio_value_direction(270 - 360 * (x + 0.5) / (double)WIDTH, 90 - 180 * (y + 0.5) / (double)HEIGHT);
            const double room = room_radiance(direction.y);
            Dvec3 light = {room, room, room};
            for (size_t i = 0; i < COUNT_OF(SOFT_BOXES); i++)
                light = dvec3_add_scaled(light, SOFT_BOXES[i].radiance, soft_box_share(&SOFT_BOXES[i], direction));
            *pixels++ = (float)light.x;
            *pixels++ = (float)light.y;
            *pixels++ = (float)light.z;
        }
    }
}

static bool write_header(const char *path, const Environment *studio)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fputs("/* Made by tools/bake/bake_studio.c. */\nstatic const uint32_t baked_studio_texels[] = {\n", file);
    for (uint32_t i = 0; i < studio->atlas.width * studio->atlas.height; i++)
        fprintf(file, "%#" PRIx32 ",%s", studio->atlas.texels[i], i % 10 == 9 ? "\n" : "");
    fprintf(file,
            "};\nstatic const Environment baked_studio = {.atlas = {%" PRIu32 ", %" PRIu32
            ", baked_studio_texels}, .sharp_width = %d, .sharp_height = %d};\n",
            studio->atlas.width, studio->atlas.height, WIDTH, HEIGHT);
    return fclose(file) == 0;
}

int main(int argc, char **argv)
{
    static float pixels[3 * WIDTH * HEIGHT];
    paint(pixels);
    Blob *studio = NULL;
    const Result filtered = environment_filter_service_run(&(Panorama){WIDTH, HEIGHT, pixels, NULL},
                                                           &(Workers){.thread_count = 1}, &(Allocator){0}, &studio);
    const bool written = argc == 2 && filtered == RESULT_OK && write_header(argv[1], blob_data(studio));
    blob_release(studio);
    if (!written)
        perror("bake_studio OUT.h");
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
