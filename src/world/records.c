#include "world/records.h"

#include "world/boxes.h"

size_t gasi_count_records(const gas_world *world, const gasi_actor *actor, unsigned list) {
    const gasi_entry *entries = gasi_rows(world, actor, list);
    size_t count = 0;
    for (size_t i = 0; i < gasi_count(world, actor, list); i++)
        count += entries[i].record != 0;
    return count;
}

void *gasi_record_after(const gas_world *world, const gasi_actor *actor, unsigned list,
                        uint64_t serial) {
    const gasi_entry *entries = gasi_rows(world, actor, list);
    size_t place = gasi_entry_place(entries, gasi_count(world, actor, list), serial + 1);
    if (place == gasi_count(world, actor, list) || serial == UINT64_MAX) return NULL;
    while (!entries[place].record)
        place++;
    return gasi_at(&world->heap, entries[place].record);
}

void *gasi_use_state(gas_world *world, const gasi_def *def, const gasi_record_layout *layout,
                     gasi_record *record) {
    if (!layout->state_size)
        gasi_fail(world, GAS_ERROR_INVALID, "%s '%s' has no state; describe one in its `state`",
                  gas_kind_name(def->kind), def->name);
    gasi_actor *owner = gasi_owner_of(world, record);
    gasi_touch(world, owner);
    world->changes.marks[gasi_slot_of(owner->handle)] |= GASI_LENDS_EFFECTS;
    world->changes.shadows.of_effects = true;
    return gasi_state_of(layout, record);
}

GASI_ALWAYS_INLINE void *record_of(const gas_world *world, unsigned list, gas_actor actor,
                                   uint64_t serial) {
    if (!world || world->failed) return NULL;
    const gasi_actor *owner = actor.id ? gasi_actor_of(world, actor) : gasi_actor_in(world, 0);
    return owner ? gasi_find(world, owner, list, serial) : NULL;
}

void *gasi_record_of(const gas_world *world, unsigned list, gas_actor actor, uint64_t serial) {
    return record_of(world, list, actor, serial);
}

GASI_COLD static void *refuse_record(gas_world *world, gas_actor actor, uint64_t serial,
                                     const char *what) {
    if (!gasi_use_world(world)) return NULL;
    if (!serial)
        gasi_fail(world, GAS_ERROR_ZERO_HANDLE, "the %s handle is zero", what);
    else if (actor.id && !gasi_actor_of(world, actor))
        gasi_fail(world, GAS_ERROR_STALE_HANDLE, "the %s's actor has been destroyed", what);
    else
        gasi_fail(world, GAS_ERROR_STALE_HANDLE, "the %s no longer exists", what);
    return NULL;
}

void *gasi_use_record(gas_world *world, unsigned list, gas_actor actor, uint64_t serial,
                      const char *what) {
    void *record = record_of(world, list, actor, serial);
    return record ? record : refuse_record(world, actor, serial, what);
}

gasi_actor *gasi_begin_on(gas_world *world, gasi_record *record) {
    gasi_actor *owner = record ? gasi_owner_of(world, record) : NULL;
    if (!owner || !gasi_begin(world, owner)) return NULL;
    gasi_touch(world, owner);
    return owner;
}

void gasi_reset_record_state(const gasi_record_layout *layout, void *record) {
    memset((char *)record + layout->state_offset, 0, layout->all.size - layout->state_offset);
    gasi_start_record_state(layout, record);
}

void *gasi_record_create(gas_world *world, gasi_actor *actor, unsigned list, const gasi_def *def,
                         const gasi_record_layout *layout) {
    gasi_record *record =
        gasi_record_create_inline(world, actor, list, def, layout, sizeof *record);
    const size_t end = layout->state_size ? layout->state_offset : layout->all.size;
    if (record) memset(record + 1, 0, end - sizeof *record);
    return record;
}

static void close_gaps(gasi_entry *entries, gasi_vec *list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (entries[i].record) entries[kept++] = entries[i];
    list->count = kept;
}

/* A long list closes its gaps after about an eighth of it has gone, so each removal pays for moving
 * eight entries. A hash of the serial picks the moment, which saves every list a count of gaps. */
static bool is_time_to_close_gaps(const gasi_vec *list, uint64_t serial) {
    enum { SHORT = 64, MOVES_EACH = 8 };
    return list->count <= SHORT || gasi_mix(serial) % list->count < MOVES_EACH;
}

