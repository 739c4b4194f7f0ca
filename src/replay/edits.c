#include "replay/edits.h"

#include "effects/state.h"
#include "replay/commands.h"
#include "world/shadows.h"

/* How many commands may come between the handing of a store and a write that they depend on. */
enum { LOOKS = 16 };

typedef struct state_name {
    gas_actor actor;
    uint64_t serial;
    unsigned list;
} state_name;

typedef struct watch {
    struct watch *next;
    state_name name;
    const gasi_record_layout *layout;
    unsigned looks; /* That are still to come. It is in `with_host` until they run out. */
    bool with_reaction;
    char shadow[];
} watch;

static const gas_world *world_of(const gasi_watches *watches) {
    return watches->world;
}

static void run_out_of_memory(gasi_watches *watches) {
    if (!watches->encoder->status) watches->encoder->status = GAS_ERROR_NO_MEMORY;
}

/* NULL once it has ended. */
static gasi_record *record_of(const gas_world *world, state_name name) {
    return gasi_record_of(world, name.list, name.actor, name.serial);
}

static watch **chain_of(const gasi_watches *watches, size_t slot) {
    return (watch **)watches->by_slot.items + slot;
}

/* Where the reference to it is, or the NULL at the end of its chain. */
static watch **link_to(const gasi_watches *watches, state_name name) {
    watch **link = chain_of(watches, gasi_slot_of(name.actor));
    while (*link && ((*link)->name.serial != name.serial || (*link)->name.list != name.list ||
                     (*link)->name.actor.id != name.actor.id))
        link = &(*link)->next;
    return link;
}

static void unwatch(gasi_watches *watches, watch **link) {
    watch *ended = *link;
    *link = ended->next;
    gasi_release(&watches->memory, ended, sizeof *ended + ended->layout->state_size);
}

static void unwatch_chain(gasi_watches *watches, size_t slot) {
    while (slot < watches->by_slot.count && *chain_of(watches, slot))
        unwatch(watches, chain_of(watches, slot));
}

static void take_shadow(watch *watched, const gasi_record *record) {
    memcpy(watched->shadow, gasi_state_of(watched->layout, record), watched->layout->state_size);
}

static bool make_chain(gasi_watches *watches, gas_actor actor) {
    while (watches->by_slot.count <= gasi_slot_of(actor)) {
        watch **chain = gasi_array_push(&watches->memory, &watches->by_slot, sizeof(watch *));
        if (!chain) return false;
        *chain = NULL;
    }
    const watch *first = *chain_of(watches, gasi_slot_of(actor));
    if (first && first->name.actor.id != actor.id) unwatch_chain(watches, gasi_slot_of(actor));
    return true;
}

/* NULL when out of memory. */
static watch *find_or_add(gasi_watches *watches, unsigned list, const gasi_record *record) {
    const gas_world *world = world_of(watches);
    const state_name name = {gasi_owner_of(world, record)->handle, record->serial, list};
    if (!make_chain(watches, name.actor)) return NULL;
    watch **link = link_to(watches, name);
    if (*link) return *link;
    const gasi_record_layout *layout = gasi_layout_of(world, list, record->def);
    watch *added = gasi_allocate(&watches->memory, sizeof *added + layout->state_size);
    if (!added) return NULL;
    *added = (watch){.name = name, .layout = layout};
    take_shadow(added, record);
    *link = added;
    return added;
}

static void add_name(gasi_watches *watches, gasi_array *names, state_name name) {
    state_name *added = gasi_array_push(&watches->memory, names, sizeof name);
    if (added)
        *added = name;
    else
        run_out_of_memory(watches);
}

void gasi_watch_state(gasi_watches *watches, unsigned list, const gasi_record *record) {
    const bool to_reaction = world_of(watches)->depth;
    if (to_reaction && list != GASI_STORES) return;
    watch *watched = find_or_add(watches, list, record);
    if (!watched) {
        run_out_of_memory(watches);
    } else if (to_reaction) {
        if (!watched->with_reaction) add_name(watches, &watches->with_reaction, watched->name);
        watched->with_reaction = true;
    } else {
        if (!watched->looks) add_name(watches, &watches->with_host, watched->name);
        watched->looks = LOOKS;
    }
}

