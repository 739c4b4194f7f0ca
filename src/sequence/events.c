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

void gasi_switch_event(gas_node *node) {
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
    if (!gasi_is_on(node, ((gasi_event_state *)node->state)->switched, GASI_ENABLED)) return false;
    const gas_query *filter = call->node->options[GASI_FILTER].literal.query;
    const gasi_actor *instigator = gasi_actor_of(node->world, node->signal.instigator);
    return !filter || (instigator && gasi_matches(node->world, instigator, filter));
}

/* A refused attempt uses nothing up. */
static bool admit(gasi_node_call *call, gasi_wait *wait) {
    gas_node *node = &call->shown;
    const gas_time now = gasi_clock_now(node->world, call->actor, 0);
    const double most = gasi_number_at(node, GASI_MOST);
    if (!is_open_to(call) || (most > 0 && (double)wait->count >= most) ||
        (wait->count && now - wait->mark < gasi_time_at(node, GASI_GAP)))
        return false;
    wait->count++;
    wait->mark = now;
    return true;
}

/* What an event says as its instance ends is a last signal. */
static gasi_node_call call_of(gas_world *world, gasi_wait *wait, gas_signal signal) {
    gasi_graph *instance = gasi_instance_of(world, wait);
    gasi_node_call call = gasi_call_on(world, instance, gasi_node_of(world, wait), signal);
    call.last = !gasi_is_live(&instance->record);
    gasi_touch_record(world, call.actor, &wait->record);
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

void gasi_review_touches(gas_world *world, gasi_wait *wait) {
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
        gasi_review_volume(world, watched, gasi_subject_of(event));
}

void gasi_offer_touchers(gas_world *world, gasi_wait *wait, gasi_actor *watched) {
    const uint32_t volume = gasi_subject_of(gasi_node_of(world, wait));
    const uint64_t key = gasi_topic_key(GASI_TOPIC_TOUCHERS, volume);
    for (gasi_index_row row = {.key = key};
         gasi_index_next(world, watched, GASI_WATCHES, &row, key + 1);)
        tell(world, wait,
             &(gas_notice){GAS_NOTICE_TOUCHED, .actor = watched->handle, .source = {row.serial}});
    gasi_review_volume(world, watched, volume);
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