void gasi_unlist_record(gas_world *world, gasi_actor *actor, unsigned list,
                        const gasi_record *record) {
    gasi_vec *vec = gasi_used_list(world, actor, list);
    gasi_entry *entries = gasi_vec_items(&world->heap, vec);
    const size_t place = gasi_entry_place(entries, vec->count, record->serial);
    if (!world->defs->lists[list]->crowded) {
        gasi_vec_remove(&world->heap, vec, place, sizeof *entries);
        return;
    }
    entries[place] = (gasi_entry){.serial = record->serial};
    while (vec->count && !entries[vec->count - 1].record)
        vec->count--;
    if (is_time_to_close_gaps(vec, record->serial)) close_gaps(entries, vec);
}

bool gasi_make_far_lists(gas_world *world, gasi_actor *actor) {
    actor->far = gasi_heap_take(&world->heap, GASI_FAR_BYTES);
    if (actor->far) memset(gasi_at(&world->heap, actor->far), 0, GASI_FAR_BYTES);
    return actor->far;
}

GASI_ALWAYS_INLINE void free_field(gas_world *world, const gasi_field *field, gasi_ref *ref) {
    if (field->free_box)
        field->free_box(world, ref);
    else if (field->type == GASI_FIELD_ROWS)
        gasi_free_rows(world, field->nested, (gasi_vec *)ref);
    else if (field->nested)
        gasi_free_box(world, field->nested, ref);
    else
        gasi_free_context(world, ref);
}

void gasi_free_fields(gas_world *world, const gasi_layout *layout, void *data) {
    const gasi_field *field = layout->fields;
    for (size_t left = layout->count; left; left--, field++) {
        if (field->type < GASI_FIELD_ROWS) continue;
        gasi_ref *ref = (void *)((char *)data + field->offset);
        if (*ref) free_field(world, field, ref);
    }
}

void gasi_free_list(gas_world *world, gasi_actor *actor, unsigned list) {
    if (!gasi_list(world, actor, list)->items) return;
    const gasi_list_kind *kind = world->defs->lists[list];
    if (kind->type != GASI_LIST_RECORDS) {
        gasi_free_rows(world, kind->row, gasi_used_list(world, actor, list));
        return;
    }
    const gasi_entry *entries = gasi_rows(world, actor, list);
    for (size_t i = 0; i < gasi_count(world, actor, list); i++) {
        const gasi_ref ref = entries[i].record;
        if (!ref) continue;
        gasi_record *record = gasi_at(&world->heap, ref);
        gasi_free_record(world, &gasi_layout_of(world, list, record->def)->owning, record, ref);
    }
    gasi_vec_free(&world->heap, gasi_used_list(world, actor, list), sizeof *entries);
}

void gasi_store_rows(gas_world *world, gasi_vec *rows, const void *items, size_t count,
                     size_t size) {
    rows->count = 0;
    if (!gasi_vec_reserve(&world->heap, rows, count, size)) {
        gasi_no_memory(world);
        return;
    }
    rows->count = (uint32_t)count;
    if (count) memcpy(gasi_vec_items(&world->heap, rows), items, count * size);
}

/* ---- Rows of tags ---- */

typedef struct tag_row {
    gas_tag tag;
} tag_row;

GASI_LAYOUT(GASI_ONE_TAG, tag_row, GASI_PLAIN(tag_row, tag, TAG, .flags = GASI_VITAL));

void gasi_store_tags(gas_world *world, gasi_vec *rows, const gas_tag_container *tags) {
    rows->count = 0;
    for (size_t i = 0; tags && i < tags->count; i++) {
        gas_tag *row = gasi_insert(world, rows, i, sizeof *row);
        if (!row) return;
        *row = gas_tags_at(tags, i);
    }
}

const gas_tag_container *gasi_make_tag_view(const gas_world *world, void *memory,
                                            const gas_tag *items, size_t count) {
    gas_tag_container *tags = memory;
    *tags = (gas_tag_container){.capacity = (uint16_t)count, .spill = (uint16_t *)(tags + 1)};
    for (size_t i = 0; i < count; i++)
        gas_tags_add(world->defs->tags, tags, items[i]);
    return tags;
}

const gas_tag_container *gasi_view_tags(gas_world *world, const gasi_vec *rows) {
    void *memory = rows->count ? gasi_scratch(world, gasi_tag_view_bytes(rows->count)) : NULL;
    return memory
               ? gasi_make_tag_view(world, memory, gasi_vec_items(&world->heap, rows), rows->count)
               : NULL;
}