void gasi_accept_reactions(gasi_watches *watches) {
    const state_name *names = watches->with_reaction.items;
    for (size_t i = 0; i < watches->with_reaction.count; i++) {
        watch *watched = *link_to(watches, names[i]);
        const gasi_record *record = record_of(world_of(watches), names[i]);
        if (!watched || !record) continue;
        watched->with_reaction = false;
        take_shadow(watched, record);
    }
    watches->with_reaction.count = 0;
}

void gasi_unwatch_actor(gasi_watches *watches, const gasi_actor *actor) {
    unwatch_chain(watches, gasi_slot_of(actor->handle));
}

void gasi_free_watches(gasi_watches *watches) {
    for (size_t slot = 0; slot < watches->by_slot.count; slot++)
        unwatch_chain(watches, slot);
    gasi_array_free(&watches->memory, &watches->by_slot, sizeof(watch *));
    gasi_array_free(&watches->memory, &watches->with_host, sizeof(state_name));
    gasi_array_free(&watches->memory, &watches->with_reaction, sizeof(state_name));
}

void gasi_watch_all_stores(gasi_watches *watches) {
    const gas_world *world = world_of(watches);
    gasi_free_watches(watches);
    /* The world's own shadows may be older than these. */
    gasi_mark_everything(watches->world);
    for (uint32_t slot = 0; slot < world->root.slots.count; slot++) {
        if (!gasi_is_slot_alive(world, slot)) continue;
        GASI_EACH(gasi_record, store, world, gasi_actor_in(world, slot), GASI_STORES)
            if (!find_or_add(watches, GASI_STORES, store)) run_out_of_memory(watches);
    }
}

/* ---- Entries ---- */

/* Bytes change one by one, and anything else item by item. */
static size_t unit_of(const gasi_field *field) {
    return field->type == GAS_FIELD_BYTES ? 1 : field->size;
}

static size_t units_in(const gasi_field *field) {
    return (size_t)(field->count ? field->count : 1) * field->size / unit_of(field);
}

/* Each run of units that differ. */
static void put_changes(gasi_encoder *encoder, const gasi_field *field, size_t number,
                        const char *now, const char *before) {
    const size_t unit = unit_of(field);
    const size_t units = units_in(field);
    if (memcmp(now, before, units * unit) == 0) return;
    for (size_t first = 0, end; first < units; first = end + 1) {
        end = first;
        while (end < units && memcmp(now + end * unit, before + end * unit, unit) != 0)
            end++;
        if (end == first) continue;
        gasi_put_number(encoder, number);
        gasi_put_number(encoder, first);
        gasi_put_number(encoder, end - first);
        if (field->type == GAS_FIELD_BYTES)
            gasi_put_bytes(encoder, now + first, end - first);
        else
            gasi_put_values(encoder, field, now + first * unit, end - first);
    }
}

static GASI_LAYOUT(STATE_NAME, state_name, GASI_PLAIN(state_name, actor, ACTOR),
                   GASI_PLAIN(state_name, serial, UINT));

static void put_edit(gasi_watches *watches, watch *watched, const gasi_record *record) {
    gasi_encoder *encoder = watches->encoder;
    const gas_world *world = world_of(watches);
    const gasi_record_layout *layout = watched->layout;
    if (memcmp(watched->shadow, gasi_state_of(layout, record), layout->state_size) == 0) return;
    encoder->place.actor = gasi_owner_of(world, record);
    /* The host may yet put back what the world's own shadow has. */
    gasi_mark_actor(world, encoder->place.actor);
    encoder->subject =
        gasi_def_at(world->defs, world->defs->lists[watched->name.list]->kind, record->def);
    gasi_put_number(encoder, GASI_ENTRY_EDIT);
    gasi_put_def(encoder, encoder->subject);
    gasi_put_struct(encoder, &STATE_NAME, &watched->name);
    gasi_put_shape(encoder, &layout->all);
    for (size_t i = 0; i < layout->all.count; i++) {
        const gasi_field *field = &layout->all.fields[i];
        if (field->offset >= layout->state_offset)
            put_changes(encoder, field, i + 1, (const char *)record + field->offset,
                        watched->shadow + (field->offset - layout->state_offset));
    }
    gasi_put_number(encoder, 0);
    encoder->place.actor = NULL;
    encoder->subject = NULL;
    take_shadow(watched, record);
}

/* Says whether its record is still there. */
static bool look(gasi_watches *watches, watch *watched) {
    const gasi_record *record = record_of(world_of(watches), watched->name);
    if (record) put_edit(watches, watched, record);
    return record;
}

