/* Descriptors that extend others.
 *
 * A table that has the rows of GASI_EXTENDING_ROWS can be extended, and its other rows need say
 * nothing about it. Its keys are merged one by one. So are those of a struct that is no choice of
 * one of several things, and the entries of a list that files write as a map. Any other key is one
 * value, which is kept or replaced whole. A path names any of those, as "cooldown.tags". */
#ifndef GASI_SCHEMA_INHERIT_H
#define GASI_SCHEMA_INHERIT_H

#include "core/names.h"
#include "schema/keys.h"

static inline bool gasi_is_extensible(const gasi_keys *keys) {
    return keys->count > 1 && strcmp(keys->rows[1].name, "extends") == 0;
}

/* Where a descriptor keeps these three members. They are all NULL if its table lacks them. */
typedef struct gasi_extending {
    const char **extends;
    const char **drops;
    const char **gives;
} gasi_extending;

gasi_extending gasi_extending_of(const gasi_keys *keys, const void *desc);

static inline bool gasi_merges_by_key(const gasi_key *key) {
    return key->type == GASI_KEY_STRUCT && !gasi_selector_of(key->keys);
}

static inline bool gasi_merges_by_entry(const gasi_key *key) {
    const gasi_key *map_key = key->type == GASI_KEY_LIST ? gasi_map_key_of(key->keys) : NULL;
    return map_key && gasi_key_is_string(map_key);
}

/* Takes the first step off a path, as "cost" off "cost.Mana" or "cost[0]". */
gasi_slice gasi_take_step(gasi_slice *path);
/* The row with that name; of two, one that merges by entry. NULL if there is none. */
const gasi_key *gasi_row_for_step(const gasi_keys *keys, gasi_slice step, size_t *offset);
/* Of a copied descriptor's list that merges by entry. NULL past its end. */
const char *gasi_name_of_entry(const gasi_key *key, const void *member, size_t index);

/* Gives `desc` all of `base` that it neither gives nor drops. Both are copies, and `desc` then
 * shares memory with `base`. False when out of memory. */
bool gasi_inherit(gasi_arena *arena, const gasi_keys *keys, void *desc, const void *base);
/* Whether a descriptor could drop this from `base`. If not, `hint` may suggest what was meant. */
bool gasi_can_drop(const gasi_keys *keys, const void *base, gasi_slice path, gasi_hint *hint);

#endif
