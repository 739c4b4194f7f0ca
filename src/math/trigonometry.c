/* Taylor series on a small range, in doubles. A float's result is then one rounding away. */
#include "math/series.h"

#include <gaskit/scalars.h>

#include <float.h>

/* An angle as whole quarter turns and a rest of at most an eighth of a turn either way. */
typedef struct reduced {
    uint32_t quarters;
    double rest;
} reduced;

/* The 32 bits of 2/pi that start `place` bits after the point. `place` is at least -64. */
static uint64_t bits_of_two_over_pi(int place) {
    static const uint32_t BITS[] = {
        0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599,
        0x3C439041, 0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C,
        0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639,
        0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F,
        0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7,
        0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB};
    const unsigned at = (unsigned)(place + 64);
    const uint64_t pair = (uint64_t)BITS[at / 32] << 32 | BITS[at / 32 + 1];
    return pair >> (32 - at % 32) & 0xFFFFFFFFU;
}

/* Payne and Hanek's reduction: multiplies by only those bits of 2/pi that do not make whole turns.
 * The product has two bits before its point and 190 after. */
static reduced reduce_large(double angle) {
    int exponent;
    const uint64_t digits = (uint64_t)(frexp(angle, &exponent) * 0x1p53);
    uint32_t product[6] = {0};
    for (int half = 0; half < 2; half++) {
        const uint64_t factor = digits >> (32 * half) & 0xFFFFFFFFU;
        uint64_t carry = 0;
        for (int i = 5; i >= half; i--) {
            carry += factor * bits_of_two_over_pi(exponent - 55 + 32 * i) + product[i - half];
            product[i - half] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    const bool past_half = product[0] >> 29 & 1;
    double fraction = 0;
    for (int i = 5; i >= 0; i--) {
        const uint32_t word = past_half ? ~product[i] : product[i];
        fraction = fraction * 0x1p-32 + (i ? word : word & 0x3FFFFFFFU);
    }
    fraction *= 0x1p-30 * (GAS_PI / 2);
    return (reduced){(product[0] >> 30) + past_half, past_half ? -fraction : fraction};
}

static reduced reduce(double angle) {
    /* pi/2 in parts of 33 bits, so that each times a count below 2^20 is exact. */
    static const double PARTS[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34,
                                   0x1.3198a2e000000p-69, 0x1.b839a252049c1p-104};
    if (!isfinite(angle)) return (reduced){0, 0};
    if (fabs(angle) > 1e6) {
        const reduced large = reduce_large(fabs(angle));
        return angle > 0 ? large : (reduced){0 - large.quarters, -large.rest};
    }
    const int32_t quarters = gasi_nearest_whole(angle * (2 / GAS_PI));
    for (size_t i = 0; i < GASI_COUNT(PARTS); i++)
        angle -= quarters * PARTS[i];
    return (reduced){(uint32_t)quarters, angle};
}

static double sine_of(reduced angle) {
    static const double SINE[] = {
        -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
        -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
    static const double COSINE[] = {
        -1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
        -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
    const double square = angle.rest * angle.rest;
    const double value = angle.quarters & 1
                             ? 1 + square * GASI_SERIES(COSINE, square)
                             : angle.rest + angle.rest * square * GASI_SERIES(SINE, square);
    return angle.quarters & 2 ? -value : value;
}

static double cosine_of(reduced angle) {
    return sine_of((reduced){angle.quarters + 1, angle.rest});
}

double gas_sin(double angle) {
    return sine_of(reduce(angle));
}

double gas_cos(double angle) {
    return cosine_of(reduce(angle));
}

double gas_tan(double angle) {
    const reduced parts = reduce(angle);
    return sine_of(parts) / cosine_of(parts);
}

/* For a slope from 0 to 1: the angle of the eighth below it, and a series for the rest. */
static double arctangent(double slope) {
    static const double EIGHTHS[] = {0.0,
                                     0.12435499454676144,
                                     0.24497866312686414,
                                     0.35877067027057225,
                                     0.4636476090008061,
                                     0.5585993153435624,
                                     0.6435011087932844,
                                     0.7188299996216245,
                                     0.7853981633974483};
    static const double TERMS[] = {-1 / 3.0,  1 / 5.0,  -1 / 7.0,  1 / 9.0,
                                   -1 / 11.0, 1 / 13.0, -1 / 15.0, 1 / 17.0};
    const int eighth = (int)(slope * 8);
    const double below = eighth / 8.0;
    const double rest = (slope - below) / (1 + slope * below);
    return EIGHTHS[eighth] + (rest + rest * rest * rest * GASI_SERIES(TERMS, rest * rest));
}

double gas_atan2(double y, double x) {
    y = gasi_bounded(y, -DBL_MAX, DBL_MAX);
    x = gasi_bounded(x, -DBL_MAX, DBL_MAX);
    if (x == 0 && y == 0) return 0;
    double angle =
        fabs(y) <= fabs(x) ? arctangent(fabs(y / x)) : GAS_PI / 2 - arctangent(fabs(x / y));
    if (x < 0) angle = GAS_PI - angle;
    return signbit(y) ? -angle : angle;
}

double gas_asin(double sine) {
    sine = gasi_bounded(sine, -1, 1);
    return gas_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double gas_acos(double cosine) {
    cosine = gasi_bounded(cosine, -1, 1);
    return gas_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

float gas_sinf(float angle) {
    return (float)gas_sin(angle);
}

float gas_cosf(float angle) {
    return (float)gas_cos(angle);
}

float gas_tanf(float angle) {
    return (float)gas_tan(angle);
}

float gas_asinf(float sine) {
    return (float)gas_asin(sine);
}

float gas_acosf(float cosine) {
    return (float)gas_acos(cosine);
}

float gas_atan2f(float y, float x) {
    return (float)gas_atan2(y, x);
}
