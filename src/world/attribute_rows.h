/* The rows of GASI_ATTRIBUTES. They belong to the effects module, and are here so that a formula
 * can read one with no call. */
#ifndef GASI_WORLD_ATTRIBUTE_ROWS_H
#define GASI_WORLD_ATTRIBUTE_ROWS_H

#include "world/records.h"

/* Sorted by attribute. */
typedef struct gasi_attribute_row {
    uint32_t attribute;
    bool modified; /* The index may have modifiers for it. */
    bool pending;  /* One of its bounds has moved. */
    /* On a client: a modifier or a bound is a secret, so the server's value stands. */
    bool unpredictable : 1;
    bool quiet : 1;   /* It is being added, so it has no old value to announce. */
    bool emptied : 1; /* A hit has emptied it, and its `on_empty` is still to be applied. */
    bool as_defined;  /* Play has never changed its base, so a patch does. */
    double base;
    double current;
} gasi_attribute_row;

/* A set's ids run on from one another, so this finds those of the actor's first set. Otherwise it
 * gives NULL. */
GASI_ALWAYS_INLINE gasi_attribute_row *gasi_guess_attribute(const gas_world *world,
                                                            const gasi_actor *actor, uint32_t id) {
    gasi_attribute_row *rows = gasi_rows(world, actor, GASI_ATTRIBUTES);
    const size_t count = gasi_count(world, actor, GASI_ATTRIBUTES);
    if (!count) return NULL;
    const size_t place = id - rows[0].attribute;
    if (GASI_UNLIKELY(place >= count || rows[place].attribute != id)) return NULL;
    GASI_ASSUME(rows + place);
    return &rows[place];
}

#endif
