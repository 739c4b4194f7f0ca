#include "world/listeners.h"

#include "world/journal.h"
#include "world/notices.h"
#include "world/queue.h"
#include "world/station.h"

typedef struct listener_def {
    gasi_def def;
    gas_listener_desc desc;
    gasi_filter filter;
} listener_def;

typedef struct listener_row {
    uint32_t listener;
    uint32_t topic; /* An index. */
} listener_row;

GASI_LAYOUT(GASI_LISTENER_ROW, listener_row,
            GASI_ID(listener_row, listener, LISTENER, .flags = GASI_VITAL));

gas_status gas_define_listener(gas_defs *defs, const gas_listener_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_LISTENER, sizeof(listener_def), &GASI_LISTENER_KEYS,
                               desc);
}

static void link_listener(gasi_linker *linker, void *def) {
    listener_def *listener = def;
    const gas_listener_desc *desc = &listener->desc;
    gasi_filter *filter = &listener->filter;
    filter->kinds = gasi_set_of_mask(desc->kinds);
    const char *fault = gasi_add_list_to_set(&filter->kinds, &desc->more_kinds);
    if (fault)
        gasi_link_error(linker, GASI_AT(desc->more_kinds), GAS_ERROR_INVALID, "%s", fault);
    else
        gasi_link_require(linker, GASI_AT(desc->kinds), gasi_mask_of_set(&filter->kinds),
                          "it hears nothing; give kinds such as GAS_ON(TAG_ADDED)");
    filter->as_source = desc->as_source;
    filter->tag = gasi_link_tag(linker, &desc->tag);
    filter->attribute = gasi_link_id(linker, GAS_KIND_ATTRIBUTE, &desc->attribute);
    filter->effect = gasi_link_id(linker, GAS_KIND_EFFECT, &desc->effect);
    filter->ability = gasi_link_id(linker, GAS_KIND_ABILITY, &desc->ability);
}

void gasi_link_listeners(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_LISTENER, link_listener);
    gas_defs *defs = linker->defs;
    const uint32_t all = defs->kinds[GAS_KIND_LISTENER].count;
    const gasi_def **global = gasi_link_take(linker, all, sizeof(void *));
    defs->global_listeners = (gasi_def_list){global, 0};
    defs->global_listening = 0;
    for (uint32_t id = 1; global && id <= all; id++) {
        const listener_def *listener = gasi_def_at(defs, GAS_KIND_LISTENER, id);
        if (!listener->desc.every_actor) continue;
        global[defs->global_listeners.count++] = &listener->def;
        defs->global_listening |= gasi_filter_bits(&listener->filter) & GASI_NOTICE_BITS;
    }
}

static size_t place_of(const gas_world *world, const gasi_actor *actor, const gasi_def *listener) {
    const listener_row *rows = gasi_rows(world, actor, GASI_LISTENERS);
    size_t place = 0;
    while (place < gasi_count(world, actor, GASI_LISTENERS) && rows[place].listener != listener->id)
        place++;
    return place;
}

static bool is_attached(const gas_world *world, const gasi_actor *actor, const gasi_def *listener) {
    return place_of(world, actor, listener) < gasi_count(world, actor, GASI_LISTENERS);
}

static void run_listener(gas_world *world, const gasi_reaction *reaction) {
    const listener_def *listener = (const listener_def *)reaction->def;
    if (listener->desc.every_actor || is_attached(world, reaction->actor, reaction->def))
        listener->desc.hear(world, reaction->detail, listener->desc.user);
}

static void offer(gas_world *world, gasi_actor *actor, const listener_def *listener,
                  const gas_notice *notice, const gasi_def *subject) {
    static const gasi_reaction_kind HEAR = {.run = run_listener};
    gas_notice heard;
    if (!gasi_filter_passes(world, &listener->filter, notice, subject, &heard) ||
        !gasi_keep_notice(world, &world->scratch, &heard))
        return;
    gasi_tell_heard(world, notice);
    const gas_notice *kept = gasi_scratch_copy(world, &heard, sizeof heard);
    if (kept) gasi_queue(world, &HEAR, &listener->def, actor, NULL, kept);
}

