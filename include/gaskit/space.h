/* Where things are: actors' placements, targets, and the host's physics. searches.h asks what is
 * where, and targeting.h has how an ability finds its targets. */
#ifndef GASKIT_SPACE_H
#define GASKIT_SPACE_H

#include "vectors.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Placements ---- */

/* The host reports it. It is state, so it rolls back. */
typedef struct gas_placement {
    gas_vec3 position;
    gas_vec3 facing; /* Of any length. */
    float radius;    /* Of its sphere, for a world with no physics callbacks. */
} gas_placement;

/* Says where the actor is. Searches, ranges and volumes go by it. GAS_ERROR_BAD_NUMBER if a number
 * is not finite, or the radius is negative. */
GAS_API gas_status gas_set_placement(gas_world *world, gas_actor actor, gas_placement placement);
/* Changes the position alone. */
GAS_API gas_status gas_set_position(gas_world *world, gas_actor actor, gas_vec3 position);
/* Those two take the actor to have come in a straight line, through any volumes on the way. This is
 * for a jump, as at a respawn. It gives a TELEPORTED notice, and halts any forced move. */
GAS_API gas_status gas_teleport(gas_world *world, gas_actor actor, gas_placement placement);
/* Zeroes until it is placed. The library's own tests pass over such an actor. */
GAS_API gas_placement gas_placement_of(gas_world *world, gas_actor actor);
/* True if `other` lies within the cone around the actor's facing whose half-angle has this cosine.
 * A destroyed `other` is not. */
GAS_API bool gas_is_facing(gas_world *world, gas_actor actor, gas_actor other, float cosine);

/* ---- Targets: an actor, a hit or a location ---- */

/* Which members of a gas_target are set. */
typedef enum gas_target_kind {
    GAS_TARGET_ACTOR,
    GAS_TARGET_HIT,     /* A point and a normal, on an actor or on scenery. */
    GAS_TARGET_LOCATION /* A point. */
} gas_target_kind;

/* What an ability is aimed at, or what a ray has met. */
typedef struct gas_target {
    gas_actor actor;
    gas_target_kind kind;
    uint32_t part; /* The host's number for the bone or surface. */
    gas_vec3 point;
    gas_vec3 normal;
} gas_target;

/* A list of targets. */
typedef struct gas_targets {
    const gas_target *items;
    size_t count;
} gas_targets;

/* ---- Physics ---- */

/* Where a callback of the host's physics puts its results. */
typedef struct gas_hits gas_hits;
/* The host's physics. Each callback is a rule, and gives its results to gas_add_hit in any order.
 * For one that is NULL, the library tests the spheres of gas_set_placement. */
typedef struct gas_physics {
    /* The actors in a sphere. For another shape it is asked for a sphere that holds that one, and
     * the library then tests each hit's point, with the radius of its actor's placement. */
    void (*overlap)(gas_world *world, gas_vec3 centre, float radius, gas_hits *hits, void *user);
    /* The actors and the scenery along a segment. */
    void (*ray)(gas_world *world, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *user);
    void *user;
    /* The same for a sphere that moves: where it first touches each, and the normal there, which
     * points at its centre. Leave out scenery that it starts against and is not heading into. If
     * this is NULL, what `ray` finds along the centre's way is added to the placements' spheres. */
    void (*sweep)(gas_world *world, gas_vec3 from, gas_vec3 to, float radius, gas_hits *hits,
                  void *user);
} gas_physics;

/* It is not state. NULL removes it. */
GAS_API gas_status gas_set_physics(gas_world *world, const gas_physics *physics);
/* An overlap's `point` is where the actor is. A ray's hit on scenery has no actor, and stops it. */
GAS_API gas_status gas_add_hit(gas_hits *hits, const gas_target *hit);

#ifdef __cplusplus
}
#endif
#endif
