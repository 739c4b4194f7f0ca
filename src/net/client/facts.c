/* What the host believes of each actor's attributes, tags and cues, from the notices that it has
 * had. After a correction it is told the difference, so its picture is right whatever was
 * mispredicted. */
#include "effects/application.h"
#include "net/client/client.h"
#include "world/tag_counts.h"

#include <stdlib.h>

static uint64_t order_of(gasi_fact_type type, uint32_t id, uint32_t effect) {
    return (uint64_t)type << 56 | (uint64_t)id << GASI_ID_BITS | effect;
}

static gasi_fact_type type_of(const gasi_fact *fact) {
    return (gasi_fact_type)(fact->order >> 56);
}

/* The place of the first that is not below `order`. */
static size_t place_of(const gasi_array *facts, uint64_t order) {
    size_t low = 0;
    for (size_t high = facts->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (((gasi_fact *)facts->items)[middle].order < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void insert(gas_client *client, gasi_array *facts, size_t place, gasi_fact fact) {
    if (!gasi_side_push(&client->side, facts, sizeof fact)) return;
    gasi_fact *at = (gasi_fact *)facts->items + place;
    memmove(at + 1, at, (facts->count - 1 - place) * sizeof fact);
    *at = fact;
}

static void erase(gasi_array *facts, size_t place) {
    gasi_fact *at = (gasi_fact *)facts->items + place;
    memmove(at, at + 1, (--facts->count - place) * sizeof *at);
}

/* ---- Notices that the host gets as they are ---- */

static void set_fact(gas_client *client, gasi_array *facts, gasi_fact fact, bool holds) {
    const size_t place = place_of(facts, fact.order);
    gasi_fact *items = facts->items;
    if (place == facts->count || items[place].order != fact.order) {
        if (holds) insert(client, facts, place, fact);
    } else if (holds) {
        items[place] = fact;
    } else {
        erase(facts, place);
    }
}

/* A correction may have given its effect another serial since the host heard of it. */
static void remove_cue(gasi_array *facts, uint64_t order, gas_notice *notice) {
    const gasi_fact *items = facts->items;
    const size_t first = place_of(facts, order);
    const size_t end = place_of(facts, order + 1);
    size_t place = first;
    while (place < end && items[place].serial != notice->active_effect.serial)
        place++;
    if (first == end) return;
    if (place == end) place = first;
    notice->active_effect.serial = items[place].serial;
    erase(facts, place);
}

void gasi_note_told(gas_client *client, gas_notice *notice) {
    gasi_known *known = gasi_known_in(client, gasi_slot_of(notice->actor));
    if (!known || !gasi_has_trait(notice->kind, GASI_TRAIT_STATE)) return;
    gasi_array *facts = &known->facts;
    const uint64_t cue = order_of(GASI_CUE_FACT, notice->tag.id, gasi_id_of(notice->effect.id));
    gasi_fact fact = {.value = notice->value};
    if (notice->kind == GAS_NOTICE_ACTOR_CREATED || notice->kind == GAS_NOTICE_ACTOR_DESTROYED) {
        known->told.id = notice->kind == GAS_NOTICE_ACTOR_CREATED ? notice->actor.id : 0;
        known->told_key = notice->host_key;
        facts->count = 0;
    } else if (notice->kind == GAS_NOTICE_CUE_ADDED) {
        insert(client, facts, place_of(facts, cue + 1),
               (gasi_fact){cue, notice->amount, notice->level, notice->source,
                           notice->active_effect.serial});
    } else if (notice->kind == GAS_NOTICE_CUE_REMOVED) {
        remove_cue(facts, cue, notice);
    } else if (notice->kind == GAS_NOTICE_ATTRIBUTE_CHANGED) {
        fact.order = order_of(GASI_ATTRIBUTE_FACT, gasi_id_of(notice->attribute.id), 0);
        set_fact(client, facts, fact, true);
    } else {
        fact.order = order_of(GASI_TAG_FACT, notice->tag.id, 0);
        set_fact(client, facts, fact, notice->value != 0);
    }
}

/* ---- The facts as they are ---- */

static void add(gas_client *client, gasi_fact fact) {
    gasi_fact *added = gasi_side_push(&client->side, &client->facts, sizeof fact);
    if (added) *added = fact;
}

static int in_order(const void *left, const void *right) {
    const gasi_fact *a = left;
    const gasi_fact *b = right;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void gather_cues(gas_client *client, const gasi_known *known, const gasi_actor *actor) {
    const gas_world *world = client->side.world;
    for (size_t i = 0; actor->proxy && i < known->cues.count; i++) {
        const gasi_shown_cue *cue = (gasi_shown_cue *)known->cues.items + i;
        add(client, (gasi_fact){order_of(GASI_CUE_FACT, cue->tag, cue->effect), cue->magnitude,
                                cue->level, cue->source, cue->serial});
    }
    if (actor->proxy) return;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gasi_instance *instance = &effect->instance;
        const gasi_effect_def *def = gasi_effect_def_of(world, instance);
        for (size_t i = 0; gasi_is_active(effect) && i < def->cues.count; i++)
            add(client, (gasi_fact){order_of(GASI_CUE_FACT, def->cues.items[i].id, def->def.id),
                                    gasi_cue_magnitude(def, effect), instance->level,
                                    instance->source, instance->record.serial});
    }
}

/* Into client->facts. `actor` may be NULL. */
static void gather(gas_client *client, const gasi_known *known, const gasi_actor *actor) {
    const gas_world *world = client->side.world;
    client->facts.count = 0;
    if (!actor) return;
    const gasi_attribute_row *values = gasi_rows(world, actor, GASI_ATTRIBUTES);
    const gasi_tag_row *tags = gasi_rows(world, actor, GASI_TAGS);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_ATTRIBUTES); i++)
        add(client, (gasi_fact){order_of(GASI_ATTRIBUTE_FACT, values[i].attribute, 0),
                                .value = values[i].current});
    for (size_t i = 0; i < gasi_count(world, actor, GASI_TAGS); i++)
        add(client, (gasi_fact){order_of(GASI_TAG_FACT, tags[i].tag, 0),
                                .value = (double)tags[i].loose + tags[i].granted});
    const size_t first_cue = client->facts.count;
    gather_cues(client, known, actor);
    if (client->facts.count - first_cue > 1)
        qsort((gasi_fact *)client->facts.items + first_cue, client->facts.count - first_cue,
              sizeof(gasi_fact), in_order);
}

/* ---- Telling the difference ---- */

static void tell(gas_client *client, gas_notice notice) {
    notice.key = gasi_new_key(client);
    notice.time = client->side.world->now;
    gasi_tell_host(client, &notice);
    gasi_keep_for_local(client, &notice);
}

/* Either may be NULL. An attribute that comes or goes has no notice, as in any world. */
static void tell_change(gas_client *client, gas_actor actor, const gasi_fact *old,
                        const gasi_fact *now) {
    const gas_world *world = client->side.world;
    const gasi_fact *fact = now ? now : old;
    const uint32_t id = (uint32_t)(fact->order >> GASI_ID_BITS);
    gas_notice notice = {.actor = actor};
    if (type_of(fact) == GASI_CUE_FACT) {
        notice.kind = now ? GAS_NOTICE_CUE_ADDED : GAS_NOTICE_CUE_REMOVED;
        notice.tag = gasi_tag_at(world, id);
        notice.effect.id = gasi_handle_at(world->defs, GAS_KIND_EFFECT, gasi_id_of(fact->order));
        notice.source = fact->source;
        notice.level = fact->level;
        notice.amount = fact->value;
        notice.active_effect = (gas_active_effect){actor, fact->serial};
        if (!old || !now) tell(client, notice);
        return;
    }
    notice.old_value = old ? old->value : 0;
    notice.value = now ? now->value : 0;
    if (type_of(fact) == GASI_TAG_FACT) {
        notice.kind = gasi_tag_notice_kind(old != NULL, now != NULL);
        notice.tag = gasi_tag_at(world, id);
    } else {
        notice.kind = GAS_NOTICE_ATTRIBUTE_CHANGED;
        notice.attribute.id = gasi_handle_at(world->defs, GAS_KIND_ATTRIBUTE, id);
        if (!old || !now) return;
    }
    if (notice.old_value != notice.value) tell(client, notice);
}

static void swap(gasi_fact *a, gasi_fact *b) {
    const gasi_fact first = *a;
    *a = *b;
    *b = first;
}

/* Of several cues that are alike, those with the same serial are each other's. It brings a pair to
 * the front. */
static void pair_cues(gasi_fact *old, const gasi_fact *old_end, gasi_fact *now,
                      const gasi_fact *now_end) {
    for (gasi_fact *a = old; a < old_end && a->order == old->order; a++) {
        for (gasi_fact *b = now; b < now_end && b->order == now->order; b++) {
            if (a->serial != b->serial) continue;
            swap(old, a);
            swap(now, b);
            return;
        }
    }
}

static void review(gas_client *client, gasi_known *known, const gasi_actor *actor) {
    gather(client, known, actor);
    if (client->side.out_of_memory) return;
    gasi_fact *old = known->facts.items;
    gasi_fact *now = client->facts.items;
    for (size_t i = 0, j = 0; i < known->facts.count || j < client->facts.count;) {
        const uint64_t was = i < known->facts.count ? old[i].order : UINT64_MAX;
        const uint64_t is = j < client->facts.count ? now[j].order : UINT64_MAX;
        if (was == is && type_of(&old[i]) == GASI_CUE_FACT) {
            pair_cues(old + i, old + known->facts.count, now + j, now + client->facts.count);
            now[j].serial = old[i].serial;
        }
        tell_change(client, known->told, was <= is ? &old[i] : NULL, is <= was ? &now[j] : NULL);
        i += was <= is;
        j += is <= was;
    }
    known->facts.count = 0;
    if (!gasi_array_reserve(&client->side.memory, &known->facts, client->facts.count, sizeof *now))
        client->side.out_of_memory = true;
    else if ((known->facts.count = client->facts.count))
        memcpy(known->facts.items, now, client->facts.count * sizeof *now);
}

static void tell_departure(gas_client *client, gasi_known *known) {
    review(client, known, NULL);
    tell(client, (gas_notice){GAS_NOTICE_ACTOR_DESTROYED, known->hidden, .actor = known->told,
                              .host_key = known->told_key});
    known->told.id = 0;
}

void gasi_tell_changes(gas_client *client) {
    for (size_t i = 0; i < client->known.count; i++) {
        gasi_known *known = gasi_known_at(client, i);
        const gasi_actor *actor = known->reviewed ? gasi_seated(client->side.world, known) : NULL;
        if (!actor || !known->slot) continue;
        const bool is_new = known->told.id != actor->handle.id || known->told_key != actor->key;
        if (is_new && known->told.id) tell_departure(client, known);
        known->told = actor->handle;
        known->told_key = actor->key;
        known->hidden = false;
        if (is_new)
            tell(client,
                 (gas_notice){GAS_NOTICE_ACTOR_CREATED, .actor = actor->handle,
                              .source = gasi_stand_in_for(client, actor), .host_key = actor->key});
        review(client, known, actor);
    }
}

void gasi_tell_departures(gas_client *client) {
    for (size_t i = 0; i < client->known.count; i++) {
        gasi_known *known = gasi_known_at(client, i);
        if (known->told.id && !gasi_seated(client->side.world, known))
            tell_departure(client, known);
    }
}
