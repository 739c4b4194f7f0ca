/* Field tables. One table for each kind of record drives hashing, dumps, diffs, copying and
 * freeing, so a new field is one edit. A member that is in no table is an index or a cache. */
#ifndef GASI_FIELDS_H
#define GASI_FIELDS_H

#include "core/compiler.h"

#include <gaskit/state.h>

/* These follow the public types. */
enum {
    GASI_FIELD_ID = GAS_FIELD_INSTANCE + 1, /* A uint32_t: a definition of `kind`, or 0. */
    GASI_FIELD_TAG_ID,                      /* A uint16_t. */
    GASI_FIELD_LOCAL, /* A uint64_t that has no meaning when an actor is seen alone. */
    GASI_FIELD_CLOCK,
    GASI_FIELD_TIMER,
    GASI_FIELD_ROWS, /* A vec of `nested`. */
    GASI_FIELD_BOX   /* A reference to one `nested` or, if that is NULL, to a stored context. */
};

typedef struct gasi_field {
    const char *name;
    const struct gasi_layout *nested;
    uint32_t offset;
    uint32_t size;
    uint32_t count; /* For an array; 0 otherwise. */
    uint8_t type;
    uint8_t kind;
} gasi_field;

typedef struct gasi_layout {
    uint32_t size;
    uint32_t count;
    const gasi_field *fields;
} gasi_layout;

#define GASI_FIELD_OF(record, member, ...)                                                         \
    {                                                                                              \
        .name = #member, .offset = offsetof(record, member), .size = sizeof((record *)0)->member,  \
        .type = __VA_ARGS__                                                                        \
    }
#define GASI_PLAIN(record, member, type) GASI_FIELD_OF(record, member, GAS_FIELD_##type)
#define GASI_SPECIAL(record, member, type) GASI_FIELD_OF(record, member, GASI_FIELD_##type)
#define GASI_ID(record, member, of)                                                                \
    GASI_FIELD_OF(record, member, GASI_FIELD_ID, .kind = GAS_KIND_##of)
#define GASI_ROWS(record, member, of) GASI_FIELD_OF(record, member, GASI_FIELD_ROWS, .nested = (of))
#define GASI_BOX(record, member, of) GASI_FIELD_OF(record, member, GASI_FIELD_BOX, .nested = (of))

/* Defines the layout `name`. */
#define GASI_LAYOUT(name, record, ...)                                                             \
    const gasi_layout name = {sizeof(record), GASI_COUNT(((const gasi_field[]){__VA_ARGS__})),     \
                              (const gasi_field[]){__VA_ARGS__}}

#endif
