#include "sequence/events.h"

#include "sequence/variables.h"
#include "sequence/volumes/volumes.h"
#include "world/station.h"
#include "world/tag_counts.h"

enum { TOUCHED, UNTOUCHED };

bool gasi_is_on(gas_node *node, uint8_t switched, size_t option) {
    return switched ? switched == GASI_SWITCHED_ON : gasi_number_at(node, option) != 0;
}

uint8_t gasi_switch(bool on, size_t input) {
    return input == 0 || (input == 2 && !on) ? GASI_SWITCHED_ON : GASI_SWITCHED_OFF;
}

void gasi_rearm_event(gas_world *world, const gasi_graph *instance, const gasi_graph_node *event) {
    gasi_actor *owner = gasi_owner_of(world, &instance->record);
    for (gasi_wait *wait = NULL; (wait = gasi_next_wait(world, instance, event, wait));) {
        if (!wait->count) continue;
        gasi_touch(world, owner);
        wait->count = 0;
        wait->mark = 0;
    }
}

void gasi_switch_event(gas_node *node) {
    enum { RESET = 3 };
    if (node->input == RESET) {
        const gasi_node_call *call = (gasi_node_call *)node;
        gasi_rearm_event(node->world, call->instance, call->node);
        return;
    }
    gasi_event_state *state = node->state;
    state->switched = gasi_switch(gasi_is_on(node, state->switched, GASI_ENABLED), node->input);
}

uint32_t gasi_subject_of(const gasi_graph_node *event) {
    const gasi_topic topic = event->kind->built->topic;
    if (topic != GASI_TOPIC_TOUCH && topic != GASI_TOPIC_REMOTE) return 0;
    return gasi_id_of(
        event->options[topic == GASI_TOPIC_TOUCH ? GASI_OWN_OPTIONS : GASI_ON].literal.id);
}

static bool is_open_to(gasi_node_call *call) {
    gas_node *node = &call->shown;
    const gasi_event_state *state = gasi_state_in(call->instance, call->node);
    if (!gasi_is_on(node, state->switched, GASI_ENABLED)) return false;
    return !call->node->options[GASI_FILTER].literal.query ||
           gasi_meets_option(call, GASI_FILTER,
                             gasi_actor_of(node->world, node->signal.instigator));
}

/* A refused attempt uses nothing up. */
static bool admit(gasi_node_call *call, gasi_wait *wait) {
    gas_node *node = &call->shown;
    if (!is_open_to(call)) return false;
    const double most = gasi_number_at(node, GASI_MOST);
    if (most > 0 && (double)wait->count >= most) return false;
    const gas_time now = gasi_clock_now(node->world, call->actor, 0);
    if (wait->count && now - wait->mark < gasi_time_at(node, GASI_GAP)) return false;
    if (call->unanswered) return false;

    wait->count++;
    wait->mark = now;
    return true;
}

/* What an event says as its instance ends is a last signal. */
static gasi_node_call call_of(gas_world *world, gasi_wait *wait, gas_signal signal) {
    gasi_graph *instance = gasi_graph_of_wait(world, wait);
    gasi_node_call call = gasi_call_on(world, instance, gasi_node_of(world, wait), signal);
    call.last = !gasi_is_live(&instance->record);
    gasi_touch(world, call.actor);
    return call;
}

static void untouch(gas_world *world, gasi_wait *wait, size_t place) {
    const gas_actor toucher = ((gas_actor *)gasi_vec_items(&world->heap, &wait->touching))[place];
    const gasi_node_call call = call_of(world, wait, (gas_signal){wait->watched, toucher, 0});
    gasi_vec_remove(&world->heap, &wait->touching, place, sizeof toucher);
    gasi_send(&call, UNTOUCHED);
}

