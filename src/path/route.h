/* Routes, and what the files of the patrol share. */
#ifndef GASI_ROUTE_H
#define GASI_ROUTE_H

#include "path/spline.h"

#include <gaskit/patrols.h>

struct gas_route {
    gas_route_desc desc;  /* Its path is NULL for a wanderer. */
    uint64_t stamp;       /* A hash of all that a patrol's indices and distances depend on. */
    uint32_t point_count; /* 1 for a wanderer, and for a path that goes nowhere. */
    uint32_t segment_count;
    /* Random choices come round again after this many stops, so that a long step can skip laps. */
    uint32_t period;
    gas_time *waits; /* For each point. */
    gas_route_wait *listed_waits;
    gasi_memory memory;
};

/* gas_route_create, for a descriptor that has passed its rows. */
gas_route *gasi_build_route(const gas_route_desc *desc, gasi_verdict *verdict);

/* The lowest bit of a route's stamp, so that a patrol alone can tell. */
enum { GASI_HOST_MOVES = 1 };

/* gas_patrol.leg */
enum {
    GASI_LEG_STRAIGHT, /* To `to`. */
    GASI_LEG_CURVE,    /* Along `segment`, between the two distances. */
    GASI_LEG_JOIN      /* To `to`, where a curve leg starts. */
};

/* Each of these plans a leg, and leaves the phase alone. */
void gasi_plan_first(gas_patrol *patrol, const gas_route *route);
void gasi_plan_rejoin(gas_patrol *patrol, const gas_route *route);
void gasi_plan_return(gas_patrol *patrol, const gas_route *route); /* To its own point. */
/* False if the route ends at the patrol's point. */
bool gasi_plan_next(gas_patrol *patrol, const gas_route *route);
/* At the patrol's point. */
gas_time gasi_plan_wait(const gas_patrol *patrol, const gas_route *route);

/* Of a leg that has not begun. */
double gasi_leg_length(const gas_patrol *patrol);
/* Starts on the planned leg, or what is left of it, from the patrol's position. */
void gasi_leg_begin(gas_patrol *patrol, const gas_route *route);
/* Ends the move under way. False if the leg has more of them. */
bool gasi_leg_end(gas_patrol *patrol, const gas_route *route);
/* Sets the position and facing from the time elapsed. */
void gasi_leg_follow(gas_patrol *patrol, const gas_route *route);
/* Drops the part of the leg that has been covered. */
void gasi_leg_trim(gas_patrol *patrol);

static inline void gasi_patrol_enter(gas_patrol *patrol, gas_patrol_phase phase,
                                     gas_time duration) {
    patrol->phase = (uint8_t)phase;
    patrol->elapsed = 0;
    patrol->duration = duration;
}

/* False if its path has changed under it. */
static inline bool gasi_patrol_fits(const gas_patrol *patrol, const gas_route *route) {
    return patrol->route == route->stamp && patrol->point < route->point_count &&
           (patrol->leg == GASI_LEG_STRAIGHT || patrol->segment < route->segment_count);
}

/* The patrol's clock must be sound, since a save may have been damaged. */
static inline bool gasi_patrol_is_started(const gas_patrol *patrol) {
    return patrol && patrol->phase > GAS_PATROL_UNSTARTED && patrol->phase <= GAS_PATROL_DONE &&
           patrol->elapsed >= 0 &&
           (patrol->duration == GAS_FOREVER || patrol->elapsed <= patrol->duration);
}

/* Says what is wrong with a patrol that is not started, or else that the route is null. */
GASI_COLD gas_status gasi_patrol_refuse(const gas_patrol *patrol, gas_error *error);
/* Takes up a route from the patrol's position. */
void gasi_patrol_rejoin(gas_patrol *patrol, const gas_route *route);

#endif
