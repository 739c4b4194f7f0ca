/* Gameplay events, and what events, effects and cues carry: targets and a context. */
#ifndef GASKIT_EVENTS_H
#define GASKIT_EVENTS_H

#include "vectors.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gas_target_kind {
    GAS_TARGET_ACTOR,
    GAS_TARGET_HIT,     /* A point and a normal, on an actor or on scenery. */
    GAS_TARGET_LOCATION /* A point. */
} gas_target_kind;

typedef struct gas_target {
    gas_actor actor;
    gas_target_kind kind;
    uint32_t part; /* The host's number for the bone or surface. */
    gas_vec3 point;
    gas_vec3 normal;
} gas_target;

typedef struct gas_targets {
    const gas_target *items;
    size_t count;
} gas_targets;

/* The host's physics. Each callback is a rule, and gives its results to gas_add_hit in any order.
 * For one that is NULL, the library tests the spheres of gas_set_placement. */
typedef struct gas_hits gas_hits;
typedef struct gas_physics {
    void (*overlap)(gas_world *world, gas_vec3 centre, float radius, gas_hits *hits, void *user);
    void (*ray)(gas_world *world, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *user);
    void *user;
} gas_physics;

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
