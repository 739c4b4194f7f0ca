/* What the freeze makes of a field table, so that hashing a struct is one loop over its words. */
#ifndef GASI_WORLD_HASH_PLANS_H
#define GASI_WORLD_HASH_PLANS_H

#include "world/link.h"

/* Eight bytes are read, and those past the value are masked out. */
typedef struct gasi_hashed_word {
    uint64_t mask;
    uint32_t offset;
    uint32_t size;
} gasi_hashed_word;

typedef struct gasi_hashed_pair {
    gasi_hashed_word first;
    gasi_hashed_word second; /* Its mask is 0 if there is none. */
} gasi_hashed_pair;

/* A field that is not just words: a timer, a clock, rows, a box or a long array. */
typedef struct gasi_hashed_part {
    const gasi_field *field;
    const struct gasi_hash_plan *nested;
    uint32_t offset;
    uint8_t type;
} gasi_hashed_part;

typedef struct gasi_hash_plan {
    /* Those from `local_pairs` on mean nothing outside their world: handles, ages and seeds. */
    const gasi_hashed_pair *pairs, *local_pairs, *pairs_end;
    /* Those from `handles` on are for an actor that is seen alone, and stand for those pairs. */
    const gasi_hashed_part *parts, *handles, *parts_end;
    size_t size; /* Of the struct. */
} gasi_hash_plan;

/* Gives a plan to each record's layout, each list of rows, and the actor. */
void gasi_link_hash_plans(gasi_linker *linker);

#endif
