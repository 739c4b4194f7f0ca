#include "save/get_numbers.h"

#include <float.h>
#include <math.h>

/* A whole number is held as a sign and a size, so that both kinds of 64 bits fit. */
typedef struct number {
    double value;
    uint64_t bits; /* Of a float, as they were saved. */
    uint64_t size;
    bool negative;
    bool whole;
} number;

static bool is_plain(gasi_code code) {
    return code == GASI_CODE_BOOL || code == GASI_CODE_INT || code == GASI_CODE_UINT ||
           code == GASI_CODE_FLOAT || code == GASI_CODE_DOUBLE;
}

/* A time is in units of its own, so only a signed number can have been one. */
bool gasi_numbers_convert(gasi_code saved, gasi_code now) {
    if (saved == GASI_CODE_TIME || now == GASI_CODE_TIME)
        return (saved == GASI_CODE_TIME || saved == GASI_CODE_INT) &&
               (now == GASI_CODE_TIME || now == GASI_CODE_INT);
    return is_plain(saved) && is_plain(now);
}

static number get_float(gasi_decoder *decoder, size_t size) {
    const unsigned char *bytes = gasi_get_bytes(decoder, size);
    union {
        float narrow;
        double wide;
    } value = {0};
    number read = {.bits = bytes ? gasi_get_fixed(bytes, size) : 0};
    gasi_write_bits(&value, size, read.bits);
    read.value = size == sizeof(float) ? value.narrow : value.wide;
    read.negative = read.value < 0;
    read.whole = fabs(read.value) < 0x1p64 && read.value == floor(read.value);
    read.size = read.whole ? (uint64_t)fabs(read.value) : 0;
    return read;
}

double gasi_get_double(gasi_decoder *decoder) {
    return get_float(decoder, sizeof(double)).value;
}

static number get_number(gasi_decoder *decoder, gasi_code code) {
    if (code == GASI_CODE_FLOAT || code == GASI_CODE_DOUBLE)
        return get_float(decoder, code == GASI_CODE_FLOAT ? sizeof(float) : sizeof(double));
    if (code == GASI_CODE_INT || code == GASI_CODE_TIME) {
        const int64_t value = gasi_get_signed(decoder);
        return (number){(double)value, 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value,
                        value < 0, true};
    }
    const uint64_t value = gasi_get_at_most(decoder, code == GASI_CODE_BOOL ? 1 : UINT64_MAX);
    return (number){(double)value, 0, value, false, true};
}

static bool fits_type(number read, const gasi_field *field) {
    const gasi_code code = gasi_code_of(field);
    if (code == GASI_CODE_DOUBLE) return true;
    if (code == GASI_CODE_FLOAT) return !isfinite(read.value) || fabs(read.value) <= FLT_MAX;
    const uint64_t most = code == GASI_CODE_BOOL ? 1 : UINT64_MAX >> (64 - 8 * field->size);
    if (code == GASI_CODE_BOOL || code == GASI_CODE_UINT)
        return read.whole && !read.negative && read.size <= most;
    return read.whole && read.size <= most / 2 + read.negative;
}

static void store(number read, gasi_code code, const gasi_field *field, char *at) {
    if (field->type != GAS_FIELD_FLOAT)
        gasi_write_bits(at, field->size, read.negative ? 0 - read.size : read.size);
    else if (code == gasi_code_of(field))
        gasi_write_bits(at, field->size, read.bits);
    else if (field->size == sizeof(float))
        memcpy(at, &(float){(float)read.value}, sizeof(float));
    else
        memcpy(at, &read.value, sizeof(double));
}

bool gasi_get_numeric(gasi_decoder *decoder, gasi_code code, const gasi_field *field, char *at) {
    const number read = get_number(decoder, code);
    if (!field) return read.value != 0;
    if (fits_type(read, field) && gasi_fits_range(read.value, field))
        store(read, code, field, at);
    else if (field->flags & GASI_GAMES)
        gasi_lose(decoder, field->flags, "field '%s' cannot hold its saved value", field->name);
    else
        gasi_damaged(decoder, "a field is out of range");
    return true;
}
