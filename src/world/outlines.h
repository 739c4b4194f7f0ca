/* An outline is what a save remembers of a definition: just enough for a load under other content
 * to tell what the patch has changed from what play has. It is no part of the state.
 *
 * It is a list of facts, one to a line: a key, two numbers in hexadecimal, and a name. Saves hold
 * them, so a key never changes its meaning. Saves of 1.0.0 have none. */
#ifndef GASI_WORLD_OUTLINES_H
#define GASI_WORLD_OUTLINES_H

#include "world/loading.h"

typedef struct gasi_fact {
    gasi_slice key;
    uint64_t first;
    uint64_t second;
    gasi_slice name; /* As it was then, so follow redirects. */
} gasi_fact;

struct gasi_outline {
    bool same; /* The definition has this outline now, so the facts are left out. */
    const gasi_fact *facts;
    size_t count;
    void *memo; /* What the definition's module has worked out from it, for the next record. */
};

/* ---- Writing ---- */

/* For a module's `outline`. `name` may be NULL. */
void gasi_write_fact(gasi_writer *writer, const char *key, uint64_t first, uint64_t second,
                     const char *name);
/* The outline of a definition as it is now; empty if it needs none. Its text is NULL when out of
 * memory. */
gasi_slice gasi_make_outline(gasi_arena *arena, const gas_defs *defs, const gasi_def *def);

/* ---- Reading ---- */

/* Keeps what the save says of a definition. False if that is not an outline. */
bool gasi_take_outline(gasi_loading *loading, const gasi_def *def, gasi_slice text);
/* NULL if the save does not say, or if redirects have joined definitions that differ. */
gasi_outline *gasi_saved_outline(const gasi_loading *loading, const gasi_def *def);
/* The first fact with this key after `after`, which is NULL at the start. NULL if there is none. */
const gasi_fact *gasi_next_fact(const gasi_outline *outline, const char *key,
                                const gasi_fact *after);
/* The first with this key, or else zeroes. */
gasi_fact gasi_fact_of(const gasi_outline *outline, const char *key);

/* Things that happen in order, each by a number that like ones share. 0 is one that may be repeated
 * or skipped. */
typedef struct gasi_deeds {
    const uint64_t *items;
    size_t count;
} gasi_deeds;

/* A place is how many have been passed. There is none if `first` is past `last`. */
typedef struct gasi_places {
    size_t first;
    size_t last;
} gasi_places;

/* Where to go on from among today's deeds, for something that was at `place` among the old ones.
 * From start to end it then does each as often as the old list has it, or the new, or between. */
gasi_places gasi_fair_places(gasi_loading *loading, gasi_deeds old, size_t place, gasi_deeds now);

/* For a save with no outlines. Its fingerprint still proves a guess at what the definition's
 * descriptor was, if the patch has changed nothing else. */
bool gasi_was_described_as(const gasi_loading *loading, const gasi_def *def, const void *desc);

#endif
