/* Where actors are, and finding an ability's targets. */
#ifndef GASKIT_TARGETING_H
#define GASKIT_TARGETING_H

#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The host reports it. It is state, so it rolls back. */
typedef struct gas_placement {
    gas_vec3 position;
    gas_vec3 facing; /* Of any length. */
    float radius;    /* Of its sphere, for a world with no physics callbacks. */
} gas_placement;

GAS_API gas_status gas_set_placement(gas_world *world, gas_actor actor, gas_placement placement);
/* Changes the position alone. */
GAS_API gas_status gas_set_position(gas_world *world, gas_actor actor, gas_vec3 position);
/* Zeroes until it is placed. The library's own tests pass over such an actor. */
GAS_API gas_placement gas_placement_of(gas_world *world, gas_actor actor);
/* True if `other` lies within the cone around the actor's facing whose half-angle has this cosine.
 * A destroyed `other` is not. */
GAS_API bool gas_is_facing(gas_world *world, gas_actor actor, gas_actor other, float cosine);

/* What the player points at: an actor, a hit or a location. NULL is nothing. */
GAS_API gas_status gas_set_aim(gas_world *world, gas_actor actor, const gas_target *aim);
/* Says whether it has one. */
GAS_API bool gas_aim_of(gas_world *world, gas_actor actor, gas_target *aim);

/* How far in the past the actor's player saw the others, as of its last command: the `ago` for
 * gas_cast_shot. A gas_server sets it. On a client it is 0. */
GAS_API gas_status gas_set_lag(gas_world *world, gas_actor actor, gas_time lag);
GAS_API gas_time gas_lag_of(gas_world *world, gas_actor actor);

/* It is not state. NULL removes it. */
GAS_API gas_status gas_set_physics(gas_world *world, const gas_physics *physics);
/* An overlap's `point` is where the actor is. A ray's hit on scenery has no actor, and stops it. */
GAS_API gas_status gas_add_hit(gas_hits *hits, const gas_target *hit);

typedef enum gas_targeting_shape {
    GAS_SHAPE_AIM, /* The aim itself, if it is within range. */
    GAS_SHAPE_SPHERE_AT_OWNER,
    GAS_SHAPE_SPHERE_AT_AIM, /* An aim past the range is brought back to it. */
    GAS_SHAPE_RAY            /* Toward the aim or, with none, along the facing. It needs a range. */
} gas_targeting_shape;

typedef struct gas_targeting {
    gas_targeting_shape shape;
    float range; /* 0 is no limit. */
    float radius;
    gas_condition filter; /* On each actor's tags. */
    uint32_t limit;       /* The nearest so many; 0 is all. */
    bool include_owner;
} gas_targeting;

/* At once, nearest first, with each actor once. The list lasts until the callback returns. */
GAS_API gas_targets gas_find_targets(gas_activation *act, const gas_targeting *targeting);

typedef enum gas_confirmation {
    GAS_CONFIRM_AT_ONCE,
    GAS_CONFIRM_BY_PLAYER, /* The confirm input. The cancel input fails the task. */
    GAS_CONFIRM_BY_GAME    /* gas_confirm_targets, which serves for the player too. */
} gas_confirmation;

/* Finds the targets when they are confirmed. They become the run's, and the result's `targets`. */
GAS_API gas_task gas_wait_targets(gas_activation *act, const gas_targeting *targeting,
                                  gas_confirmation confirmation, gas_callback callback);

/* Completes the actor's waits for targets. Given a list, they take it in place of their shape, and
 * still filter and limit it. From a client's list they also drop those that are out of the shape's
 * reach, both now and as the player saw them. GAS_REFUSED if none waits. */
GAS_API gas_status gas_confirm_targets(gas_world *world, gas_actor actor,
                                       const gas_targets *targets);

#ifdef __cplusplus
}
#endif
#endif