static void tell(gas_world *world, gasi_wait *wait, const gas_notice *notice) {
    const gasi_graph_node *event = gasi_node_of(world, wait);
    if (!gasi_set_has(&event->kind->notices, notice->kind)) return;
    const size_t accepted = gasi_place_of_actor(world, &wait->touching, notice->source);
    if (accepted < wait->touching.count && notice->kind == GAS_NOTICE_UNTOUCHED) {
        untouch(world, wait, accepted);
        return;
    }
    if (accepted < wait->touching.count || notice->kind == GAS_NOTICE_UNTOUCHED) return;
    gasi_node_call call =
        call_of(world, wait, (gas_signal){notice->actor, notice->source, notice->amount});
    gasi_activation act;
    if (GASI_UNLIKELY(event->has_formulas) && call.instance->task) gasi_join_run(&call, &act);
    const int output =
        event->kind->built->judge ? event->kind->built->judge(&call, wait, notice) : 0;
    if (output == GASI_NO_OUTPUT || !admit(&call, wait)) return;
    if (notice->kind == GAS_NOTICE_TOUCHED)
        gasi_append_actor(world, &wait->touching, notice->source);
    gasi_tell_heard(world, notice);
    gasi_send(&call, (size_t)output);
}

void gasi_tell_events(gas_world *world, const gasi_actor *watched, uint64_t key,
                      const gas_notice *notice) {
    for (gasi_index_row row = {.key = key};
         gasi_index_next(world, watched, GASI_WATCHES, &row, key + 1);)
        tell(world, gasi_at(&world->heap, row.record), notice);
}

void gasi_raise(gas_world *world, gasi_actor *actor, const gasi_actor *watched, uint64_t key,
                const gas_notice *notice) {
    gasi_publish(world, actor, notice);
    gasi_tell_events(world, watched, key, notice);
}

void gasi_untouch_leavers(gas_world *world, gasi_wait *wait) {
    const gasi_touch_row touch = {wait->watched, gasi_subject_of(gasi_node_of(world, wait))};
    for (size_t i = 0; i < wait->touching.count;) {
        const gasi_actor *toucher =
            gasi_actor_of(world, ((gas_actor *)gasi_vec_items(&world->heap, &wait->touching))[i]);
        if (toucher && gasi_is_touching(world, toucher, touch))
            i++;
        else
            untouch(world, wait, i);
    }
}

bool gasi_index_event(gas_world *world, const gasi_wait *wait, bool present) {
    const gasi_graph_node *event = gasi_node_of(world, wait);
    gasi_actor *watched = gasi_actor_or_world(world, wait->watched);
    if (!watched) return false;
    if (present && event->kind->built->topic == GASI_TOPIC_ACTOR)
        watched->listening |= gasi_mask_of_set(&event->kind->notices);
    const uint32_t slot = gasi_slot_of(gasi_owner_of(world, &wait->record)->handle);
    return gasi_set_indexed(
        world, watched, GASI_WATCHES,
        (gasi_index_row){gasi_key_of_event(event), wait->order, slot + 1, wait->record.self},
        present);
}

void gasi_detach(gas_world *world, gasi_wait *wait) {
    const gasi_graph_node *event = gasi_node_of(world, wait);
    gasi_actor *watched = gasi_actor_or_world(world, wait->watched);
    if (watched && watched->dying)
        tell(world, wait, &(gas_notice){GAS_NOTICE_ACTOR_DESTROYED, .actor = watched->handle});
    while (wait->touching.count)
        untouch(world, wait, 0);
    gasi_index_event(world, wait, false);
    gasi_end_wait(world, wait);
    if (watched && event->kind->built->topic == GASI_TOPIC_TOUCH)
        gasi_update_volume(world, watched, gasi_subject_of(event));
}

void gasi_detach_events(gas_world *world, gasi_graph *instance) {
    const gasi_node_list events = gasi_graph_def_of(world, &instance->record)->events;
    for (size_t i = 0; i < events.count; i++)
        for (gasi_wait *wait; (wait = gasi_next_wait(world, instance, events.items[i], NULL));)
            gasi_detach(world, wait);
}

