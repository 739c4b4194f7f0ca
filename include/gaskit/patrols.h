/* Patrols. They need no world.
 *
 * A route says how to patrol. It never changes, and any number of patrols on any threads may share
 * it. A patrol is one actor's progress: plain data, to copy, hash or save. Everything in it happens
 * at an exact instant, so the way that time is sliced into steps changes no bit.
 *
 * A call that fails changes nothing. Only gas_patrol_advance reports events: what another call sets
 * off is due at once, and a step of 0 collects it.
 */
#ifndef GASKIT_PATROLS_H
#define GASKIT_PATROLS_H

#include "splines.h"
#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_PATROL_RETRIES 15  /* Of a move that has failed. */
#define GAS_MAX_MOVES_PER_LEG 4096 /* Of a patrol's moves between two points. */

/* ---- Routes ---- */

/* Immutable, and usable from any thread. */
typedef struct gas_route gas_route;

/* The order in which a patrol visits a path's points. */
typedef enum gas_route_order {
    GAS_ROUTE_LOOP,      /* 0 1 2 3 0; reversed, 0 3 2 1 0. */
    GAS_ROUTE_PING_PONG, /* 0 1 2 3 2 1 0; reversed, it starts at 3. */
    GAS_ROUTE_ONCE       /* 0 1 2 3; reversed, 3 2 1 0. */
} gas_route_order;

/* How long to stop at one point, by its index. */
typedef struct gas_route_wait {
    size_t point;
    gas_time wait;
} gas_route_wait;

/* For gas_route_create. Lengths are in world units. */
typedef struct gas_route_desc {
    /* Not copied: it must outlive the route. With none, or an empty one, patrols wander. */
    const gas_spline *path;
    gas_route_order order;
    bool reversed;
    bool point_to_point; /* In straight lines, not along the curve. */
    bool host_moves;     /* The patrol asks for each move, and waits for the answer. */
    float speed;         /* Units a second. The default is 1. */
    /* A point counts as reached from this far. A patrol that moves itself along the curve, or
     * wanders, ignores it. */
    float arrival_radius;

    gas_time wait;                     /* At each stop... */
    GAS_LIST_OF(gas_route_wait) waits; /* ...except these points. */
    /* Up to this much more, at random. With `waits`, a point whose wait is 0 gets none. */
    gas_time extra_wait;

    float wander_radius; /* Around home. The default is five seconds' travel. */
    gas_vec3 up;         /* Wanderers keep to the plane square to it. With zero they fly. */

    /* These are for a host that moves the actor. */
    float move_spacing;   /* The longest move along a curve. The default is a quarter of a leg. */
    uint32_t retries;     /* Of a failed move, before the patrol goes on to the next point. */
    gas_time retry_delay; /* After any failure. The default is a second. */
    gas_time timeout;     /* A move that has had no answer for this long fails. 0 is never. */

    gas_allocator allocator;
} gas_route_desc;

