/* Records: the things that an actor owns and that handles name. */
#ifndef GASI_WORLD_RECORDS_H
#define GASI_WORLD_RECORDS_H

#include "world/calls.h"

struct gasi_record {
    uint64_t serial; /* Never reused by its actor, so it is also the handle's generation. */
    union {
        uint64_t seed;             /* The chain that its next timer begins. */
        const gasi_layout *owning; /* Once it has ended: what there is to free. */
    };
    gasi_ref self; /* 0 once it has ended. */
    gasi_ref actor;
    uint32_t def;
    gasi_ref next_dead; /* Once it has ended: in the graveyard. */
};

/* An item of a list of records. A gap, which only a crowded list has and never as its last item,
 * keeps its serial and has no record. */
typedef struct gasi_entry {
    uint64_t serial;
    gasi_ref record;
    uint32_t def;
} gasi_entry;

enum { GASI_FAR_BYTES = (GASI_LIST_COUNT - GASI_NEAR_LISTS) * sizeof(gasi_vec) };

/* For a list that is near, or that has had something in it. */
static inline gasi_vec *gasi_used_list(const gas_world *world, const gasi_actor *actor,
                                       unsigned list) {
    if (list < GASI_NEAR_LISTS) return (gasi_vec *)&actor->lists[list];
    return (gasi_vec *)gasi_at(&world->heap, actor->far) + (list - GASI_NEAR_LISTS);
}

static inline const gasi_vec *gasi_list(const gas_world *world, const gasi_actor *actor,
                                        unsigned list) {
    static const gasi_vec EMPTY;
    return list < GASI_NEAR_LISTS || actor->far ? gasi_used_list(world, actor, list) : &EMPTY;
}

/* Those from this one on are empty. */
static inline unsigned gasi_lists_of(const gasi_actor *actor) {
    return actor->far ? (unsigned)GASI_LIST_COUNT : (unsigned)GASI_NEAR_LISTS;
}

bool gasi_make_far_lists(gas_world *world, gasi_actor *actor);

/* To add to. NULL when out of memory, which it leaves to the caller to report. */
static inline gasi_vec *gasi_open_list(gas_world *world, gasi_actor *actor, unsigned list) {
    gasi_mark_actor(world, actor);
    return list < GASI_NEAR_LISTS || actor->far || gasi_make_far_lists(world, actor)
               ? gasi_used_list(world, actor, list)
               : NULL;
}

static inline void *gasi_rows(const gas_world *world, const gasi_actor *actor, unsigned list) {
    return gasi_vec_items(&world->heap, gasi_list(world, actor, list));
}

static inline size_t gasi_count(const gas_world *world, const gasi_actor *actor, unsigned list) {
    return gasi_list(world, actor, list)->count;
}

/* For one more row. False, having reported it, when out of memory. */
GASI_ALWAYS_INLINE bool gasi_make_room(gas_world *world, gasi_vec *vec, size_t size) {
    if (gasi_vec_reserve(&world->heap, vec, 1, size)) return true;
    gasi_no_memory(world);
    return false;
}

/* Returns the new row, not initialised, or NULL having reported it. `vec` is NULL if opening it
 * failed. */
GASI_ALWAYS_INLINE void *gasi_insert(gas_world *world, gasi_vec *vec, size_t index, size_t size) {
    void *row = vec ? gasi_vec_insert(&world->heap, vec, index, size) : NULL;
    if (!row) gasi_no_memory(world);
    return row;
}

static inline bool gasi_is_live(const gasi_record *record) {
    return record->self;
}

static inline gasi_actor *gasi_owner_of(const gas_world *world, const gasi_record *record) {
    return gasi_at(&world->heap, record->actor);
}

static inline const gasi_record_layout *gasi_layout_of(const gas_world *world, unsigned list,
                                                       uint32_t def) {
    const gasi_list_kind *kind = world->defs->lists[list];
    return &((const gasi_def *)gasi_def_at(world->defs, kind->kind, def))->layouts[kind->layout];
}

/* NULL if the definition has no state. */
static inline void *gasi_state_of(const gasi_record_layout *layout, const gasi_record *record) {
    return layout->state_size ? (char *)record + layout->state_offset : NULL;
}

/* For a record that has been zeroed. */
static inline void gasi_start_record_state(const gasi_record_layout *layout, void *record) {
    if (layout->initial)
        memcpy((char *)record + layout->state_offset, layout->initial, layout->state_size);
}