void gasi_put_all_edits(gasi_watches *watches) {
    gasi_changes *changes = &watches->world->changes;
    gasi_mark_hosts_writes(watches->world);
    GASI_TAKE_MARKS(slot, changes, GASI_FOR_RECORDER) {
        if (slot >= watches->by_slot.count) continue;
        for (watch **link = chain_of(watches, slot); *link;) {
            if (look(watches, *link))
                link = &(*link)->next;
            else
                unwatch(watches, link);
        }
    }
}

void gasi_put_edits_before(gasi_watches *watches, gasi_command_kind command) {
    if (command == GASI_DO_ADVANCE || command == GASI_DO_ADVANCE_TIMERS)
        gasi_put_all_edits(watches);
    state_name *names = watches->with_host.items;
    size_t kept = 0;
    for (size_t i = 0; i < watches->with_host.count; i++) {
        watch **link = link_to(watches, names[i]);
        if (!*link || !(*link)->looks) continue;
        const bool is_store = names[i].list == GASI_STORES;
        const bool lives = look(watches, *link);
        /* A roll cannot end an effect, and may be what the host is about to write. */
        if (!lives || (!is_store && command != GASI_DO_ROLL))
            unwatch(watches, link);
        else if (!is_store || --(*link)->looks)
            names[kept++] = names[i];
    }
    watches->with_host.count = kept;
}

static bool has_place(const gasi_saved_field *saved, const gasi_record_layout *layout, size_t end) {
    const gasi_field *field = saved->field;
    if (!field || field->offset < layout->state_offset || end > units_in(field)) return false;
    if (saved->code != GASI_CODE_BYTES) return field->type != GAS_FIELD_BYTES;
    return field->type == GAS_FIELD_BYTES && field->size == saved->size;
}

/* Says whether it had a place. With no record it passes over the run. */
static bool get_run(gasi_decoder *decoder, const gasi_saved_field *saved, gasi_record *record,
                    const gasi_record_layout *layout) {
    const size_t first = (size_t)gasi_get_at_most(decoder, GAS_MAX_STATE_BYTES);
    const size_t count = gasi_get_count(decoder);
    const gasi_field *field =
        record && has_place(saved, layout, first + count) ? saved->field : NULL;
    char *at = field ? (char *)record + field->offset + first * unit_of(field) : NULL;
    if (saved->code == GASI_CODE_BYTES) {
        const unsigned char *bytes = gasi_get_bytes(decoder, count);
        if (bytes && at) memcpy(at, bytes, count);
        return field;
    }
    for (size_t i = 0; i < count && gasi_is_decoding(decoder); i++)
        gasi_get_value(decoder, saved, field, field ? at + i * field->size : NULL);
    return field;
}

/* NULL if the world has none such. Tuned content may have given a store another serial. */
static gasi_record *find_edited(gas_world *world, const gasi_def *def, state_name name) {
    const gasi_actor *owner =
        name.actor.id ? gasi_actor_of(world, name.actor) : gasi_actor_in(world, 0);
    if (!def || !owner || world->failed) return NULL;
    if (def->kind == GAS_KIND_STORE) return gasi_find_of(world, owner, GASI_STORES, def->id);
    gasi_record *effect = gasi_find(world, owner, GASI_EFFECTS, name.serial);
    return effect && def->kind == GAS_KIND_EFFECT && effect->def == def->id ? effect : NULL;
}

bool gasi_play_edit(gasi_decoder *decoder) {
    gas_world *world = decoder->loading.world;
    const gasi_def *def = gasi_def_named(decoder, gasi_get_name(decoder));
    state_name name = {.serial = 0};
    gasi_get_fields(decoder, gasi_get_shape(decoder), &STATE_NAME, &name);
    gasi_saved_shape *shape = gasi_get_shape(decoder);
    gasi_record *record = find_edited(world, def, name);
    const gasi_record_layout *layout = record ? def->layouts : NULL;
    if (record) {
        gasi_touch(world, gasi_owner_of(world, record));
        gasi_bind_shape(decoder, shape, &layout->all);
    }
    bool whole = true;
    for (uint64_t number; (number = gasi_get_at_most(decoder, shape->count));)
        whole = get_run(decoder, &shape->fields[number - 1], record, layout) && whole;
    return whole;
}