/* Those who are inside already touch it now. */
static void offer_touchers(gas_world *world, gasi_wait *wait, gasi_actor *watched) {
    const uint32_t volume = gasi_subject_of(gasi_node_of(world, wait));
    const uint64_t key = gasi_topic_key(GASI_TOPIC_TOUCHERS, volume);
    for (gasi_index_row row = {.key = key};
         gasi_index_next(world, watched, GASI_WATCHES, &row, key + 1);)
        tell(world, wait,
             &(gas_notice){GAS_NOTICE_TOUCHED, .actor = watched->handle, .source = {row.serial}});
    gasi_update_volume(world, watched, volume);
}

void gasi_fire_starts(gas_world *world, gasi_graph *instance, gas_signal signal) {
    const gasi_node_list events = gasi_graph_def_of(world, &instance->record)->events;
    for (size_t i = 0; i < events.count; i++) {
        if (gasi_role_of(events.items[i]) != GASI_START) continue;
        const gasi_node_call call = gasi_call_on(world, instance, events.items[i], signal);
        gasi_send(&call, 0);
    }
}

void gasi_lose_watched(gas_world *world, gasi_actor *actor) {

    for (gasi_index_row row = {0};
         gasi_index_next(world, actor, GASI_WATCHES, &row, gasi_topic_key(GASI_TOPIC_TOUCHERS, 0));)
        gasi_detach(world, gasi_at(&world->heap, row.record));
}

/* ---- Attaching events: by their `on`, or by an `attach` node ---- */

/* Looks through the actor's events and the node's waits in turn, so it takes the shorter. */
static gasi_wait *find_attached(gas_world *world, const gasi_graph *instance,
                                const gasi_graph_node *event, const gasi_actor *watched) {
    const uint64_t key = gasi_key_of_event(event);
    gasi_index_row row = {.key = key};
    for (gasi_wait *own = NULL; (own = gasi_next_wait(world, instance, event, own)) &&
                                gasi_index_next(world, watched, GASI_WATCHES, &row, key + 1);) {
        gasi_wait *its = gasi_at(&world->heap, row.record);
        if (own->watched.id == watched->handle.id) return own;
        if (its->graph == instance->record.self && its->node == event->number) return its;
    }
    return NULL;
}

static void attach(gas_world *world, gasi_graph *instance, const gasi_graph_node *event,
                   gasi_actor *watched, bool by_node) {
    if (find_attached(world, instance, event, watched)) return;
    gasi_wait *wait =
        gasi_make_wait(world, instance, event, GASI_WAIT_EVENT, &(gas_signal){.value = 0});
    if (!wait) return;
    wait->watched = watched->handle;
    wait->by_node = by_node;
    gasi_link_wait(world, wait);
    gasi_index_event(world, wait, true);
    if (event->kind->built->topic == GASI_TOPIC_TOUCH) offer_touchers(world, wait, watched);
}

void gasi_set_attached(gas_world *world, gasi_graph *instance, const gasi_graph_node *event,
                       gasi_actor *watched, bool attached) {
    if (!gasi_is_live(&instance->record)) return;
    gasi_wait *wait = attached ? NULL : find_attached(world, instance, event, watched);
    if (wait) gasi_detach(world, wait);
    if (attached) attach(world, instance, event, watched, true);
}

bool gasi_is_on_world(const gasi_graph_node *event) {
    return !gasi_is_of_actors(event) ||
           (gasi_subject_of(event) && !event->options[GASI_ON].literal.given && !event->attachable);
}

/* Their keys are the `id` of the items. */
static gas_variant names_of(const gasi_graph_node *event) {
    return gasi_role_of(event) == GASI_EVENT && gasi_is_of_actors(event) &&
                   event->options[GASI_ON].source == GASI_NAMED
               ? event->options[GASI_ON].literal
               : (gas_variant){.count = 0};
}

/* Saves hold it, so it must never change. It leaves out a variable's name, which a redirect may
 * change. */
