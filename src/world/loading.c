#include "world/loading.h"

#include "world/timers.h"

#include <inttypes.h>

/* Past this many, a hostile save could fill memory with reports. */
enum { MOST_LOSSES = 10000 };

static bool add_loss(gasi_loading *loading, const char *text, const char *cure) {
    gasi_loss *loss = gasi_arena_take(&loading->arena, sizeof *loss);
    const char *kept = loss ? gasi_arena_text(&loading->arena, text, strlen(text)) : NULL;
    if (!kept ||
        !gasi_name_map_add(&loading->losses_by_text, &loading->arena, gasi_slice_of(kept), loss))
        return false;
    *loss = (gasi_loss){kept, cure, 1};
    gasi_loss **listed = gasi_array_push(loading->arena.memory, &loading->losses, sizeof(void *));
    if (listed) *listed = loss;
    return listed;
}

void gasi_note_loss(gasi_loading *loading, const char *cure, const char *format, ...) {
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *said = loading->losses.count < MOST_LOSSES
                           ? text
                           : "more than 10,000 things have no place in this content";
    gasi_loss *known = gasi_name_map_find(&loading->losses_by_text, gasi_slice_of(said));
    if (known)
        known->count++;
    else if (!add_loss(loading, said, cure))
        loading->out_of_memory = true;
    loading->changed = true;
}

void *gasi_take_for_load(gasi_loading *loading, size_t count, size_t item_size) {
    void *items = gasi_arena_zeroed(&loading->arena, count, item_size);
    if (!items) loading->out_of_memory = true;
    return items;
}

typedef struct succession {
    char key[sizeof "ffffffffffffffff ffffffffffffffff"];
    uint64_t heir;
    bool joined;
    uint32_t unclaimed_parts;
} succession;

static gasi_slice write_key(succession *entry, gas_active_effect effect) {
    gasi_print(entry->key, sizeof entry->key, "%" PRIx64 " %" PRIx64, effect.actor.id,
               effect.serial);
    return gasi_slice_of(entry->key);
}

static void add_succession(gasi_loading *loading, gas_active_effect effect, succession heirs) {
    succession *entry = gasi_take_for_load(loading, 1, sizeof *entry);
    if (!entry) return;
    *entry = heirs;
    if (!gasi_name_map_add(&loading->heirs, &loading->arena, write_key(entry, effect), entry))
        loading->out_of_memory = true;
}

void gasi_name_heir(gasi_loading *loading, gas_active_effect effect, uint64_t heir) {
    add_succession(loading, effect, (succession){.heir = heir, .joined = true});
}

void gasi_name_parts(gasi_loading *loading, gas_active_effect effect, uint64_t first,
                     uint32_t count) {
    add_succession(loading, effect, (succession){.heir = first, .unclaimed_parts = count});
}

uint64_t gasi_claim_heir(gasi_loading *loading, gas_active_effect effect) {
    succession sought;
    succession *found = gasi_name_map_find(&loading->heirs, write_key(&sought, effect));
    if (found && found->joined) return found->heir;
    if (!found || !found->unclaimed_parts) return effect.serial;
    found->unclaimed_parts--;
    return found->heir++;
}

gasi_record *gasi_start_record(gas_world *world, gasi_actor *actor, unsigned list,
                               const gasi_layout *layout, gasi_entry entry) {
    gasi_vec *entries = gasi_open_list(world, actor, list);
    const gasi_ref ref = entries && gasi_vec_reserve(&world->heap, entries, 1, sizeof entry)
                             ? gasi_heap_take(&world->heap, layout->size)
                             : 0;
    if (!ref) return NULL;
    gasi_record *record = memset(gasi_at(&world->heap, ref), 0, layout->size);
    *record = (gasi_record){entry.serial, {0}, ref, actor->self, entry.def, 0};
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        if (field->type == GASI_FIELD_TIMER)
            gasi_timer_init((void *)((char *)record + field->offset), list, record,
                            field->flags & GASI_EACH_STEP ? GASI_STEP_CLOCK : 0);
    }
    return record;
}

static void free_orphan(gas_world *world, const gasi_orphan *orphan) {
    gasi_free_fields(world, orphan->layout, gasi_at(&world->heap, orphan->record));
    gasi_heap_give(&world->heap, orphan->record, orphan->layout->size);
}

void gasi_add_orphan(gasi_loading *loading, gasi_orphan orphan) {
    gasi_orphan *added = gasi_array_push(loading->arena.memory, &loading->orphans, sizeof orphan);
    loading->changed = true;
    if (added) {
        *added = orphan;
        return;
    }

    loading->out_of_memory = true;
    free_orphan(loading->world, &orphan);
}

void gasi_drop_record(gasi_loading *loading, gasi_actor *actor, unsigned list, gasi_record *record,
                      const char *why) {
    gas_world *world = loading->world;
    const gas_kind kind = world->defs->lists[list]->kind;
    if (why)
        gasi_note_loss(loading, NULL, "%s '%s' %s", gas_kind_name(kind),
                       gasi_name_at(world->defs, kind, record->def), why);
    gasi_unlist_record(world, actor, list, record);
    gasi_add_orphan(loading, (gasi_orphan){actor, &gasi_layout_of(world, list, record->def)->all,
                                           record->self, list});
}

void gasi_free_orphans(gasi_loading *loading) {
    for (size_t i = 0; i < loading->orphans.count; i++)
        free_orphan(loading->world, (gasi_orphan *)loading->orphans.items + i);
    loading->orphans.count = 0;
}

void gasi_end_loading(gasi_loading *loading) {
    gasi_memory *memory = loading->arena.memory;
    gasi_name_map_free(&loading->heirs, memory);
    gasi_name_map_free(&loading->losses_by_text, memory);
    gasi_array_free(memory, &loading->losses, sizeof(void *));
    gasi_array_free(memory, &loading->orphans, sizeof(gasi_orphan));
    gasi_arena_free(&loading->arena);
}

static uint64_t id_at(const char *rows, size_t index, size_t size, size_t id_size) {
    return gasi_read_bits(rows + index * size, id_size);
}

static void swap_rows(char *rows, size_t first, size_t second, size_t size) {
    for (size_t i = 0; i < size; i++) {
        const char byte = rows[first * size + i];
        rows[first * size + i] = rows[second * size + i];
        rows[second * size + i] = byte;
    }
}

/* A heap sort, because qsort may order equal rows differently on each platform. */
void gasi_sort_rows(const gas_world *world, gasi_actor *actor, unsigned list, size_t id_size) {
    const size_t size = world->defs->lists[list]->row->size;
    char *rows = gasi_rows(world, actor, list);
    size_t end = gasi_count(world, actor, list);
    size_t sorted = 1;
    while (sorted < end &&
           id_at(rows, sorted - 1, size, id_size) <= id_at(rows, sorted, size, id_size))
        sorted++;
    for (size_t start = end / 2; sorted < gasi_count(world, actor, list) && end > 1;) {
        if (start)
            start--;
        else
            swap_rows(rows, 0, --end, size);
        for (size_t at = start, child; (child = 2 * at + 1) < end; at = child) {
            child += child + 1 < end &&
                     id_at(rows, child + 1, size, id_size) > id_at(rows, child, size, id_size);
            if (id_at(rows, at, size, id_size) >= id_at(rows, child, size, id_size)) break;
            swap_rows(rows, at, child, size);
        }
    }
}
