/* Lag compensation in a world: each actor's hitbox history, and shots at a past time. Times are the
 * world's, whatever the rate of an actor's clock. */
#ifndef GASKIT_SHOTS_H
#define GASKIT_SHOTS_H

#include "animation_defs.h"
#include "events.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Call it each step, after IK, with each joint's matrix in the space that shots are in. A second
 * call at one time replaces the first. `teleported` says that it did not travel here. Hitboxes
 * are not sent, so a client records those of its proxies too, where it draws them. */
GAS_API gas_status gas_record_hitboxes(gas_world *world, gas_actor actor, gas_hitbox_set set,
                                       const gas_matrix *joints, size_t count, bool teleported);
/* Shots then pass through it, until it is recorded again. */
GAS_API gas_status gas_forget_hitboxes(gas_world *world, gas_actor actor);

/* A shot, for gas_cast_shot. */
typedef struct gas_cast_desc {
    gas_time ago; /* How far to rewind, on the world's clock. */
    gas_vec3 from, to;
    float radius;         /* Above 0, it sweeps a sphere. */
    gas_actor ignored;    /* Such as the shooter. */
    gas_condition filter; /* On each actor's tags, as they are now. */
} gas_cast_desc;

/* What gas_cast_shot gives. */
typedef struct gas_cast_hit {
    gas_target target; /* Its actor is zero for a miss. Its `part` is the joint. */
    gas_hitbox_set set;
    const char *name; /* Of the hitbox; "" for a miss. */
    const char *joint_name;
    float distance;
    bool clamped; /* The time was outside that actor's history, and `ago` is the nearest in it. */
    gas_time ago;
} gas_cast_hit;

/* The nearest hit among all the actors, as gas_hitbox_cast finds it for each. It changes nothing,
 * so a rule may call it. */
GAS_API gas_status gas_cast_shot(gas_world *world, const gas_cast_desc *desc, gas_cast_hit *hit);

/* Where a hitbox's joint was, as a shot sees it, for drawing. Returns the set that was in use, or
 * zero if there is no history or that set has no such hitbox. */
GAS_API gas_hitbox_set gas_past_hitbox(gas_world *world, gas_actor actor, gas_time ago,
                                       size_t hitbox, gas_transform *joint);

#ifdef __cplusplus
}
#endif
#endif