static uint64_t digest_of(const gasi_graph_node *event) {
    if (gasi_is_on_world(event)) return 1;
    const gas_variant names = names_of(event);
    uint64_t digest = event->options[GASI_ON].source;
    for (size_t i = 0; i < names.count; i++)
        digest = gasi_hash_add(digest, names.items[i].id);
    return digest << 2 | 2;
}

static void mark(const gas_world *world, const gas_actor *actors, size_t count, bool marked) {
    for (size_t i = 0; i < count; i++)
        gasi_actor_or_world(world, actors[i])->marked = marked;
}

/* An actor that it keeps also keeps its count. */
static void attach_only(gas_world *world, gasi_graph *instance, const gasi_graph_node *event,
                        const gas_actor *actors, size_t count) {
    mark(world, actors, count, true);
    for (gasi_wait *wait = gasi_next_wait(world, instance, event, NULL), *next; wait; wait = next) {
        next = gasi_next_wait(world, instance, event, wait);
        /* A client may lack it. */
        const gasi_actor *watched = gasi_actor_or_world(world, wait->watched);
        if (!wait->by_node && !(watched && watched->marked)) gasi_detach(world, wait);
    }
    mark(world, actors, count, false);
    for (size_t i = 0; i < count && !world->failed; i++)
        attach(world, instance, event, gasi_actor_or_world(world, actors[i]), false);
}

void gasi_attach_events(gas_world *world, gasi_graph *instance, gas_signal signal) {
    const gasi_node_list events = gasi_graph_def_of(world, &instance->record)->events;
    for (size_t i = 0; i < events.count && !world->failed; i++) {
        const gasi_graph_node *event = events.items[i];
        gasi_node_call call = gasi_call_on(world, instance, event, signal);
        gasi_event_state *state = gasi_state_in(instance, event);
        gasi_activation act;
        if (gasi_role_of(event) != GASI_EVENT || state->attached == digest_of(event)) continue;
        state->attached = digest_of(event);
        if (instance->task) gasi_join_run(&call, &act);
        const gas_variant on = gasi_is_on_world(event)
                                   ? (gas_variant){.actors = &(gas_actor){0}, .count = 1}
                                   : gas_node_read(&call.shown, GASI_ON);
        attach_only(world, instance, event, on.actors, on.count);
    }
}

enum { NODE_BITS = 16 }; /* A row has the number of its event below the serial of its instance. */

void gasi_index_names(gas_world *world, const gasi_graph *instance, bool present) {
    const gasi_node_list events = gasi_graph_def_of(world, &instance->record)->events;
    const uint32_t slot = gasi_slot_of(gasi_owner_of(world, &instance->record)->handle);
    for (size_t i = 0; i < events.count; i++) {
        const gas_variant names = names_of(events.items[i]);
        for (size_t name = 0; name < names.count; name++)
            gasi_set_indexed(
                world, gasi_actor_in(world, 0), GASI_WATCHES,
                (gasi_index_row){gasi_topic_key(GASI_TOPIC_NAME, (uint32_t)names.items[name].id),
                                 instance->record.serial << NODE_BITS | events.items[i]->number,
                                 slot + 1, instance->record.self},
                present);
    }
}

void gasi_attach_named(gas_world *world, gasi_actor *actor) {
    const uint64_t key = gasi_topic_key(GASI_TOPIC_NAME, (uint32_t)actor->key);
    for (gasi_index_row row = {.key = key};
         gasi_index_next(world, gasi_actor_in(world, 0), GASI_WATCHES, &row, key + 1);) {
        gasi_graph *instance = gasi_at(&world->heap, row.record);
        const gasi_graph_node *event =
            &gasi_graph_def_of(world, &instance->record)->nodes[(uint16_t)row.serial - 1];
        const gas_variant names = names_of(event);
        for (size_t i = 0; i < names.count; i++)
            if (names.items[i].id == actor->key) attach(world, instance, event, actor, false);
    }
}