/* Returns NULL on failure. */
GAS_API gas_route *gas_route_create(const gas_route_desc *desc, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_route_destroy(gas_route *route);
/* The descriptor with its defaults filled in. It lasts as long as the route. */
GAS_API const gas_route_desc *gas_route_definition(const gas_route *route);

/* ---- Patrols ---- */

/* What a patrol is doing. */
typedef enum gas_patrol_phase {
    GAS_PATROL_UNSTARTED,
    GAS_PATROL_WAITING,
    GAS_PATROL_MOVING,
    GAS_PATROL_REACHING, /* The host has answered, and the next step acts on it. */
    GAS_PATROL_FAILING,  /* Likewise. */
    GAS_PATROL_DONE
} gas_patrol_phase;

/* Read the first group of fields, and write none. It has no padding. */
typedef struct gas_patrol {
    gas_vec3 position; /* If the host moves the actor, where it last said that it was. */
    gas_vec3 facing;   /* The latest direction of travel; zero before the first move. */
    uint32_t point;    /* The one that it is heading for, or will when its wait ends. */
    uint32_t ticket;   /* Of the latest move asked of the host. */
    float rate;
    uint8_t phase; /* A gas_patrol_phase. */
    bool paused;
    bool backward;

    uint8_t leg;
    gas_time elapsed;
    gas_time duration;
    uint64_t route;
    uint64_t seed;
    double from_distance;
    double to_distance;
    gas_vec3 from;
    gas_vec3 to;
    gas_vec3 home;
    uint32_t segment;
    uint32_t stops;
    uint16_t failures;
    uint16_t piece;
} gas_patrol;

/* Its size and fields, for a world to own it. */
GAS_API gas_state_desc gas_patrol_state(void);

/* What has happened on a patrol. It is the `reason` of a PATROL notice. */
typedef enum gas_patrol_event_kind {
    GAS_PATROL_DEPARTED, /* It set out for `point`, and will stop at `position`. */
    GAS_PATROL_MOVE,     /* In place of that: move the actor to `position`, then answer `ticket`. */
    GAS_PATROL_ARRIVED,  /* At `point`; the actor is at `position`. */
    GAS_PATROL_FAILED,   /* The move with `ticket` failed or timed out. */
    GAS_PATROL_FINISHED, /* It follows the last arrival or failure of a route that ends. */
    /* These are only reasons of a world's PATROL notices. */
    GAS_PATROL_STARTED,
    GAS_PATROL_PAUSED,
    GAS_PATROL_RESUMED,
    GAS_PATROL_STOPPED
} gas_patrol_event_kind;

/* What gas_patrol_advance reports. */
typedef struct gas_patrol_event {
    gas_time time; /* From the start of the step. */
    gas_patrol_event_kind kind;
    uint32_t point; /* 0 for a wanderer. */
    uint32_t ticket;
    gas_vec3 position;
} gas_patrol_event;

/* Steps add to it. Events that find no room are counted, and the patrol goes on just the same. */
typedef struct gas_patrol_log {
    gas_patrol_event *events;
    size_t capacity;
    size_t count;
    uint64_t dropped;
} gas_patrol_log;

/* Sets out from `position`, which is also a wanderer's home, for the route's first point. The seed
 * decides random waits and wandering. `patrol` need not be initialised. */
GAS_API gas_status gas_patrol_start(gas_patrol *patrol, const gas_route *route, gas_vec3 position,
                                    uint64_t seed, gas_error *error);

/* `log` may be NULL. Once it is full, whole laps are skipped, so the work is bounded whatever the
 * step. Given a route with another path or order than it had, the patrol rejoins from where it is.
 */
GAS_API gas_status gas_patrol_advance(gas_patrol *patrol, const gas_route *route, gas_time step,
                                      gas_patrol_log *log, gas_error *error);

/* The shortest step that will report an event. GAS_FOREVER if the patrol is paused, done, or
 * waiting for the host with no timeout. */
GAS_API gas_time gas_patrol_next_event(const gas_patrol *patrol, const gas_route *route);

/* Stops its time, as for a stun, and withdraws any move that it has asked for. Resuming carries on
 * from the same place, and asks again. */
GAS_API gas_status gas_patrol_pause(gas_patrol *patrol, gas_error *error);
/* Lets a paused patrol go on. */
GAS_API gas_status gas_patrol_resume(gas_patrol *patrol, gas_error *error);

/* Resumes from somewhere else, as after a chase. It heads for the nearest place on the curve, or
 * the nearest point if it goes point to point, and goes on in the direction that it had. A
 * wanderer heads back toward home, and a patrol that is done returns to its last point. */
GAS_API gas_status gas_patrol_rejoin(gas_patrol *patrol, const gas_route *route, gas_vec3 position,
                                     gas_error *error);

/* Multiplies the route's speed from now on: 0.5 for a slow, 0 for a root. Waits keep their length.
 * A host that moves the actor reads `rate` and applies it. */
GAS_API gas_status gas_patrol_set_rate(gas_patrol *patrol, const gas_route *route, float rate,
                                       gas_error *error);

/* How a move that the host was asked for stands. */
typedef enum gas_move_result {
    GAS_MOVE_UNDER_WAY, /* It counts as arrival within the arrival radius. */
    GAS_MOVE_ARRIVED,
    GAS_MOVE_FAILED
} gas_move_result;

/* The host's answer to GAS_PATROL_MOVE, with where the actor is. A ticket that has been answered,
 * has timed out or was withdrawn gives GAS_REFUSED. */
GAS_API gas_status gas_patrol_answer(gas_patrol *patrol, const gas_route *route, uint32_t ticket,
                                     gas_move_result result, gas_vec3 position, gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
