#include "domain_layer/structure/math/mat4.h"
#include "domain_layer/structure/math/transform.h"
#include "tests/support/engine_fixture.h"
#include "tests/support/random.h"

static Dvec3 random_vector(Random *random)
{
    return (Dvec3){random_between(random, -2, 2), random_between(random, -2, 2), random_between(random, -2, 2)};
}

static Affine random_affine(Random *random)
{
    return (Affine){random_vector(random), random_vector(random), random_vector(random), random_vector(random)};
}

static void assert_same(const Affine *got, const Affine *wanted, double tolerance)
{
    double a[16], b[16];
    affine_to_columns(got, a);
    affine_to_columns(wanted, b);
    for (int i = 0; i < 16; i++)
        if (!(fabs(a[i] - b[i]) <= tolerance))
            ck_abort_msg("entry %d is %g, not %g", i, a[i], b[i]);
}

START_TEST(any_matrix_survives_being_taken_apart_even_a_flat_one)
{
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        Affine m = random_affine(&random);
        m.x = i % 5 == 1 ? (Dvec3){0, 0, 0} : m.x;
        m.y = i % 7 == 1 ? dvec3_scale(m.x, 2) : m.y;
        m.z = i % 3 == 1 ? dvec3_add(m.x, m.y) : m.z;
        const Transform parts = transform_from_affine(&m);
        const Affine again = transform_to_affine(&parts);
        assert_same(&again, &m, 1e-5);
    }
}
END_TEST

START_TEST(a_shear_is_two_poses_without_one)
{
    Random random = {2};
    for (int i = 0; i < 1000; i++) {
        const Affine m = random_affine(&random);
        const Transform sheared = transform_from_affine(&m);
        Transform inner = TRANSFORM_IDENTITY;
        const Transform outer = transform_split_shear(&sheared, &inner.rotation);
        ck_assert(!transform_has_shear(&outer));
        const Affine a = transform_to_affine(&outer), b = transform_to_affine(&inner), both = affine_multiply(&a, &b);
        assert_same(&both, &m, 1e-4);
    }
}
END_TEST

START_TEST(an_inverse_undoes_and_a_flat_pose_has_none)
{
    Random random = {3};
    Affine m = random_affine(&random), inverse;
    ck_assert(affine_inverse(&m, &inverse));
    const Affine product = affine_multiply(&m, &inverse);
    assert_same(&product, &AFFINE_IDENTITY, 1e-12);
    m.z = (Dvec3){0, 0, 0};
    ck_assert(!affine_inverse(&m, &inverse));
}
END_TEST

START_TEST(a_normal_stays_upright_on_a_stretched_and_mirrored_slope)
{
    const Affine m = {{-2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {5, 5, 5}};
    assert_xyz(affine_normal(&m, (Dvec3){1, 1, 0}), -1 / sqrt(5), 2 / sqrt(5), 0, 1e-12);
}
END_TEST

START_TEST(a_perspective_takes_its_planes_to_the_ends_of_clip_space)
{
    const Mat4 lens = mat4_perspective(PI / 2, 2, 1, 100), endless = mat4_perspective(PI / 2, 2, 1, INFINITY);
    const Dvec4 corner = mat4_apply(&lens, (Dvec3){2, 1, -1}), back = mat4_apply(&lens, (Dvec3){0, 0, -100});
    assert_xyz(corner, corner.w, corner.w, -corner.w, 1e-6);
    ck_assert_double_eq_tol(back.z / back.w, 1, 1e-6);
    const Dvec4 star = mat4_apply(&endless, (Dvec3){0, 0, -1e5});
    ck_assert(star.z < star.w);
}
END_TEST

void transform_tests(TCase *tests)
{
    tcase_add_test(tests, any_matrix_survives_being_taken_apart_even_a_flat_one);
    tcase_add_test(tests, a_shear_is_two_poses_without_one);
    tcase_add_test(tests, an_inverse_undoes_and_a_flat_pose_has_none);
    tcase_add_test(tests, a_normal_stays_upright_on_a_stretched_and_mirrored_slope);
    tcase_add_test(tests, a_perspective_takes_its_planes_to_the_ends_of_clip_space);
}
