/* Events: the checks before one fires, and attaching them to actors or to the world. */
#ifndef GASI_SEQUENCE_EVENTS_H
#define GASI_SEQUENCE_EVENTS_H

#include "sequence/signals.h"

/* Every event has these options first. An event of actors then has `on`. */
enum { GASI_ENABLED, GASI_FILTER, GASI_MOST, GASI_GAP, GASI_ON, GASI_OWN_OPTIONS };

/* A setting that a signal can change, and that a patch changes until one has. */
typedef enum gasi_switched { GASI_AS_DEFINED, GASI_SWITCHED_ON, GASI_SWITCHED_OFF } gasi_switched;

typedef struct gasi_event_state {
    uint64_t attached; /* A digest of what its definition named then, or 0. */
    uint8_t switched;
} gasi_event_state;

bool gasi_is_on(gas_node *node, uint8_t switched, size_t option);
/* `input` is on, off or toggle, from 0. Gives the new setting. */
uint8_t gasi_switch(bool on, size_t input);
/* Gives it its `max` and its `gap` back. */
void gasi_rearm_event(gas_world *world, const gasi_graph *instance, const gasi_graph_node *event);
/* The `run` of every event. */
void gasi_switch_event(gas_node *node);

static inline bool gasi_is_of_actors(const gasi_graph_node *event) {
    return event->kind->built->topic <= GASI_TOPIC_USE;
}

/* The volume of a touch or the label of a remote event; otherwise 0. */
uint32_t gasi_subject_of(const gasi_graph_node *event);

/* It is the level's, or listens to a volume that stands in the world. */
bool gasi_is_on_world(const gasi_graph_node *event);

static inline uint64_t gasi_key_of_event(const gasi_graph_node *event) {
    return gasi_topic_key(event->kind->built->topic, gasi_subject_of(event));
}

/* Fires the instance's `start` events. */
void gasi_fire_starts(gas_world *world, gasi_graph *instance, gas_signal signal);
/* Attaches each event that is new or changed to what its definition names. */
void gasi_attach_events(gas_world *world, gasi_graph *instance, gas_signal signal);
/* For an `attach` node. Attaching twice, or detaching what is not attached, does nothing. */
void gasi_set_attached(gas_world *world, gasi_graph *instance, const gasi_graph_node *event,
                       gasi_actor *watched, bool attached);
/* An event that is `on` a name follows it, to each actor that is later made with that name. */
void gasi_index_names(gas_world *world, const gasi_graph *instance, bool present);
void gasi_attach_named(gas_world *world, gasi_actor *actor);
void gasi_detach(gas_world *world, gasi_wait *wait);
void gasi_detach_events(gas_world *world, gasi_graph *instance);
/* Says whether the index has changed. */
bool gasi_index_event(gas_world *world, const gasi_wait *wait, bool present);
/* Untouches those whose touch it accepted, and who touch no longer. */
void gasi_untouch_leavers(gas_world *world, gasi_wait *wait);

/* It only queues, so `hear` may use it. */
void gasi_tell_events(gas_world *world, const gasi_actor *watched, uint64_t key,
                      const gas_notice *notice);
/* Tells the events of `watched`, and announces it for `actor`. */
void gasi_raise(gas_world *world, gasi_actor *actor, const gasi_actor *watched, uint64_t key,
                const gas_notice *notice);
/* It is being destroyed: its deaths fire, and every event lets go of it. */
void gasi_lose_watched(gas_world *world, gasi_actor *actor);

#endif
