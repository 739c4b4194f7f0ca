/* Paths and patrols as definitions, and a patrol as part of an actor's state.
 *
 * An actor has at most one patrol, which runs on its own clock. Each event is a PATROL notice at
 * its own instant, with the point as `value`, and a `position`. A patrol that moves its actor
 * places it then, and at the end of each step.
 */
#ifndef GASKIT_ACTOR_PATROLS_H
#define GASKIT_ACTOR_PATROLS_H

#include "patrols.h"
#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Definitions ---- */

/* See gas_spline_desc. */
typedef struct gas_path_desc {
    const char *name;
    GAS_LIST_OF(gas_spline_point) points;
    gas_spline_kind kind;
    gas_spline_knots knots;
    bool closed;
    bool rolls;
    gas_vec3 up;
    const gas_transform *placement;
} gas_path_desc;

/* The list of a path's points. */
#define GAS_PATH_POINTS(...) GAS_LIST(gas_spline_point, __VA_ARGS__)

/* Copies the descriptor. The freeze builds the spline, which patrols and rails name. */
GAS_API gas_status gas_define_path(gas_defs *defs, const gas_path_desc *desc);

/* See gas_route_desc for the members that have no comment. */
typedef struct gas_patrol_desc {
    const char *name;
    const char *path;      /* With none, the actor wanders near where it started. */
    const char *paused_if; /* A condition on the actor. It cannot read `remaining`. */
    /* A tag. With one, the host moves the actor: each move is a REQUEST notice whose `amount` is
     * the speed and whose context's `hit` is the goal. Answer it with gas_answer_request. */
    const char *request;
    gas_route_order order;
    bool reversed;
    bool point_to_point;
    float speed;
    float arrival_radius; /* Also how far the actor can be pushed without having to rejoin. */
    gas_time wait;
    GAS_LIST_OF(gas_route_wait) waits;
    gas_time extra_wait;
    float wander_radius;
    gas_vec3 up;
    float move_spacing;
    uint32_t retries;
    gas_time retry_delay;
    gas_time timeout;
} gas_patrol_desc;

/* Copies the descriptor. The freeze builds the route. */
GAS_API gas_status gas_define_patrol(gas_defs *defs, const gas_patrol_desc *desc);

/* The spline that the freeze has built. It lasts as long as the definitions. NULL on failure. */
GAS_API const gas_spline *gas_defs_spline(const gas_defs *defs, gas_path path, gas_error *error);
/* The route that the freeze has built. It lasts as long as the definitions. NULL on failure. */
GAS_API const gas_route *gas_defs_route(const gas_defs *defs, gas_patrol_kind patrol,
                                        gas_error *error);

/* ---- Patrolling ---- */

/* Sets out from where the actor is, in place of any other patrol. If the actor is already on this
 * one, it resumes. */
GAS_API gas_status gas_start_patrol(gas_world *world, gas_actor actor, gas_patrol_kind patrol);
/* These give GAS_REFUSED for an actor that has no patrol. One that has finished is gone. */
GAS_API gas_status gas_stop_patrol(gas_world *world, gas_actor actor);
/* An actor that has been moved meanwhile rejoins its path when it resumes. */
GAS_API gas_status gas_pause_patrol(gas_world *world, gas_actor actor, bool paused);
/* Multiplies its speed, by 0 to GAS_MAX_RATE. Waits keep their length. */
GAS_API gas_status gas_set_patrol_rate(gas_world *world, gas_actor actor, double rate);

/* gas_start_patrol as a task. It fires at each arrival, with the point as `index` and the PATROL
 * notice; completes when the patrol finishes; and fails if that is stopped, replaced or taken over.
 * Cancelling it pauses the patrol, so the next such task carries on from there. The body
 * stock.Patrol, which `uses` a patrol, is this task alone. */
GAS_API gas_task gas_wait_patrol(gas_activation *act, gas_patrol_kind patrol,
                                 gas_callback callback);

/* What gas_read_patrol gives. */
typedef struct gas_patrol_info {
    gas_patrol_kind patrol; /* Zero if it has none. */
    uint32_t point;         /* The one that it is heading for, or will when its wait ends. */
    bool moving;
    bool paused; /* By a call, or by its condition. */
    double rate;
    gas_vec3 goal;     /* Of the move under way. */
    gas_ticket ticket; /* If the host owes an answer for that, as after a load. */
} gas_patrol_info;

/* Tells how the actor's patrol stands. */
GAS_API gas_status gas_read_patrol(gas_world *world, gas_actor actor, gas_patrol_info *info);

#ifdef __cplusplus
}
#endif
#endif
