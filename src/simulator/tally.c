#include "simulator/tally.h"

#include <math.h>
#include <string.h>

static void carry_into(gasi_sum *sum, size_t word, uint64_t amount) {
    for (; amount && word < GASI_SUM_WORDS; word++) {
        sum->words[word] += amount;
        amount = sum->words[word] < amount;
    }
}

/* What lies below the last bit is dropped from each value alone, so no order can change it. */
static void add_value(gasi_sum *sum, double value) {
    enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t one = (uint64_t)1 << MANTISSA_BITS;
    const uint64_t mantissa = (bits & (one - 1)) | one;
    const int place =
        (int)(bits >> MANTISSA_BITS & 0x7FF) - EXPONENT_BIAS - MANTISSA_BITS + GASI_FRACTION_BITS;
    if (place < 0) {
        if (place > -64) carry_into(sum, 0, mantissa >> -place);
        return;
    }
    const size_t word = (size_t)place / 64;
    const int shift = place % 64;
    carry_into(sum, word, mantissa << shift);
    if (shift) carry_into(sum, word + 1, mantissa >> (64 - shift));
}

double gasi_sum_value(const gasi_sum *sum) {
    double value = 0;
    for (int word = 0; word < GASI_SUM_WORDS; word++)
        value += ldexp((double)sum->words[word], 64 * word - GASI_FRACTION_BITS);
    return value;
}

/* A tie goes to the lower seed. */
static void widen(gasi_tally *tally, double value, uint64_t seed, bool first) {
    if (first || value < tally->least || (value == tally->least && seed < tally->least_seed)) {
        tally->least = value;
        tally->least_seed = seed;
    }
    if (first || value > tally->most || (value == tally->most && seed < tally->most_seed)) {
        tally->most = value;
        tally->most_seed = seed;
    }
}

void gasi_tally_add(gasi_tally *tally, double value, uint64_t seed) {
    widen(tally, value, seed, !tally->count++);
    add_value(&tally->sum, value);
    add_value(&tally->squares, value * value);
}

void gasi_tally_merge(gasi_tally *tally, const gasi_tally *other) {
    if (!other->count) return;
    widen(tally, other->least, other->least_seed, !tally->count);
    widen(tally, other->most, other->most_seed, false);
    tally->count += other->count;
    for (size_t word = 0; word < GASI_SUM_WORDS; word++) {
        carry_into(&tally->sum, word, other->sum.words[word]);
        carry_into(&tally->squares, word, other->squares.words[word]);
    }
}
