#include "domain_layer/structure/math/morton.h"
#include "tests/support/engine_fixture.h"

START_TEST(bit_n_moves_to_three_n)
{
    ck_assert_uint_eq(morton_spread(UINT64_C(1) << _i), UINT64_C(1) << 3 * _i);
}
END_TEST

void morton_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bit_n_moves_to_three_n, 0, 21);
}
