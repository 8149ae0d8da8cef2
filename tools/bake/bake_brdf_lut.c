/* Usage: bake_brdf_lut OUT.h
 *
 * Bakes the BRDF look-up table of the split-sum approximation (Karis 2013): integrates how much light the GGX and sheen
 * lobes reflect in all, by view angle and roughness, for microfacet.glsl. Columns go by the square root of the cosine,
 * since the albedo changes fastest at grazing angles. */
#include "domain_layer/scene/environment/environment_value.h"
#include "domain_layer/structure/math/vector.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIZE = BRDF_LUT_SIZE, STEPS = 32 };

typedef struct Albedo {
    double with_f0, with_f90, sheen;
} Albedo;

static double stratum(int step)
{
    return (step + 0.5) / (double)STEPS;
}

static double smith_root(double cosine, double alpha)
{
    return sqrt(alpha * alpha + (1 - alpha * alpha) * cosine * cosine);
}

/* Importance-samples the visible normals (VNDF), by a spherical cap (Dupuy and Benyoub 2023). What is left of the
 * integrand is the chance that the light sees it too. */
static void add_ggx_sample(Dvec3 eye, double alpha, double u, double turn, Albedo *sum)
{
    const Dvec3 stretched = dvec3_normalize((Dvec3){eye.x * alpha, 0, eye.z});
    const double z = 1 - u * (1 + stretched.z), radius = sqrt(1 - z * z);
    const Dvec3 facet = dvec3_normalize(
        (Dvec3){(radius * cos(turn) + stretched.x) * alpha, radius * sin(turn) * alpha, z + stretched.z});
    const double facing = dvec3_dot(eye, facet), light = 2 * facing * facet.z - eye.z;
    if (light <= 0)
        return;
    const double eye_root = smith_root(eye.z, alpha);
    const double seen = light * (eye.z + eye_root) / (light * eye_root + eye.z * smith_root(light, alpha));
    const double schlick_weight = pow(1 - facing, 5);
    sum->with_f0 += seen * (1 - schlick_weight);
    sum->with_f90 += seen * schlick_weight;
}

/* As in sheen.glsl. */
static double charlie_fit(double x, double alpha)
{
    const double t = (1 - alpha) * (1 - alpha);
    const double a = 21.5473 + t * (25.3245 - 21.5473), b = 3.82987 + t * (3.32435 - 3.82987);
    const double c = 0.19823 + t * (0.16801 - 0.19823), d = -1.97760 + t * (1.97760 - 1.27393);
    return a / (1 + b * pow(x, c)) + d * x - 4.32054 + t * (4.32054 - 4.85967);
}

static double charlie_lambda(double cosine, double alpha)
{
    return exp(cosine < 0.5 ? charlie_fit(cosine, alpha)
                            : 2 * charlie_fit(0.5, alpha) - charlie_fit(1 - cosine, alpha));
}

/* One ring of lights, weighed for a uniform walk over the hemisphere. */
static double sheen_ring(Dvec3 eye, double alpha, double cosine)
{
    const double sine = sqrt(1 - cosine * cosine);
    double fibres = 0;
    for (int step = 0; step < STEPS; step++) {
        const Dvec3 light = {sine * cos(PI * stratum(step)), sine * sin(PI * stratum(step)), cosine};
        const double upright = dvec3_normalize(dvec3_add(eye, light)).z;
        fibres += (2 + 1 / alpha) * pow(1 - upright * upright, 0.5 / alpha);
    }
    return fibres / (4 * eye.z * (1 + charlie_lambda(eye.z, alpha) + charlie_lambda(cosine, alpha)));
}

static Albedo integrate(double cosine, double roughness)
{
    const Dvec3 eye = {sqrt(1 - cosine * cosine), 0, cosine};
    const double alpha = scalar_max(roughness * roughness, 1e-3);
    Albedo sum = {0};
    for (int ring = 0; ring < STEPS; ring++) {
        sum.sheen += sheen_ring(eye, alpha, stratum(ring));
        for (int step = 0; step < STEPS; step++)
            add_ggx_sample(eye, alpha, stratum(ring), PI * stratum(step), &sum);
    }
    return sum;
}

static long sixteen_bits(double sum)
{
    return lround(65535 * scalar_min(sum / (STEPS * STEPS), 1));
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!file) {
        perror("bake_brdf_lut OUT.h");
        return EXIT_FAILURE;
    }
    fputs("/* Made by tools/bake/bake_brdf_lut.c. */\nstatic const uint16_t baked_brdf_lut[] = {\n", file);
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            const double root = scalar_max(column / ((double)SIZE - 1.0), 0.01);
            const Albedo sum = integrate(root * root, row / ((double)SIZE - 1.0));
            fprintf(file, "%ld, %ld, %ld, 0,\n", sixteen_bits(sum.with_f0), sixteen_bits(sum.with_f90),
                    sixteen_bits(sum.sheen));
        }
    }
    fputs("};\n", file);
    return fclose(file) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
