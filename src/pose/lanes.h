/* `wide` is GASI_LANES floats, and `column` is four. Only operations that IEEE 754 defines exactly
 * are here, so that every width gives the same bits. */
#ifndef GASI_POSE_LANES_H
#define GASI_POSE_LANES_H

#include "core/compiler.h"

#include <math.h>

#if GASI_LANES == 1

typedef float wide;

#define wide_load(from) (*(from))
#define wide_store(to, value) (*(to) = (value))
#define wide_of(value) (value)
#define wide_add(a, b) ((a) + (b))
#define wide_sub(a, b) ((a) - (b))
#define wide_mul(a, b) ((a) * (b))
#define wide_div(a, b) ((a) / (b))
#define wide_sqrt(a) sqrtf(a)
#define wide_abs(a) fabsf(a)
#define wide_flip(value, sign) (signbit(sign) ? -(value) : (value))
#define wide_if_less(a, b, then, otherwise) ((a) < (b) ? (then) : (otherwise))
#define wide_min(a, b) wide_if_less(a, b, a, b)
#define wide_max(a, b) wide_if_less(a, b, b, a)
#define wide_bits_at_most(a, b) ((a) <= (b))

typedef struct column {
    float rows[4];
} column;

GASI_ALWAYS_INLINE column column_load(const float *from) {
    return (column){{from[0], from[1], from[2], from[3]}};
}

GASI_ALWAYS_INLINE void column_store(float *to, column value) {
    memcpy(to, &value, sizeof value);
}

GASI_ALWAYS_INLINE column column_add(column a, column b) {
    for (size_t i = 0; i < 4; i++)
        a.rows[i] += b.rows[i];
    return a;
}

GASI_ALWAYS_INLINE column column_scale(column a, float by) {
    for (size_t i = 0; i < 4; i++)
        a.rows[i] *= by;
    return a;
}

#else

#if GASI_LANES == 8
#include <simde/x86/avx2.h>
typedef simde__m256 wide;
#define WIDE(operation) simde_mm256_##operation##_ps
#define wide_if_less(a, b, then, otherwise)                                                        \
    WIDE(blendv)(otherwise, then, WIDE(cmp)(a, b, SIMDE_CMP_LT_OQ))
#define wide_bits_at_most(a, b) WIDE(movemask)(WIDE(cmp)(a, b, SIMDE_CMP_LE_OQ))
#else
#include <simde/x86/sse2.h>
typedef simde__m128 wide;
#define WIDE(operation) simde_mm_##operation##_ps
#define wide_bits_at_most(a, b) WIDE(movemask)(WIDE(cmple)(a, b))

GASI_ALWAYS_INLINE wide wide_if_less(wide a, wide b, wide then, wide otherwise) {
    const wide less = WIDE(cmplt)(a, b);
    return WIDE(or)(WIDE(and)(less, then), WIDE(andnot)(less, otherwise));
}
#endif

#define wide_load WIDE(loadu)
#define wide_store WIDE(storeu)
#define wide_of WIDE(set1)
#define wide_add WIDE(add)
#define wide_sub WIDE(sub)
#define wide_mul WIDE(mul)
#define wide_div WIDE(div)
#define wide_sqrt WIDE(sqrt)
/* Widths may differ on NaN and on the sign of 0, so these are only for what is then compared. */
#define wide_min WIDE(min)
#define wide_max WIDE(max)
#define wide_abs(a) WIDE(andnot)(wide_of(-0.0F), a)
#define wide_flip(value, sign) WIDE (xor)(value, WIDE(and)(sign, wide_of(-0.0F)))

typedef simde__m128 column;

#define column_load simde_mm_loadu_ps
#define column_store simde_mm_storeu_ps
#define column_add simde_mm_add_ps
#define column_scale(a, by) simde_mm_mul_ps(a, simde_mm_set1_ps(by))

#endif

/* a + b * c, rounded twice. */
GASI_ALWAYS_INLINE wide wide_add_product(wide a, wide b, wide c) {
    return wide_add(a, wide_mul(b, c));
}

GASI_ALWAYS_INLINE wide wide_lerp(wide from, wide to, wide amount) {
    return wide_add_product(from, wide_sub(to, from), amount);
}

#endif
