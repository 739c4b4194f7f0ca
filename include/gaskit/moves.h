/* Moving an actor over time: a projectile's flight, a dash, a knock-back or a hook. See
 * docs/spawning.md.
 *
 * A move runs on its actor's clock, whatever the host's step. It changes the actor's placement 60
 * times a second, and at the very instant of each contact. Each stretch is swept first, through the
 * host's physics or the library's walls, so nothing is passed through. */
#ifndef GASKIT_MOVES_H
#define GASKIT_MOVES_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Moves and touches are brought up to date at each multiple of this, on their actor's clock. */
#define GAS_BEAT (GAS_SECOND / 60)
/* A move that would last longer ends where it then is. So does the way back of one that returns. */
#define GAS_MAX_MOVE_TIME (600 * GAS_SECOND)

/* The shape of a move. */
typedef enum gas_move_path {
    GAS_MOVE_STRAIGHT,
    GAS_MOVE_ARC,    /* A parabola, `height` above the straight line. */
    GAS_MOVE_HOMING, /* It follows `target`, and is cut short if that dies or is destroyed. */
    /* It turns at the end of a straight path, or at a wall. It then follows the actor's owner or,
     * if that has none, goes back to where it began. */
    GAS_MOVE_OUT_AND_BACK,
    /* It follows the root motion of the actor's newest montage, and is refused if none is playing.
     * That sets its pace, so it has no `speed` or `time`. With a goal, a `direction` or a
     * `distance`, the motion is turned and stretched to fit. See docs/montages.md. */
    GAS_MOVE_ROOT_MOTION
} gas_move_path;

/* Whom something touches, by their relation to it. It never touches itself, or the dead. */
typedef enum gas_touchable {
    GAS_TOUCH_NOBODY,
    GAS_TOUCH_NON_ALLIES, /* Enemies and neutrals. */
    GAS_TOUCH_ENEMIES,
    GAS_TOUCH_ALLIES,
    GAS_TOUCH_ANYONE
} gas_touchable;

/* Lengths are in world units, from 0 to GAS_MAX_COORDINATE. Zero leaves a member out. */
typedef struct gas_move_desc {
    gas_move_path path;
    /* Of any length. By default it is toward the goal, or else the way that the actor faces. With a
     * goal, only a homing move heeds it, as the way that it sets out. */
    gas_vec3 direction;

    /* It needs `speed` or `time`. With no goal and no speed, it needs `distance` too. Whichever of
     * the goal, the distance and the time comes first ends it. */
    float speed; /* Per second. Of an arc, along the straight line. */
    float distance;
    gas_time time; /* It takes at least a millisecond. */

    /* Its goal is where `target` is, or else `goal` if `has_goal` is set. */
    gas_actor target;
    gas_vec3 goal;
    bool has_goal;
    /* How far short of the goal it stops. An actor with a body, and any that is homing, also stops
     * short by both actors' radii. */
    float gap;

    float turn;      /* Radians about up, to the right, by which it sets out askew. */
    float height;    /* Of an arc. By default a quarter of its length. */
    float turn_rate; /* Radians per second, while it follows an actor. By default there is no limit.
                      */
    bool through_walls;

    /* Whom its body touches on the way, each once. A template's own `touch` comes first. */
    gas_touchable touches;
    /* A lasting effect that the actor has for as long as the move. If that is refused, so is the
     * move, and removing it halts the move. */
    gas_effect effect;
    gas_actor source; /* Of that effect. By default the actor. */
} gas_move_desc;

/* Starts a move, in place of any that the actor is making. The actor must have been placed. Gives
 * GAS_REFUSED if the move's effect is refused, and the older move then goes on. If the host moves
 * the actor meanwhile, the rest of the path goes with it. */
GAS_API gas_status gas_propel(gas_world *world, gas_actor actor, const gas_move_desc *desc);
/* Cuts its move short, where it is now. It does nothing to an actor that is not moving. */
GAS_API gas_status gas_halt(gas_world *world, gas_actor actor);

/* What gas_motion_of gives. */
typedef struct gas_motion {
    gas_vec3 position; /* At this very instant, which may be between two beats. */
    gas_vec3 velocity; /* Per second of the actor's clock. */
} gas_motion;

/* Says whether the actor is making a move. If not, `motion` has its placement's position and no
 * velocity. `motion` may be NULL. A client knows no moves of a proxy's. */
GAS_API bool gas_motion_of(gas_world *world, gas_actor actor, gas_motion *motion);

/* The `reason` of a MOTION notice. Each move ends in one of the last three, unless its actor goes
 * first. */
typedef enum gas_motion_change {
    GAS_MOTION_STARTED,
    GAS_MOTION_TURNED, /* It is on its way back. */
    GAS_MOTION_ARRIVED,
    GAS_MOTION_BLOCKED, /* By a wall, or the host's scenery. */
    GAS_MOTION_HALTED   /* It was cut short in any other way. */
} gas_motion_change;

/* The `reason` of a CONTACT notice. */
typedef enum gas_contact_change { GAS_CONTACT_BEGAN, GAS_CONTACT_ENDED } gas_contact_change;

#ifdef __cplusplus
}
#endif
#endif
