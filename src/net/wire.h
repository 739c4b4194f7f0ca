/* Numbers as bytes, for packets. After a failure, calls do nothing and reads give zero, so a caller
 * need check only where it would loop or allocate. */
#ifndef GASI_NET_WIRE_H
#define GASI_NET_WIRE_H

#include "core/bytes.h"
#include "core/memory.h"

#include <gaskit/handles.h>

/* A frame at any usual rate is a whole number of these. */
#define GASI_BEAT (GAS_SECOND / 3600)

typedef struct gasi_out {
    gasi_array bytes;
    gasi_memory *memory;
    bool failed; /* For lack of memory, or of room if it has no `memory`. */
} gasi_out;

typedef struct gasi_in {
    const unsigned char *at;
    const unsigned char *end;
    bool bad;
} gasi_in;

bool gasi_out_grow(gasi_out *out, size_t more);

/* Where to write up to this many bytes, or NULL. */
static inline unsigned char *gasi_out_room(gasi_out *out, size_t size) {
    if (GASI_UNLIKELY(out->bytes.capacity - out->bytes.count <= size) && !gasi_out_grow(out, size))
        return NULL;
    return (unsigned char *)out->bytes.items + out->bytes.count;
}

static inline void gasi_out_number(gasi_out *out, uint64_t number) {
    unsigned char *at = gasi_out_room(out, GASI_LONGEST_NUMBER);
    if (at) out->bytes.count += (size_t)(gasi_write_leb128(at, number) - at);
}

void gasi_out_bytes(gasi_out *out, const void *bytes, size_t size);
void gasi_out_fixed(gasi_out *out, uint64_t bits, size_t size);
/* These three keep every bit, and are short for round values. */
void gasi_out_double(gasi_out *out, double number);
void gasi_out_float(gasi_out *out, float number);
void gasi_out_time(gasi_out *out, gas_time time);
void gasi_out_actor(gasi_out *out, gas_actor actor);
/* Puts the count of the bytes from `start` on before them. Leave one byte for it, at `start`. */
void gasi_out_close(gasi_out *out, size_t start);
/* Forgets the first bytes. */
void gasi_out_drop(gasi_out *out, size_t size);

static inline void gasi_out_clear(gasi_out *out) {
    out->bytes.count = 0;
    out->failed = false;
}

static inline void gasi_out_free(gasi_out *out) {
    gasi_array_free(out->memory, &out->bytes, 1);
}

static inline gasi_in gasi_in_of(const void *bytes, size_t size) {
    return (gasi_in){bytes, size ? (const unsigned char *)bytes + size : bytes, false};
}

static inline gasi_in gasi_in_from(const gasi_out *out) {
    return gasi_in_of(out->bytes.items, out->bytes.count);
}

static inline size_t gasi_in_left(const gasi_in *in) {
    return in->at == in->end ? 0 : (size_t)(in->end - in->at);
}

static inline void gasi_out_rest(gasi_out *out, gasi_in in) {
    gasi_out_bytes(out, in.at, gasi_in_left(&in));
}

/* Fails unless it holds, and says whether all is well. */
static inline bool gasi_in_require(gasi_in *in, bool holds) {
    if (!holds) *in = (gasi_in){in->end, in->end, true};
    return !in->bad;
}

uint64_t gasi_in_number(gasi_in *in);
uint64_t gasi_in_at_most(gasi_in *in, uint64_t most);
/* The next bytes, as a reader of their own. */
gasi_in gasi_in_bytes(gasi_in *in, uint64_t size);
/* The same, after their count. */
gasi_in gasi_in_counted(gasi_in *in);
uint64_t gasi_in_fixed(gasi_in *in, size_t size);
double gasi_in_double(gasi_in *in);
float gasi_in_float(gasi_in *in);
gas_time gasi_in_time(gasi_in *in, gas_time least, gas_time most);
gas_actor gasi_in_actor(gasi_in *in);

#endif
