#include "net/wire.h"

#include "save/format.h"

#include <math.h>

/* The low bits of the number that starts a float or a time. */
enum { WHOLE, FOLLOWS_SHORT, FOLLOWS_LONG = 3 };

bool gasi_out_grow(gasi_out *out, size_t more) {
    if (!out->memory ||
        !gasi_array_reserve(out->memory, &out->bytes, out->bytes.count + more + 64, 1))
        out->failed = true;
    return !out->failed;
}

void gasi_out_bytes(gasi_out *out, const void *bytes, size_t size) {
    unsigned char *at = size ? gasi_out_room(out, size) : NULL;
    if (!at) return;
    memcpy(at, bytes, size);
    out->bytes.count += size;
}

void gasi_out_fixed(gasi_out *out, uint64_t bits, size_t size) {
    unsigned char *at = gasi_out_room(out, size);
    if (!at) return;
    gasi_put_fixed(at, size, bits);
    out->bytes.count += size;
}

static bool put_if_whole(gasi_out *out, double number) {
    const bool whole = fabs(number) < 0x1p26 && (double)(int32_t)number == number &&
                       (number != 0 || !signbit(number));
    if (whole) gasi_out_number(out, gasi_zigzag((int32_t)number) << 1 | WHOLE);
    return whole;
}

void gasi_out_float(gasi_out *out, float number) {
    if (put_if_whole(out, number)) return;
    gasi_out_number(out, FOLLOWS_SHORT);
    gasi_out_fixed(out, gasi_read_bits(&number, sizeof number), sizeof number);
}

void gasi_out_double(gasi_out *out, double number) {
    if (fabs(number) < 0x1p127 && (double)(float)number == number) {
        gasi_out_float(out, (float)number);
        return;
    }
    gasi_out_number(out, FOLLOWS_LONG);
    gasi_out_fixed(out, gasi_read_bits(&number, sizeof number), sizeof number);
}

void gasi_out_time(gasi_out *out, gas_time time) {
    if (time % GASI_BEAT == 0) {
        gasi_out_number(out, gasi_zigzag(time / GASI_BEAT) << 1 | WHOLE);
        return;
    }
    gasi_out_number(out, FOLLOWS_SHORT);
    gasi_out_number(out, gasi_zigzag(time));
}

void gasi_out_actor(gasi_out *out, gas_actor actor) {
    gasi_out_number(out, (uint32_t)actor.id);
    if ((uint32_t)actor.id) gasi_out_number(out, actor.id >> 32);
}

void gasi_out_close(gasi_out *out, size_t start) {
    if (!gasi_out_room(out, GASI_LONGEST_NUMBER) || out->failed) return;
    unsigned char count[GASI_LONGEST_NUMBER];
    unsigned char *at = (unsigned char *)out->bytes.items + start;
    const size_t size = out->bytes.count - start - 1;
    const size_t length = (size_t)(gasi_write_leb128(count, size) - count);
    if (length > 1) memmove(at + length, at + 1, size);
    for (size_t i = 0; i < length; i++)
        at[i] = count[i];
    out->bytes.count += length - 1;
}

void gasi_out_drop(gasi_out *out, size_t size) {
    out->bytes.count -= size;
    if (size && out->bytes.count)
        memmove(out->bytes.items, (char *)out->bytes.items + size, out->bytes.count);
}

uint64_t gasi_in_number(gasi_in *in) {
    uint64_t number = 0;
    for (unsigned shift = 0; in->at != in->end; shift += 7) {
        const unsigned char byte = *in->at++;
        if (shift == 63 && byte > 1) break;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    gasi_in_require(in, false);
    return 0;
}

uint64_t gasi_in_at_most(gasi_in *in, uint64_t most) {
    const uint64_t number = gasi_in_number(in);
    return gasi_in_require(in, number <= most) ? number : 0;
}

gasi_in gasi_in_bytes(gasi_in *in, uint64_t size) {
    if (!gasi_in_require(in, size <= gasi_in_left(in))) return *in;
    const gasi_in part = gasi_in_of(in->at, (size_t)size);
    in->at = part.end;
    return part;
}

gasi_in gasi_in_counted(gasi_in *in) {
    return gasi_in_bytes(in, gasi_in_number(in));
}

uint64_t gasi_in_fixed(gasi_in *in, size_t size) {
    const gasi_in part = gasi_in_bytes(in, size);
    return part.bad ? 0 : gasi_get_fixed(part.at, size);
}

static float get_float(gasi_in *in, uint64_t start) {
    float number = 0;
    if (!(start & 1) && gasi_in_require(in, start < (uint64_t)1 << 29))
        number = (float)gasi_unzigzag(start >> 1);
    else if (gasi_in_require(in, start == FOLLOWS_SHORT))
        gasi_write_bits(&number, sizeof number, gasi_in_fixed(in, sizeof number));
    return number;
}

float gasi_in_float(gasi_in *in) {
    return get_float(in, gasi_in_number(in));
}

double gasi_in_double(gasi_in *in) {
    const uint64_t start = gasi_in_number(in);
    if (start != FOLLOWS_LONG) return get_float(in, start);
    double number;
    gasi_write_bits(&number, sizeof number, gasi_in_fixed(in, sizeof number));
    return number;
}

gas_time gasi_in_time(gasi_in *in, gas_time least, gas_time most) {
    const uint64_t start = gasi_in_number(in);
    gas_time time = 0;
    if (start == FOLLOWS_SHORT)
        time = gasi_unzigzag(gasi_in_number(in));
    else if (gasi_in_require(in, !(start & 1) && start >> 2 < INT64_MAX / GASI_BEAT))
        time = gasi_unzigzag(start >> 1) * GASI_BEAT;
    return gasi_in_require(in, time >= least && time <= most) ? time : 0;
}

gas_actor gasi_in_actor(gasi_in *in) {
    const uint64_t slot = gasi_in_at_most(in, UINT32_MAX);
    return (gas_actor){slot ? gasi_in_at_most(in, UINT32_MAX) << 32 | slot : 0};
}
