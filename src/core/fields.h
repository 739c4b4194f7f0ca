/* Field tables. One table for each kind of record drives hashing, saving, dumps, diffs, copying and
 * freeing, so a new field is one edit. A member that is in no table is an index or a cache.
 *
 * Saves go by a field's name, so a name must never change. A field that an older save lacks loads
 * as zero. */
#ifndef GASI_FIELDS_H
#define GASI_FIELDS_H

#include "core/compiler.h"

#include <gaskit/state.h>

#include <math.h>

/* These follow the public types. */
enum {
    GASI_FIELD_ID = 32, /* A uint32_t: a definition of `kind`, or 0. */
    GASI_FIELD_TAG_ID,  /* A uint16_t. */
    GASI_FIELD_SYMBOL,  /* A number that stands for a name within one definition. */
    GASI_FIELD_LOCAL,   /* A uint64_t that has no meaning when an actor is seen alone. */
    GASI_FIELD_CLOCK,
    GASI_FIELD_TIMER,
    GASI_FIELD_ROWS, /* A vec of `nested`. */
    GASI_FIELD_BOX   /* A reference to one `nested` or, if that is NULL, to a stored context. */
};

/* What a load must know of a field. */
enum {
    GASI_VITAL = 1,     /* If its name is gone, so is the row, box or record that holds it. */
    GASI_DERIVED = 2,   /* It can be worked out again, so losing it is no loss. A float that the
                           save lacks loads as NaN. */
    GASI_GAMES = 4,     /* It is of a gas_state_desc, so any value will do unless it has a range. */
    GASI_EACH_STEP = 8, /* A timer on GASI_STEP_CLOCK. */
    GASI_OPAQUE = 16,   /* It is all of a state that does not list its fields. */
    GASI_PROGRESS = 32, /* If the save lacks it, a lost field of its last name may have been it. */
    GASI_DICE = 64, /* Of a record: it decides luck, so a copy that is a new actor gets another. */
    GASI_SECRECY = 128, /* Who may know another field. Only a server works it out, and play never
                           reads it, so it is saved but neither hashed nor compared. */
    /* It is treated likewise. Every run has it, so hashing it would change the hash of every game;
     * and what it decides is hashed. */
    GASI_UNHASHED = GASI_SECRECY
};

struct gas_world;

typedef struct gasi_field {
    const char *name;
    const struct gasi_layout *nested;
    const struct gasi_symbols *symbols;
    /* Of a box that is often freed: gasi_free_box, compiled for its layout. May be NULL. */
    void (*free_box)(struct gas_world *world, uint32_t *ref);
    double least; /* Of a number, or of the count of rows. Both 0 is no range. */
    double most;
    uint32_t offset;
    uint32_t size;
    uint32_t count; /* For an array; 0 otherwise. */
    uint8_t type;
    uint8_t kind;
    uint8_t flags;
    uint8_t audience; /* A gas_audience. */
} gasi_field;

typedef struct gasi_layout {
    uint32_t size;
    uint32_t count;
    const gasi_field *fields;
} gasi_layout;

/* Each takes other members of gasi_field after its last argument. */
#define GASI_FIELD_OF(record, member, ...)                                                         \
    {                                                                                              \
        .name = #member, .offset = offsetof(record, member), .size = sizeof((record *)0)->member,  \
        .type = __VA_ARGS__                                                                        \
    }
#define GASI_PLAIN(record, member, ...) GASI_FIELD_OF(record, member, GAS_FIELD_##__VA_ARGS__)
#define GASI_SPECIAL(record, member, ...) GASI_FIELD_OF(record, member, GASI_FIELD_##__VA_ARGS__)
#define GASI_ID(record, member, ...)                                                               \
    GASI_FIELD_OF(record, member, GASI_FIELD_ID, .kind = GAS_KIND_##__VA_ARGS__)
#define GASI_ROWS(record, member, ...)                                                             \
    GASI_FIELD_OF(record, member, GASI_FIELD_ROWS, .nested = __VA_ARGS__)
#define GASI_BOX(record, member, ...)                                                              \
    GASI_FIELD_OF(record, member, GASI_FIELD_BOX, .nested = __VA_ARGS__)
#define GASI_SYMBOL(record, member, ...)                                                           \
    GASI_FIELD_OF(record, member, GASI_FIELD_SYMBOL, .symbols = __VA_ARGS__)
#define GASI_PRIVATE .audience = GAS_FOR_OWNER
/* A member that is a gas_audience. */
#define GASI_AUDIENCE(type, member)                                                                \
    GASI_PLAIN(type, member, UINT, GASI_WITHIN(0, GAS_FOR_SERVER), .flags = GASI_SECRECY,          \
               .audience = GAS_FOR_SERVER)
#define GASI_WITHIN(low, high) .least = (double)(low), .most = (double)(high)

/* It counts up from there without wrapping. */
#define GASI_COUNTER GASI_WITHIN(0, (uint64_t)1 << 62)

/* Defines the layout `name`. */
#define GASI_LAYOUT(name, record, ...)                                                             \
    const gasi_layout name = {sizeof(record), GASI_COUNT(((const gasi_field[]){__VA_ARGS__})),     \
                              (const gasi_field[]){__VA_ARGS__}}

/* Whether a number from outside may go in the field. The library's own times leave room for the sum
 * of any two, and its numbers are finite. */
static inline bool gasi_fits_range(double value, const gasi_field *field) {
    if (field->least != 0 || field->most != 0) return value >= field->least && value <= field->most;
    if (field->flags & (GASI_GAMES | GASI_DERIVED)) return true;
    if (field->type == GAS_FIELD_TIME)
        return value >= GAS_FOREVER && value < 3.5 * (double)GAS_TIME_MAX;
    return isfinite(value);
}

/* A member of 1, 2, 4 or 8 bytes, wherever it lies. */
typedef union gasi_bits {
    uint8_t one;
    uint16_t two;
    uint32_t four;
    uint64_t eight;
} gasi_bits;

/* Each copy has a size that the compiler knows, so none is a call. */
static inline uint64_t gasi_read_bits(const void *at, size_t size) {
    gasi_bits bits;
    if (size == 8) return ((gasi_bits *)memcpy(&bits, at, 8))->eight;
    if (size == 4) return ((gasi_bits *)memcpy(&bits, at, 4))->four;
    if (size == 2) return ((gasi_bits *)memcpy(&bits, at, 2))->two;
    return *(const uint8_t *)at;
}

static inline int64_t gasi_read_signed(const void *at, size_t size) {
    const uint64_t sign = (uint64_t)1 << (size * 8 - 1);
    return (int64_t)((gasi_read_bits(at, size) ^ sign) - sign);
}

static inline void gasi_write_bits(void *at, size_t size, uint64_t value) {
    if (size == 8)
        memcpy(at, &value, 8);
    else if (size == 4)
        memcpy(at, &(uint32_t){(uint32_t)value}, 4);
    else if (size == 2)
        memcpy(at, &(uint16_t){(uint16_t)value}, 2);
    else
        *(uint8_t *)at = (uint8_t)value;
}

#endif
