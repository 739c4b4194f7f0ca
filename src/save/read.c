/* Reading a world or an actor. Whatever is allocated is at once part of its actor, or an orphan, so
 * that a load which stops anywhere can be freed. */
#include "save/decoder.h"

#include "world/actors.h"
#include "world/arrival.h"
#include "world/redirects.h"
#include "world/tag_counts.h"
#include "world/timers.h"

#define LARGEST_COUNTER ((uint64_t)1 << 62)

static void note_unknown_def(gasi_decoder *decoder, const gasi_saved_name *name) {
    char text[sizeof decoder->doom_text];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write_unknown_def(&writer, name);
    gasi_note_loss(&decoder->loading, NULL, "%s", text);
}

/* Its ability is still there, so the player has lost nothing but a wait. */
static bool is_removed_wait(const gasi_decoder *decoder, const gasi_saved_name *name,
                            const char *last_word) {
    const gasi_slice kind = gasi_slice_of("effect:");
    const gasi_slice ending = gasi_slice_of(last_word);
    const gasi_slice text = name->text;
    if (text.length <= kind.length + ending.length || !gasi_ends_with(text, ending.text) ||
        memcmp(text.text, kind.text, kind.length) != 0)
        return false;
    const gasi_slice ability = {text.text + kind.length, text.length - kind.length - ending.length};
    return gasi_find_saved_def(decoder->place.world->defs, GAS_KIND_ABILITY, ability);
}

static bool is_removed_cooldown(const gasi_decoder *decoder, const gasi_saved_name *name) {
    return is_removed_wait(decoder, name, " (cooldown)") ||
           is_removed_wait(decoder, name, " (recharge)");
}

/* `def` is NULL, or has no such layout, if the record is an orphan from the start. */
static gasi_record *make_record(gasi_decoder *decoder, gasi_actor *actor, unsigned list,
                                const gasi_def *def, uint64_t serial, const gasi_layout **layout) {
    gas_world *world = decoder->loading.world;
    const gasi_list_kind *kind = world->defs->lists[list];
    const gasi_record_layout *own =
        def && def->layouts[kind->layout].all.size ? &def->layouts[kind->layout] : NULL;
    *layout = own ? &own->all : kind->row;
    gasi_record *record = gasi_start_record(world, actor, list, own ? &own->special : kind->row,
                                            (gasi_entry){serial, 0, def ? def->id : 0});
    if (!record) return NULL;
    if (!own) {
        gasi_add_orphan(&decoder->loading, (gasi_orphan){actor, *layout, record->self, list});
        return decoder->loading.out_of_memory ? NULL : record;
    }
    gasi_start_record_state(own, record);
    gasi_vec *entries = gasi_used_list(world, actor, list);
    ((gasi_entry *)gasi_vec_items(&world->heap, entries))[entries->count++] =
        (gasi_entry){serial, record->self, def->id};
    return record;
}

static void get_record(gasi_decoder *decoder, gasi_actor *actor, unsigned list, uint64_t *serial) {
    const gasi_list_kind *kind = decoder->place.world->defs->lists[list];
    gasi_saved_name *name = gasi_get_name(decoder);
    const gasi_def *def = gasi_def_named(decoder, name);
    const uint64_t last = *serial;
    *serial = gasi_get_at_most(decoder, actor->serial);
    if (*serial <= last || (def && def->kind != kind->kind))
        gasi_damaged(decoder, "a record is out of order, or of the wrong kind");
    if (!gasi_is_decoding(decoder)) return;
    const gasi_layout *layout;
    gasi_record *record = make_record(decoder, actor, list, def, *serial, &layout);
    if (!record) {
        gasi_decoder_no_memory(decoder);
        return;
    }
    const bool orphan = layout == kind->row;
    if (!def && !is_removed_cooldown(decoder, name)) note_unknown_def(decoder, name);
    if (def && orphan)
        gasi_note_loss(&decoder->loading, NULL, "%s '%.*s' no longer lasts",
                       gas_kind_name(def->kind), GASI_SHOW(gasi_slice_of(def->name)));
    record->seed = gasi_get_number(decoder);
    decoder->place.record = record;
    decoder->subject = def;
    decoder->record_layout = orphan ? NULL : &def->layouts[kind->layout];
    decoder->muted = orphan;
    decoder->brittle = kind->brittle;
    gasi_get_fields(decoder, gasi_get_shape(decoder), layout, record);
    if (decoder->doom.doomed && gasi_take_doom(decoder, (gasi_doom){0}, true) && !orphan)
        gasi_drop_record(&decoder->loading, actor, list, record, NULL);
    decoder->place.record = NULL;
    decoder->subject = NULL;
    decoder->record_layout = NULL;
    decoder->muted = decoder->brittle = false;
}

