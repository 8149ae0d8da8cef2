#include "domain_layer/structure/math/affine.h"

#include <string.h>

/* The inverse transposed, times the determinant. It exists even where the inverse does not. */
static Affine cofactors(const Affine *m)
{
    return (Affine){dvec3_cross(m->y, m->z), dvec3_cross(m->z, m->x), dvec3_cross(m->x, m->y), {0, 0, 0}};
}

bool affine_inverse(const Affine *m, Affine *inverse)
{
    const double determinant = affine_determinant(m);
    if (determinant == 0)
        return false;
    const Affine c = cofactors(m);
    Affine result = {.x = dvec3_scale((Dvec3){c.x.x, c.y.x, c.z.x}, 1 / determinant),
                     .y = dvec3_scale((Dvec3){c.x.y, c.y.y, c.z.y}, 1 / determinant),
                     .z = dvec3_scale((Dvec3){c.x.z, c.y.z, c.z.z}, 1 / determinant)};
    result.translation = dvec3_scale(affine_direction(&result, m->translation), -1);
    *inverse = result;
    return affine_is_finite(inverse);
}

Dvec3 affine_normal(const Affine *m, Dvec3 normal)
{
    const Affine c = cofactors(m);
    return dvec3_normalize(dvec3_scale(affine_direction(&c, normal), affine_determinant(m) < 0 ? -1 : 1));
}

Affine affine_rigid(const Affine *m)
{
    const Dvec3 z = dvec3_is_zero(m->z) ? (Dvec3){0, 0, 1} : dvec3_normalize(m->z);
    const Dvec3 side = dvec3_cross(m->y, z);
    const Dvec3 x = dvec3_is_zero(side) ? dvec3_perpendicular(z) : dvec3_normalize(side);
    return (Affine){x, dvec3_cross(z, x), z, m->translation};
}

bool affine_is_finite(const Affine *m)
{
    return dvec3_is_finite(m->x) && dvec3_is_finite(m->y) && dvec3_is_finite(m->z) && dvec3_is_finite(m->translation);
}

Affine affine_from_columns(const double columns[16])
{
    const double *c = columns;
    return (Affine){{c[0], c[1], c[2]}, {c[4], c[5], c[6]}, {c[8], c[9], c[10]}, {c[12], c[13], c[14]}};
}

void affine_to_columns(const Affine *m, double columns[16])
{
    const Dvec3 t = m->translation;
    const double matrix[4][4] = {
        {m->x.x, m->x.y, m->x.z, 0}, {m->y.x, m->y.y, m->y.z, 0}, {m->z.x, m->z.y, m->z.z, 0}, {t.x, t.y, t.z, 1}};
    memcpy(columns, matrix, sizeof matrix);
}
