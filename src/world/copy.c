/* Copying one actor and its items between worlds: their bytes first, then each field that means
 * something else there. */
#include "world/actors.h"
#include "world/arrival.h"
#include "world/journal.h"
#include "world/station.h"
#include "world/timers.h"

#include <gaskit/rollback.h>

typedef struct copier {
    gas_world *world;
    const gas_world *from;
    gasi_actor *actor;
    const gasi_actor *original;
    const gasi_arrival *arrival;
    const gasi_actor *holder; /* The original of the actor that was asked for. */
} copier;

static void translate(const copier *c, const gasi_layout *layout, char *data, uint32_t row);

static gas_actor counterpart_of(const copier *c, gas_actor handle) {
    const gasi_actor *named = gasi_actor_of(c->from, handle);
    if (!named) return gasi_gone_actor(handle.id);
    if (named == c->holder) return c->arrival->handle;
    if (named->key) return gasi_find_or_miss(c->world, named->key);
    const gasi_item *item = gasi_find_item(&c->arrival->inventory, handle);
    return item ? item->handle : gasi_gone_actor(handle.id);
}

static void translate_actor(const copier *c, char *at) {
    gas_actor handle;
    memcpy(&handle, at, sizeof handle);
    if (handle.id) handle = counterpart_of(c, handle);
    memcpy(at, &handle, sizeof handle);
}

static void copy_rows(const copier *c, const gasi_layout *row, gasi_vec *rows, gasi_vec original) {
    *rows = (gasi_vec){0};
    gasi_store_rows(c->world, rows, gasi_vec_items(&c->from->heap, &original), original.count,
                    row->size);
    char *items = gasi_vec_items(&c->world->heap, rows);
    for (uint32_t i = 0; i < rows->count; i++)
        translate(c, row, items + (size_t)i * row->size, i + 1);
}

static gasi_ref copy_box(const copier *c, const gasi_layout *layout, gasi_ref original) {
    const gasi_ref box = original ? gasi_make_box(c->world, layout->size) : 0;
    if (!box) return 0;
    char *data = gasi_at(&c->world->heap, box);
    memcpy(data, gasi_at(&c->from->heap, original), layout->size);
    translate(c, layout, data, 0);
    return box;
}

static void translate_clock(const copier *c, gasi_clock *clock, uint32_t schedule) {
    clock->since +=
        gasi_schedule_at(c->world, schedule)->now - gasi_schedule_at(c->from, schedule)->now;
}

static void translate(const copier *c, const gasi_layout *layout, char *data, uint32_t row) {
    for (size_t i = 0; i < layout->count; i++) {
        const gasi_field *field = &layout->fields[i];
        void *at = data + field->offset;
        if (field->type == GAS_FIELD_ACTOR || field->type == GAS_FIELD_INSTANCE)
            for (size_t item = 0; !item || item < field->count; item++)
                translate_actor(c, (char *)at + item * field->size);
        else if (field->type == GASI_FIELD_CLOCK)
            translate_clock(c, at, row);
        else if (field->type == GASI_FIELD_TIMER)
            ((gasi_timer *)at)->links.next = 0;
        else if (field->type == GASI_FIELD_ROWS)
            copy_rows(c, field->nested, at, *(gasi_vec *)at);
        else if (field->type == GASI_FIELD_BOX)
            *(gasi_ref *)at = copy_box(c, gasi_nested(c->world, field), *(gasi_ref *)at);
    }
}

static void copy_list(const copier *c, unsigned list, const gasi_layout *row) {
    if (!gasi_count(c->from, c->original, list)) return;
    gasi_vec *rows = gasi_open_list(c->world, c->actor, list);
    if (rows)
        copy_rows(c, row, rows, *gasi_list(c->from, c->original, list));
    else
        gasi_no_memory(c->world);
}

static void copy_records(const copier *c, unsigned list) {
    static const gasi_layout ENTRY = {sizeof(gasi_entry), 0, NULL};
    copy_list(c, list, &ENTRY);
    gasi_entry *entries = gasi_rows(c->world, c->actor, list);
    for (size_t i = 0; i < gasi_count(c->world, c->actor, list); i++) {
        if (!entries[i].record) continue;
        const gasi_layout *layout = &gasi_layout_of(c->world, list, entries[i].def)->all;
        entries[i].record = copy_box(c, layout, entries[i].record);
        if (!entries[i].record) return;
        gasi_record *record = gasi_at(&c->world->heap, entries[i].record);
        record->self = entries[i].record;
        record->actor = c->actor->self;
    }
}

void gasi_forget_actor(gas_world *world, gasi_actor *actor) {
    for (size_t i = GASI_MODULE_COUNT; i--;)
        if (world->defs->modules[i]->forget) world->defs->modules[i]->forget(world, actor);
    gasi_place_timers(world, actor, false);
}

