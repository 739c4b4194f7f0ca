/* Deep copies and hashes of descriptors, driven by a table of their members. Function pointers and
 * user pointers are left out of it. Add to a table at its end, so that hashes stay the same. */
#ifndef GASI_WORLD_SHAPE_H
#define GASI_WORLD_SHAPE_H

#include "core/arena.h"
#include "core/compiler.h"

#include <gaskit/state.h>

typedef enum gasi_part_type {
    GASI_PART_TEXT,
    GASI_PART_NUMBER,
    GASI_PART_STRUCT,
    GASI_PART_POINTER,
    GASI_PART_LIST,
    GASI_PART_STATE
} gasi_part_type;

typedef struct gasi_part {
    gasi_part_type type;
    size_t offset;
    const struct gasi_shape *shape;
    size_t size;        /* Of a number. */
    uint64_t also_zero; /* A value of it that is hashed as zero. */
} gasi_part;

typedef struct gasi_shape {
    size_t size;
    size_t count;
    const gasi_part *parts;
} gasi_shape;

#define GASI_TEXT(desc, member)                                                                    \
    { GASI_PART_TEXT, offsetof(desc, member), NULL, 0, 0 }
#define GASI_SCALAR_PART(desc, member) GASI_SCALAR_PART_WITH_ZERO(desc, member, 0)
/* For a choice that was zero when the fingerprints in old saves were taken. */
#define GASI_SCALAR_PART_WITH_ZERO(desc, member, value)                                            \
    { GASI_PART_NUMBER, offsetof(desc, member), NULL, sizeof((desc *)0)->member, value }
#define GASI_PART(desc, member, type, shape)                                                       \
    { GASI_PART_##type, offsetof(desc, member), shape, 0, 0 }
/* Defines the shape `name`. */
#define GASI_SHAPE(name, desc, ...)                                                                \
    const gasi_shape name = {sizeof(desc), GASI_COUNT(((const gasi_part[]){__VA_ARGS__})),         \
                             (const gasi_part[]){__VA_ARGS__}}

/* Lists in the copy have our stride, whatever the caller's was. */
gas_status gasi_copy_desc(gasi_arena *arena, const gasi_shape *shape, void *copy, gas_error *error);
/* Of a copy. They are the same on every platform, and a zeroed member adds nothing. */
uint64_t gasi_hash_desc(const gasi_shape *shape, const void *desc);

#endif
