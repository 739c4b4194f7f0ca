/* Gameplay events, and the context that events, effects and cues carry. */
#ifndef GASKIT_EVENTS_H
#define GASKIT_EVENTS_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How something came about. Every field is optional. To carry more, use `data`. */
typedef struct gas_context {
    gas_actor instigator; /* Who is behind it, if not its source: the turret's builder. */
    uint64_t causer;      /* The host's key for the thing that did it: the projectile. */
    const gas_target *hit;
    const void *data; /* The struct that gas_defs_desc.context describes. */
} gas_context;

/* An event Hit.Crit wakes the waits, then the triggers, on Hit.Crit and on Hit. */
typedef struct gas_event {
    gas_tag tag;
    gas_actor instigator;
    gas_actor target; /* By default, the actor that it is sent to. */
    double magnitude;
    const gas_tag_container *tags; /* May be NULL. */
    gas_targets targets;
    const gas_context *context; /* May be NULL. */
} gas_event;

/* The actors that an event names may have been destroyed. */
GAS_API gas_status gas_send_event(gas_world *world, gas_actor actor, const gas_event *event);

#ifdef __cplusplus
}
#endif
#endif
