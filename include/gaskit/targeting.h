/* Aiming, and finding an ability's targets. space.h has where actors are. */
#ifndef GASKIT_TARGETING_H
#define GASKIT_TARGETING_H

#include "searches.h"
#include "space.h"
#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the player points at: an actor, a hit or a location. NULL is nothing. */
GAS_API gas_status gas_set_aim(gas_world *world, gas_actor actor, const gas_target *aim);
/* Says whether it has one. */
GAS_API bool gas_aim_of(gas_world *world, gas_actor actor, gas_target *aim);

/* How far in the past the actor's player saw the others, as of its last command: the `ago` for
 * gas_cast_shot. A gas_server sets it. On a client it is 0. */
GAS_API gas_status gas_set_lag(gas_world *world, gas_actor actor, gas_time lag);
/* What gas_set_lag, or the server, last said. */
GAS_API gas_time gas_lag_of(gas_world *world, gas_actor actor);

/* Where gas_targeting looks. */
typedef enum gas_targeting_shape {
    GAS_SHAPE_AIM, /* The aim itself, if it is within range. */
    GAS_SHAPE_SPHERE_AT_OWNER,
    GAS_SHAPE_SPHERE_AT_AIM, /* An aim past the range is brought back to it. With no aim, it is at
                                the run's target. */
    GAS_SHAPE_RAY            /* Toward the aim or, with none, along the facing. It needs a range. */
} gas_targeting_shape;

/* How an ability finds its targets from its owner's aim. Lengths are in world units. */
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

/* Makes those that gas_find_actors would give the run's targets, so that `act->target` is the first
 * of them, and gives how many there are. It passes over those that the run remembers. With
 * none, the run has no target. */
GAS_API size_t gas_retarget(gas_activation *act, const gas_search *search);

/* What gas_wait_targets waits for before it looks. */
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