/* The place of the first entry whose serial is not below `serial`. */
static inline size_t gasi_entry_place(const gasi_entry *entries, size_t count, uint64_t serial) {
    size_t low = 0;
    if (count && entries[count - 1].serial <= serial)
        return count - (entries[count - 1].serial == serial);
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (entries[middle].serial < serial)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static inline void *gasi_find(const gas_world *world, const gasi_actor *actor, unsigned list,
                              uint64_t serial) {
    const gasi_entry *entries = gasi_rows(world, actor, list);
    const size_t count = gasi_count(world, actor, list);
    const size_t place = gasi_entry_place(entries, count, serial);
    if (place == count || entries[place].serial != serial || !entries[place].record) return NULL;
    return gasi_at(&world->heap, entries[place].record);
}

/* The oldest of a definition, or NULL. */
static inline void *gasi_find_of(const gas_world *world, const gasi_actor *actor, unsigned list,
                                 uint32_t def) {
    const gasi_entry *entries = gasi_rows(world, actor, list);
    for (size_t i = 0; i < gasi_count(world, actor, list); i++)
        if (entries[i].def == def) return gasi_at(&world->heap, entries[i].record);
    return NULL;
}

/* Walks a list, oldest first, while it changes. It skips records made after the walk began. */
typedef struct gasi_cursor {
    const gasi_actor *actor;
    unsigned list;
    size_t place;
    uint64_t serial;
    uint64_t newest;
} gasi_cursor;

static inline gasi_cursor gasi_cursor_on(const gasi_actor *actor, unsigned list) {
    return (gasi_cursor){.actor = actor, .list = list, .newest = actor->serial};
}

static inline void *gasi_next(const gas_world *world, gasi_cursor *cursor) {
    const gasi_entry *entries = gasi_rows(world, cursor->actor, cursor->list);
    const size_t count = gasi_count(world, cursor->actor, cursor->list);
    size_t place = cursor->place;
    if (place && (place > count || entries[place - 1].serial != cursor->serial))
        place = gasi_entry_place(entries, count, cursor->serial + 1);
    if (place == count) return NULL;
    while (GASI_UNLIKELY(!entries[place].record))
        place++;
    if (entries[place].serial > cursor->newest || world->failed) return NULL;
    cursor->place = place + 1;
    cursor->serial = entries[place].serial;
    return gasi_at(&world->heap, entries[place].record);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type. */
#define GASI_EACH(type, record, world, owner, list)                                                \
    for (gasi_cursor cursor_##record = gasi_cursor_on(owner, list); cursor_##record.actor;         \
         cursor_##record.actor = NULL)                                                             \
        for (type * record; ((record) = gasi_next(world, &cursor_##record));)
/* NOLINTEND(bugprone-macro-parentheses) */

size_t gasi_count_records(const gas_world *world, const gasi_actor *actor, unsigned list);
/* For listing through handles. NULL after the last. */
void *gasi_record_after(const gas_world *world, const gasi_actor *actor, unsigned list,
                        uint64_t serial);
/* An effect's state, for the game to change. An error if its definition has none. */
void *gasi_use_state(gas_world *world, const gasi_def *def, const gasi_record_layout *layout,
                     gasi_record *record);
/* NULL, with no error, if there is none. A zero actor is the world's own. */
void *gasi_record_of(const gas_world *world, unsigned list, gas_actor actor, uint64_t serial);
/* The same, with an error that calls it `what`. */
void *gasi_use_record(gas_world *world, unsigned list, gas_actor actor, uint64_t serial,
                      const char *what);

/* gasi_begin, for a call that will change a record, which is NULL if finding it failed. Gives the
 * record's actor, or NULL. */
gasi_actor *gasi_begin_on(gas_world *world, gasi_record *record);
/* gasi_prepare, for a call that will add this record. */
static inline bool gasi_prepare_record(gas_world *world, const gasi_actor *actor, unsigned list,
                                       const gasi_record_layout *layout) {
    const size_t bytes = layout->all.size + sizeof(gasi_entry) * 2 * gasi_count(world, actor, list);
    /* A large block is rounded up by a quarter at most. */
    return bytes < GASI_SPARE_UNITS * GASI_UNIT / 2 || gasi_prepare(world, bytes + bytes / 4);
}
/* Zeroed but for the header and the initial state. NULL when out of memory. */
void *gasi_record_create(gas_world *world, gasi_actor *actor, unsigned list, const gasi_def *def,
                         const gasi_record_layout *layout);
void gasi_reset_record_state(const gasi_record_layout *layout, void *record);

/* The same, inline. Of what comes before the state, it zeroes only the first `size` bytes. */
GASI_ALWAYS_INLINE void *gasi_record_create_inline(gas_world *world, gasi_actor *actor,
                                                   unsigned list, const gasi_def *def,
                                                   const gasi_record_layout *layout, size_t size) {
    gasi_touch(world, actor);
    gasi_vec *entries =
        list < GASI_NEAR_LISTS ? &actor->lists[list] : gasi_open_list(world, actor, list);
    const gasi_ref ref = entries && gasi_vec_reserve(&world->heap, entries, 1, sizeof(gasi_entry))
                             ? gasi_heap_take(&world->heap, layout->all.size)
                             : 0;
    if (!ref) {
        gasi_no_memory(world);
        return NULL;
    }
    gasi_record *record = gasi_at(&world->heap, ref);
    const gasi_entry entry = {++actor->serial, ref, def->id};
    ((gasi_entry *)gasi_vec_items(&world->heap, entries))[entries->count++] = entry;
    if (layout->state_size) gasi_reset_record_state(layout, record);
    *record = (gasi_record){.serial = entry.serial,
                            .seed = gasi_hash_add(world->chain.key, world->chain.records++),
                            .self = ref,
                            .actor = actor->self,
                            .def = entry.def};
    gasi_zero(record + 1, size - sizeof *record);
    return record;
}

void gasi_unlist_record(gas_world *world, gasi_actor *actor, unsigned list,
                        const gasi_record *record);

/* Its timers must be stopped. Its memory stays readable until the queue has drained. */
GASI_ALWAYS_INLINE void gasi_record_end_as(gas_world *world, gasi_actor *actor, unsigned list,
                                           const gasi_record_layout *layout, gasi_record *record) {
    const gasi_entry *entries = gasi_rows(world, actor, list);
    const size_t last = gasi_count(world, actor, list) - 1;
    if (entries[last].record == record->self && (!last || entries[last - 1].record))
        gasi_used_list(world, actor, list)->count--;
    else
        gasi_unlist_record(world, actor, list, record);
    record->owning = &layout->owning;
    record->next_dead = world->dead_records;
    world->dead_records = record->self;
    world->has_dead = true;
    record->self = 0;
    gasi_touch(world, actor);
}

/* The same, where its layout is not at hand. */
GASI_ALWAYS_INLINE void gasi_record_end(gas_world *world, gasi_actor *actor, unsigned list,
                                        gasi_record *record) {
    gasi_record_end_as(world, actor, list, gasi_layout_of(world, list, record->def), record);
}

/* Frees the rows and boxes that `data` owns. */
void gasi_free_fields(gas_world *world, const gasi_layout *layout, void *data);

GASI_ALWAYS_INLINE void gasi_free_record(gas_world *world, const gasi_layout *owning,
                                         gasi_record *record, gasi_ref ref) {
    gasi_ref owned = 0; /* A box is a reference, and rows start with one. */
    if (owning->count == 1) memcpy(&owned, (char *)record + owning->fields->offset, sizeof owned);
    for (size_t i = owning->count; owning->count > 1 && i && !owned;)
        memcpy(&owned, (char *)record + owning->fields[--i].offset, sizeof owned);
    if (GASI_UNLIKELY(owned)) {
        const gasi_field *only = owning->count == 1 ? owning->fields : NULL;
        if (only && only->free_box)
            only->free_box(world, (void *)((char *)record + only->offset));
        else
            gasi_free_fields(world, owning, record);
    }
    gasi_heap_give(&world->heap, ref, owning->size);
}

/* Frees one of an actor's lists, with all that is in it. */
void gasi_free_list(gas_world *world, gasi_actor *actor, unsigned list);
/* Replaces the rows. They own nothing, and `items` is not among them. */
void gasi_store_rows(gas_world *world, gasi_vec *rows, const void *items, size_t count,
                     size_t size);
/* Zeroed. 0 when out of memory, which it has reported. */
GASI_ALWAYS_INLINE gasi_ref gasi_make_box(gas_world *world, size_t bytes) {
    const gasi_ref box = gasi_heap_take(&world->heap, bytes);
    if (box)
        gasi_zero(gasi_at(&world->heap, box), bytes);
    else
        gasi_no_memory(world);
    return box;
}

/* gasi_store_rows of one, in rows that have no memory yet. */
GASI_ALWAYS_INLINE void gasi_store_first_row(gas_world *world, gasi_vec *rows, const void *item,
                                             size_t size) {
    const gasi_ref block = gasi_heap_take(&world->heap, size);
    if (!block) {
        gasi_no_memory(world);
        return;
    }
    *rows = (gasi_vec){block, 1, (uint32_t)(gasi_units(size) * GASI_UNIT / size)};
    memcpy(gasi_at(&world->heap, block), item, size);
}

static inline size_t gasi_row_size(const gasi_list_kind *kind) {
    return kind->type == GASI_LIST_RECORDS ? sizeof(gasi_entry) : kind->row->size;
}

static inline const gasi_layout *gasi_nested(const gas_world *world, const gasi_field *field) {
    return field->nested ? field->nested : &world->defs->context_layout.all;
}

/* ---- Rows of tags ---- */

extern const gasi_layout GASI_ONE_TAG; /* A row that is one gas_tag. */

/* Replaces the rows with the container's tags. It may be NULL. */
void gasi_store_tags(gas_world *world, gasi_vec *rows, const gas_tag_container *tags);
/* A container to read, in scratch memory; NULL if there are no tags. */
const gas_tag_container *gasi_view_tags(gas_world *world, const gasi_vec *rows);

/* The same of any tags, up to GAS_MAX_TAGS of them, in memory of this size. */
static inline size_t gasi_tag_view_bytes(size_t count) {
    return sizeof(gas_tag_container) + 2 * sizeof(uint16_t) * count;
}
const gas_tag_container *gasi_make_tag_view(const gas_world *world, void *memory,
                                            const gas_tag *items, size_t count);

#endif