/* A newer library may have lists that this one lacks. */
static void skip_list(gasi_decoder *decoder, gasi_slice name, uint64_t code) {
    gasi_note_loss(&decoder->loading, NULL, "this version of gaskit has no list '%.*s'",
                   GASI_SHOW(name));
    if (code == GASI_CODE_ROWS) {
        gasi_skip_rows(decoder, gasi_get_shape(decoder));
        return;
    }
    for (size_t left = gasi_get_count(decoder); left && gasi_is_decoding(decoder); left--) {
        gasi_get_name(decoder);
        gasi_get_number(decoder);
        gasi_get_number(decoder);
        gasi_get_fields(decoder, gasi_get_shape(decoder), NULL, NULL);
    }
}

/* GASI_LIST_COUNT if there is none such. */
static unsigned list_named(const gas_defs *defs, gasi_saved_name *name) {
    for (unsigned list = 0; !name->list; list++)
        if (list == GASI_LIST_COUNT || gasi_slice_is(name->text, defs->lists[list]->name))
            name->list = list + 1;
    return name->list - 1;
}

static void get_list(gasi_decoder *decoder, gasi_actor *actor, gasi_saved_name *name,
                     uint64_t *seen) {
    const gas_defs *defs = decoder->place.world->defs;
    const uint64_t code = gasi_get_number(decoder);
    if (code != GASI_CODE_ROWS && code != GASI_CODE_RECORDS)
        gasi_damaged(decoder, "a list's type is unknown");
    const unsigned list = list_named(defs, name);
    if (list == GASI_LIST_COUNT) {
        skip_list(decoder, name->text, code);
        return;
    }
    const gasi_list_kind *kind = defs->lists[list];
    if (kind->type != (code == GASI_CODE_ROWS ? GASI_LIST_ROWS : GASI_LIST_RECORDS) ||
        list == GASI_CLOCKS || *seen >> list & 1 || !(actor->handle.id || kind->on_world))
        gasi_damaged(decoder, "a list is repeated, or does not belong there");
    *seen |= (uint64_t)1 << list;
    gasi_vec *rows = gasi_open_list(decoder->loading.world, actor, list);
    if (!rows) {
        gasi_decoder_no_memory(decoder);
        return;
    }
    if (code == GASI_CODE_ROWS && gasi_is_decoding(decoder)) {
        gasi_get_rows(decoder, gasi_get_shape(decoder), kind->row, rows, kind->matters);
        return;
    }
    uint64_t serial = 0;
    size_t left = gasi_get_count(decoder);
    if (left && !gasi_vec_reserve(&decoder->loading.world->heap, rows, left, sizeof(gasi_entry)))
        gasi_decoder_no_memory(decoder);
    for (; left && gasi_is_decoding(decoder); left--)
        get_record(decoder, actor, list, &serial);
}

/* `actor` is NULL for the world's. */
static void get_named_clocks(gasi_decoder *decoder, gasi_actor *actor) {
    const gas_world *world = decoder->place.world;
    for (gasi_saved_name *name; (name = gasi_get_name(decoder))->text.length;) {
        const gasi_def *clock = gasi_def_named(decoder, name);
        const gas_time reading =
            gasi_get_time(decoder, 0, actor ? GASI_LATEST_READING : GAS_TIME_MAX);
        if (!clock || clock->kind != GAS_KIND_CLOCK)
            note_unknown_def(decoder, name);
        else if (actor)
            ((gasi_clock *)gasi_rows(world, actor, GASI_CLOCKS))[clock->id - 1].at = reading;
        else
            gasi_schedule_at(world, clock->id)->now = reading;
    }
}

/* What comes before its lists. NULL when out of memory. */
static gasi_actor *start_actor(gasi_decoder *decoder) {
    gasi_actor *actor = gasi_allocate_actor(decoder->loading.world);
    if (!actor) {
        gasi_decoder_no_memory(decoder);
        return NULL;
    }
    decoder->place.actor = actor;
    gasi_get_fields(decoder, gasi_get_shape(decoder), &GASI_ACTOR, actor);
    get_named_clocks(decoder, actor);
    return actor;
}

static void finish_actor(gasi_decoder *decoder, gasi_actor *actor) {
    const gas_world *world = decoder->place.world;
    uint64_t seen = 0;
    for (gasi_saved_name *name; (name = gasi_get_name(decoder))->text.length;)
        get_list(decoder, actor, name, &seen);
    for (size_t i = 0; i < GASI_MODULE_COUNT && gasi_is_decoding(decoder); i++) {
        if (world->defs->modules[i]->mend) world->defs->modules[i]->mend(&decoder->loading, actor);
        if (decoder->loading.out_of_memory) gasi_decoder_no_memory(decoder);
    }
    /* Another actor may ask about them while it is being indexed. */
    gasi_index_tags(world, actor);
}

static void expect_end(gasi_decoder *decoder) {
    if (decoder->at != decoder->end) gasi_damaged(decoder, "there is more after its end");
}