void gasi_tell_global_listeners(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                                const gasi_def *subject) {
    const gasi_def_list listeners = world->defs->global_listeners;
    for (size_t i = 0; i < listeners.count; i++) {
        const listener_def *listener = (const listener_def *)listeners.items[i];
        if (gasi_is_on_topic(notice, gasi_topic_of(&listener->filter)) &&
            (!listener->filter.as_source || notice->source.id))
            offer(world, actor, listener, notice, subject);
    }
}

static const listener_def *listener_at(const gas_world *world, const gasi_actor *actor, size_t i) {
    const listener_row *rows = gasi_rows(world, actor, GASI_LISTENERS);
    return gasi_def_at(world->defs, GAS_KIND_LISTENER, rows[i].listener);
}

void gasi_tell_listeners(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                         const gasi_def *subject, bool as_source) {
    const listener_row *rows = gasi_rows(world, actor, GASI_LISTENERS);
    const size_t count = gasi_count(world, actor, GASI_LISTENERS);
    for (size_t i = 0; i < count; i++) {
        if (!gasi_is_on_topic(notice, rows[i].topic)) continue;
        const listener_def *listener = listener_at(world, actor, i);
        if (listener->filter.as_source == as_source) offer(world, actor, listener, notice, subject);
    }
}

void gasi_index_listeners(gas_world *world, gasi_actor *actor) {
    listener_row *rows = gasi_rows(world, actor, GASI_LISTENERS);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_LISTENERS); i++) {
        const gasi_filter *filter = &listener_at(world, actor, i)->filter;
        rows[i].topic = gasi_topic_of(filter);
        gasi_listen_for(world, actor, filter);
    }
}

void gasi_mend_listeners(const gas_world *world, gasi_actor *actor) {
    listener_row *rows = gasi_rows(world, actor, GASI_LISTENERS);
    uint32_t *kept = &actor->lists[GASI_LISTENERS].count;
    const uint32_t count = *kept;
    *kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const listener_def *listener = listener_at(world, actor, i);
        if (listener && !listener->desc.every_actor && !is_attached(world, actor, &listener->def))
            rows[(*kept)++] = rows[i];
    }
}

static gas_status set_attached(gas_world *world, gas_actor actor, gas_listener handle, bool on) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    const listener_def *listener = owner ? gasi_use_def(world, GAS_KIND_LISTENER, handle.id) : NULL;
    if (!listener) return gasi_status(world);
    if (listener->desc.every_actor)
        return gasi_fail(world, GAS_ERROR_INVALID, "listener '%s' always hears every actor",
                         listener->def.name);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_LISTEN, actor, handle.id, .flag = on);
    gasi_vec *rows = &owner->lists[GASI_LISTENERS];
    const size_t place = place_of(world, owner, &listener->def);
    if (on && place == rows->count) {
        listener_row *row = gasi_insert(world, rows, place, sizeof *row);
        if (row) *row = (listener_row){listener->def.id, gasi_topic_of(&listener->filter)};
        gasi_listen_for(world, owner, &listener->filter);
    } else if (!on && place < rows->count) {
        gasi_vec_remove(&world->heap, rows, place, sizeof(listener_row));
    }
    gasi_touch(world, owner);
    return gasi_end(world, GAS_OK);
}

gas_status gas_listen(gas_world *world, gas_actor actor, gas_listener listener) {
    return set_attached(world, actor, listener, true);
}

gas_status gas_unlisten(gas_world *world, gas_actor actor, gas_listener listener) {
    return set_attached(world, actor, listener, false);
}

bool gas_is_listening(gas_world *world, gas_actor actor, gas_listener listener) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const listener_def *def = owner ? gasi_use_def(world, GAS_KIND_LISTENER, listener.id) : NULL;
    return def && (def->desc.every_actor || is_attached(world, owner, &def->def));
}
