/* Attaching events: by their `on`, or by an `attach` node. */
#include "sequence/events.h"
#include "sequence/variables.h"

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
    if (event->kind->built->topic == GASI_TOPIC_TOUCH) gasi_offer_touchers(world, wait, watched);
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
        if (!wait->by_node && !gasi_actor_or_world(world, wait->watched)->marked)
            gasi_detach(world, wait);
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