static void get_inventory(gasi_decoder *decoder, gasi_inventory *inventory) {
    if (decoder->at == decoder->end || *decoder->at != GASI_ITEMS_FOLLOW) return;
    decoder->at++;
    for (size_t left = gasi_get_count(decoder); left && gasi_is_decoding(decoder); left--) {
        gasi_item *item = gasi_array_push(&inventory->memory, &inventory->items, sizeof *item);
        if (!item) {
            gasi_decoder_no_memory(decoder);
            return;
        }
        *item = (gasi_item){.identity = gasi_get_number(decoder)};
        item->likeness = gasi_get_number(decoder);
    }
}

static void plan_arrival(gasi_decoder *decoder, gasi_actor *actor) {
    gasi_arrival *arrival = decoder->arrival;
    arrival->saved_key = actor->key;
    arrival->identity = actor->identity;
    arrival->serial = actor->serial;
    if (!arrival->key) arrival->key = actor->key;
    actor->key = arrival->key;
    if (!gasi_plan_arrival(arrival)) gasi_decoder_no_memory(decoder);
}

gasi_actor **gasi_get_arriving_actors(gasi_decoder *decoder, gasi_arrival *arrival,
                                      uint64_t *order) {
    decoder->arrival = arrival;
    *order = gasi_get_at_most(decoder, LARGEST_COUNTER);
    get_inventory(decoder, &arrival->inventory);
    const size_t count = gasi_arriving_count(arrival);
    gasi_actor **actors = gasi_arena_zeroed(&decoder->loading.arena, count + 1, sizeof(void *));
    if (!actors) gasi_decoder_no_memory(decoder);
    for (size_t place = 0; actors && place < count && gasi_is_decoding(decoder); place++) {
        gasi_actor *actor = actors[place] = start_actor(decoder);
        if (!actor) break;
        if (!place) plan_arrival(decoder, actor);
        if (place && actor->key) gasi_damaged(decoder, "an item has a key");
        actor->handle = gasi_arriving_at(arrival, place);
        finish_actor(decoder, actor);
    }
    expect_end(decoder);
    return actors;
}

static void get_slot(gasi_decoder *decoder) {
    gas_world *world = decoder->loading.world;
    gasi_root *root = &world->root;
    const uint32_t slot = root->slots.count;
    const uint32_t generation = (uint32_t)gasi_get_at_most(decoder, UINT32_MAX);
    if (!slot && generation != 1) gasi_damaged(decoder, "the world has no state of its own");
    if (!gasi_make_room_for_actor(world)) gasi_decoder_no_memory(decoder);
    gasi_actor *actor = generation & 1 && gasi_is_decoding(decoder) ? start_actor(decoder) : NULL;
    if (actor && actor->key && (!slot || gas_actor_find(world, actor->key).id))
        gasi_damaged(decoder, "two actors have one key");
    if (!gasi_is_decoding(decoder)) return;
    ((gasi_slot *)gasi_vec_items(&world->heap, &root->slots))[root->slots.count++] =
        (gasi_slot){generation, actor ? actor->self : 0};
    gasi_refresh_caches(world);
    if (!actor) return;
    actor->handle.id = slot ? (uint64_t)generation << 32 | slot : 0;
    root->actor_count += slot != 0;
    gasi_file_key(world, actor);
    finish_actor(decoder, actor);
}

static void get_free_slots(gasi_decoder *decoder) {
    gasi_root *root = &decoder->loading.world->root;
    gasi_slot *slots = gasi_vec_items(&decoder->loading.world->heap, &root->slots);
    uint32_t *link = &root->free_slot;
    for (uint32_t slot; (slot = (uint32_t)gasi_get_at_most(decoder, root->slots.count - 1));) {
        /* One that is in the list has a successor, or is the last. */
        if (slots[slot].generation & 1 || !slots[slot].generation || slots[slot].actor ||
            link == &slots[slot].actor) {
            gasi_damaged(decoder, "a free slot is in use");
            return;
        }
        *link = slot;
        link = &slots[slot].actor;
    }
}

void gasi_get_world(gasi_decoder *decoder) {
    gas_world *world = decoder->loading.world;
    if (!gasi_start_state(world)) {
        gasi_decoder_no_memory(decoder);
        return;
    }
    world->root.unreconciled = true;
    world->root.order = gasi_get_at_most(decoder, LARGEST_COUNTER);
    world->root.seed = gasi_get_number(decoder);
    world->root.destroyed = gasi_get_number(decoder);
    world->now = gasi_schedule_at(world, 0)->now = gasi_get_time(decoder, 0, GAS_TIME_MAX);
    get_named_clocks(decoder, NULL);
    const size_t slots = gasi_get_count(decoder);
    do
        get_slot(decoder);
    while (world->root.slots.count < slots && gasi_is_decoding(decoder));
    if (gasi_is_decoding(decoder)) get_free_slots(decoder);
    expect_end(decoder);
}
