/* What a module sees of a load. Nothing in a save is trusted: its content may have changed since,
 * or its bytes. A load goes in this order:
 *
 * 1. Each actor is read, and its modules `mend` it: they drop or correct whatever the rest of the
 *    library could not bear. The actor is in no index yet, and may not be in the world.
 * 2. The modules `index` every actor, and then granted tags are counted again.
 * 3. If the content has changed, they `divide` the records that now stand for several, and then
 *    `refresh` every actor, by the ordinary means.
 * 4. Once every actor has settled, they `conclude`: only now do they start or end anything that a
 *    patch has made due. The reactions wait until all of that is done.
 *
 * For a sound save of the same content, none of this changes the state. */
#ifndef GASI_WORLD_LOADING_H
#define GASI_WORLD_LOADING_H

#include "world/records.h"

typedef struct gasi_outline gasi_outline;

struct gasi_loading {
    gas_world *world;
    bool changed;         /* The content or the C code has, or something has been left out. */
    bool other_content;   /* Than the save was made with... */
    uint64_t fingerprint; /* ...which had this. */
    gasi_outline **outlines[GAS_KIND_COUNT]; /* By id. */
    gasi_name_map heirs;
    gasi_arena arena; /* Lasts as long as the load. */
    gasi_array orphans;
    gasi_array losses;
    gasi_name_map losses_by_text;
    bool out_of_memory;
};

/* A record that was left out. Its memory lasts as long as the load. */
typedef struct gasi_orphan {
    gasi_actor *actor;
    const gasi_layout *layout;
    gasi_ref record;
    unsigned list;
} gasi_orphan;

typedef struct gasi_loss {
    const char *text;
    const char *cure; /* NULL if a redirect may be one. */
    size_t count;
} gasi_loss;

/* Where a symbol lies. `record` is NULL outside one, and `data` is the row, box or record. */
typedef struct gasi_place {
    const gas_world *world;
    const gasi_actor *actor;
    const gasi_record *record;
    const void *data;
} gasi_place;

/* Turns a number into the name that a save holds, and back. Both may read the fields before it, and
 * the lists before its own. The empty name is a name like any other. */
typedef struct gasi_symbols {
    const char *what;
    gasi_slice (*name)(const gasi_place *place, uint32_t value);
    bool (*find)(const gasi_place *place, gasi_slice name, uint32_t *value);
    const gasi_def *(*scope)(
        const gasi_place *place); /* Whose names they are. NULL is the record's. */
} gasi_symbols;

/* Something in the save has no place in this content. That fails the load, unless the caller has
 * asked for it to be dropped. `cure` is as in gasi_loss. */
void gasi_note_loss(gasi_loading *loading, const char *cure, const char *format, ...)
    GASI_PRINTF(3, 4);
/* Zeroed memory that lasts as long as the load. NULL, having noted it, when there is none. */
void *gasi_take_for_load(gasi_loading *loading, size_t count, size_t item_size);
/* An effect has joined another of its actor's, which stands for it from now on. */
void gasi_name_heir(gasi_loading *loading, gas_active_effect effect, uint64_t heir);
/* An effect has been split, and `count` of its loans have gone to the serials from `first` on. */
void gasi_name_parts(gasi_loading *loading, gas_active_effect effect, uint64_t first,
                     uint32_t count);
/* The serial that now holds one loan of the effect. Ask once for each loan. */
uint64_t gasi_claim_heir(gasi_loading *loading, gas_active_effect effect);
/* Zeroed but for its header and its timers, and in no list, though that has room for it. The
 * layout need have no fields but the timers. NULL when out of memory. */
gasi_record *gasi_start_record(gas_world *world, gasi_actor *actor, unsigned list,
                               const gasi_layout *layout, gasi_entry entry);
/* For a record that is in no list. The modules' `orphaned` hear of it later. */
void gasi_add_orphan(gasi_loading *loading, gasi_orphan orphan);
/* For `mend`: takes a record out of its list. `why` follows its name, and is NULL if the cause has
 * been noted. */
void gasi_drop_record(gasi_loading *loading, gasi_actor *actor, unsigned list, gasi_record *record,
                      const char *why);
/* For `mend`: sorts rows by the id that they start with, which has this size. */
void gasi_sort_rows(const gas_world *world, gasi_actor *actor, unsigned list, size_t id_size);
void gasi_free_orphans(gasi_loading *loading);
void gasi_end_loading(gasi_loading *loading);

#endif
