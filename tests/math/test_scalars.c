#include "close.h"

#include <float.h>

static const struct {
    float (*single)(float);
    double (*twice)(double);
    long double (*truth)(long double);
    float low, high;
} FUNCTIONS[] = {
    {gas_sinf, gas_sin, sinl, -FLT_MAX, FLT_MAX}, {gas_cosf, gas_cos, cosl, -FLT_MAX, FLT_MAX},
    {gas_tanf, gas_tan, tanl, -FLT_MAX, FLT_MAX}, {gas_asinf, gas_asin, asinl, -1, 1},
    {gas_acosf, gas_acos, acosl, -1, 1},          {gas_expf, gas_exp, expl, -700, 88},
    {gas_logf, gas_log, logl, 0x1p-149F, FLT_MAX}};

static double float_ulps(float value, long double truth) {
    const float size = fabsf((float)truth);
    return (double)(fabsl(value - truth) / (nextafterf(size, INFINITY) - size));
}

static double double_ulps(double value, long double truth) {
    const double size = fabs((double)truth);
    return (double)(fabsl(value - truth) / (nextafter(size, INFINITY) - size));
}

/* MinGW's sinl, cosl and tanl are the processor's, which are no truth near a multiple of pi. */
#if defined(__MINGW32__)
enum { FIRST_WITH_A_TRUTH = 3 };
#else
enum { FIRST_WITH_A_TRUTH = 0 };
#endif

TEST(float_functions_are_within_one_ulp_at_every_magnitude) {
    for (size_t i = FIRST_WITH_A_TRUTH; i < COUNT(FUNCTIONS); i++) {
        for (uint64_t wide = 0; wide <= UINT32_MAX; wide += 40009) {
            const uint32_t bits = (uint32_t)wide;
            float x;
            memcpy(&x, &bits, sizeof x);
            if (x >= FUNCTIONS[i].low && x <= FUNCTIONS[i].high)
                assert_within(float_ulps(FUNCTIONS[i].single(x), FUNCTIONS[i].truth(x)), 0, 1);
        }
    }
}

TEST(double_functions_are_within_four_ulps) {
    uint64_t seed = 1;
    for (size_t i = FIRST_WITH_A_TRUTH; i < COUNT(FUNCTIONS); i++) {
        for (int round = 0; round < 100000; round++) {
            const double digits = between(&seed, -1, 1) / 1.0000001;
            const double x = ldexp(digits, (int)pick(&seed, round % 8 ? 12 : 1024) - 2);
            if (FUNCTIONS[i].high == FLT_MAX ? x > 0
                                             : x >= FUNCTIONS[i].low && x <= FUNCTIONS[i].high)
                assert_within(double_ulps(FUNCTIONS[i].twice(x), FUNCTIONS[i].truth(x)), 0, 4);
        }
    }
}

TEST(atan2_is_accurate_in_every_quadrant) {
    uint64_t seed = 2;
    for (int round = 0; round < 100000; round++) {
        const gas_vec3 v = any_vector(&seed, -3, 3);
        assert_within(float_ulps(gas_atan2f(v.y, v.x), atan2l(v.y, v.x)), 0, 1);
        assert_within(double_ulps(gas_atan2(v.y, v.x), atan2l(v.y, v.x)), 0, 4);
    }
    assert_true(gas_atan2(0, 0) == 0 && gas_atan2(0, -1) == GAS_PI);
}

TEST(every_result_is_finite) {
    const float ODD[] = {NAN, INFINITY, -INFINITY, 0, -1, 2, FLT_MAX, -FLT_MAX};
    for (size_t at = 0; at < COUNT(ODD); at++) {
        for (size_t i = 0; i < COUNT(FUNCTIONS); i++)
            assert_true(isfinite(FUNCTIONS[i].single(ODD[at])) &&
                        isfinite(FUNCTIONS[i].twice(ODD[at])));
        for (size_t i = 0; i < COUNT(ODD); i++)
            assert_true(isfinite(gas_atan2f(ODD[at], ODD[i])));
    }
    assert_true(gas_acosf(1.5F) == 0 && gas_exp(-1e9) == 0 && gas_exp(0) == 1 && gas_log(1) == 0);
}

TEST(every_build_gives_the_same_bits) {
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT(FUNCTIONS); i++) {
        for (int step = -2000; step < 2000; step++) {
            const double value = FUNCTIONS[i].twice(step * step * (step / 777777.0));
            hash = hash_bytes(hash, &value, sizeof value);
        }
    }
    assert_int_equal(hash, 0x59A3797B486577F7U);
}