void gasi_empty_actor(gas_world *world, gasi_actor *actor) {
    if (world->journal && world->journal->replace) world->journal->replace(world, actor);
    gasi_forget_actor(world, actor);
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++)
        if (world->defs->lists[list]->type != GASI_LIST_INBOUND) gasi_free_list(world, actor, list);
}

void gasi_take_actor_fields(gasi_actor *actor, const gasi_actor *from) {
    for (const gasi_field *field = GASI_ACTOR.fields; field < GASI_ACTOR.fields + GASI_ACTOR.count;
         field++)
        memcpy((char *)actor + field->offset, (const char *)from + field->offset, field->size);
}

void gasi_index_actor(gas_world *world, gasi_actor *actor) {
    gasi_touch(world, actor);
    gasi_place_timers(world, actor, true);
    for (size_t i = 0; i < GASI_MODULE_COUNT && !world->failed; i++)
        if (world->defs->modules[i]->index) world->defs->modules[i]->index(world, actor);
}

static void copy_actor(const copier *c) {
    gas_world *world = c->world;
    gasi_take_actor_fields(c->actor, c->original);
    translate(c, &GASI_ACTOR, (char *)c->actor, 0);
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_kind *kind = world->defs->lists[list];
        if (kind->type == GASI_LIST_ROWS) copy_list(c, list, kind->row);
        if (kind->type == GASI_LIST_RECORDS) copy_records(c, list);
    }
}

size_t gasi_bytes_of_actor(const gas_world *world, const gasi_actor *actor) {
    size_t bytes = 0;
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        const gasi_list_kind *kind = world->defs->lists[list];
        bytes += 2 * gasi_count(world, actor, list) * gasi_row_size(kind);
        if (kind->type != GASI_LIST_RECORDS) continue;
        GASI_EACH(gasi_record, record, world, actor, list)
            bytes += gasi_layout_of(world, list, record->def)->all.size;
    }
    return bytes;
}

static const gasi_actor *use_original(gas_world *world, const gas_world *from, gas_actor actor) {
    if (!gasi_use_whole_world(world, "gas_actor_copy") ||
        !gasi_use_pointer(world, from, "the other world"))
        return NULL;
    if (from == world)
        gasi_fail(world, GAS_ERROR_INVALID, "an actor can be copied only into another world");
    else if (from->defs != world->defs)
        gasi_fail(world, GAS_ERROR_FOREIGN_HANDLE, "the two worlds have different definitions");
    else if (gasi_is_client(from))
        gasi_fail(world, GAS_ERROR_NOT_ALLOWED, "the other world is a client's");
    else if (from->depth || from->rules)
        gasi_fail(world, GAS_ERROR_NOT_ALLOWED, "the other world is inside a callback");
    else if (!gasi_actor_of(from, actor))
        gasi_fail(world, actor.id ? GAS_ERROR_STALE_HANDLE : GAS_ERROR_ZERO_HANDLE,
                  "the other world has no such actor");
    else
        return gasi_actor_of(from, actor);
    return NULL;
}

static const gasi_actor *original_at(const copier *c, size_t place) {
    if (!place) return c->holder;
    return gasi_actor_of(c->from, gasi_items_in(&c->arrival->inventory)[place - 1].original);
}

/* False, with the world's error, on failure. */
static bool copy_with_items(gasi_arrival *arrival, gas_world *from, const gasi_actor *original) {
    gas_world *world = arrival->world;
    const size_t count = gasi_arriving_count(arrival);
    copier c = {world, from, .arrival = arrival, .holder = original};
    size_t bytes = 0;
    for (size_t place = 0; place < count; place++)
        bytes += gasi_bytes_of_actor(from, original_at(&c, place));
    if (!gasi_begin_arrival(arrival, bytes)) return false;
    GASI_RECORD(world, GASI_DO_LOAD_ACTOR, .from = from, .source = original->handle);
    gasi_tell_copied(from, original);
    gasi_make_way(arrival, from->root.order);
    for (size_t place = 0; (c.actor = gasi_arrived_at(arrival, place)); place++) {
        c.original = original_at(&c, place);
        copy_actor(&c);
    }
    gasi_take_identities(arrival);
    gasi_actor *actor;
    for (size_t place = 0; (actor = gasi_arrived_at(arrival, place)); place++)
        gasi_index_actor(world, actor);
    gasi_arrive(arrival);
    gasi_end(world, GAS_OK);
    return !world->failed;
}

gas_actor gas_actor_copy(gas_world *world, gas_world *from, gas_actor actor) {
    const gasi_actor *original = use_original(world, from, actor);
    if (!original || !gasi_use_world(world)) return (gas_actor){0};
    gasi_arrival arrival = {world,
                            original->key,
                            original->key,
                            original->identity,
                            original->serial,
                            .inventory = gasi_take_inventory(from, original)};
    const bool planned = gasi_plan_arrival(&arrival);
    if (!planned) gasi_no_memory(world);
    const bool copied = planned && copy_with_items(&arrival, from, original);
    gasi_free_inventory(&arrival.inventory);
    return copied ? arrival.handle : (gas_actor){0};
}
