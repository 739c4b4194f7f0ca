/* What a host does to a patrol between steps. */
#include "math/limits.h"
#include "path/route.h"

#define VECTOR(member) GAS_FLOATS_FIELD(gas_patrol, member)

static const gas_field FIELDS[] = {VECTOR(position),
                                   VECTOR(facing),
                                   GAS_FIELD(gas_patrol, point, UINT),
                                   GAS_FIELD(gas_patrol, ticket, UINT),
                                   GAS_FIELD(gas_patrol, rate, FLOAT),
                                   GAS_FIELD(gas_patrol, phase, UINT),
                                   GAS_FIELD(gas_patrol, paused, BOOL),
                                   GAS_FIELD(gas_patrol, backward, BOOL),
                                   GAS_FIELD(gas_patrol, leg, UINT),
                                   GAS_FIELD(gas_patrol, elapsed, TIME),
                                   GAS_FIELD(gas_patrol, duration, TIME),
                                   GAS_FIELD(gas_patrol, route, UINT),
                                   GAS_FIELD(gas_patrol, seed, UINT),
                                   GAS_FIELD(gas_patrol, from_distance, FLOAT),
                                   GAS_FIELD(gas_patrol, to_distance, FLOAT),
                                   VECTOR(from),
                                   VECTOR(to),
                                   VECTOR(home),
                                   GAS_FIELD(gas_patrol, segment, UINT),
                                   GAS_FIELD(gas_patrol, stops, UINT),
                                   GAS_FIELD(gas_patrol, failures, UINT),
                                   GAS_FIELD(gas_patrol, piece, UINT)};

gas_state_desc gas_patrol_state(void) {
    return (gas_state_desc){.size = sizeof(gas_patrol), .fields = GAS_ARRAY(FIELDS)};
}

gas_status gasi_patrol_refuse(const gas_patrol *patrol, gas_error *error) {
    if (!patrol) return gasi_set_error(error, GAS_ERROR_NULL, "the patrol is null");
    if (gasi_patrol_is_started(patrol))
        return gasi_set_error(error, GAS_ERROR_NULL, "the route is null");
    return gasi_set_error(error, GAS_ERROR_INVALID,
                          "the patrol is not started, or is damaged; call gas_patrol_start");
}

gas_status gas_patrol_start(gas_patrol *patrol, const gas_route *route, gas_vec3 position,
                            uint64_t seed, gas_error *error) {
    if (!patrol) return gasi_patrol_refuse(patrol, error);
    if (!route) return gasi_set_error(error, GAS_ERROR_NULL, "the route is null");
    if (!gasi_accept_point("the position", position, error)) return GAS_ERROR_BAD_NUMBER;
    *patrol = (gas_patrol){.position = position,
                           .rate = 1,
                           .phase = GAS_PATROL_WAITING,
                           .backward = route->desc.reversed,
                           .route = route->stamp,
                           .seed = seed,
                           .home = position};
    gasi_plan_first(patrol, route);
    return GAS_OK;
}

void gasi_patrol_rejoin(gas_patrol *patrol, const gas_route *route) {
    if (route->desc.order != GAS_ROUTE_PING_PONG) patrol->backward = route->desc.reversed;
    patrol->route = route->stamp;
    patrol->failures = 0;
    gasi_plan_rejoin(patrol, route);
    gasi_patrol_enter(patrol, GAS_PATROL_WAITING, 0);
}

gas_status gas_patrol_rejoin(gas_patrol *patrol, const gas_route *route, gas_vec3 position,
                             gas_error *error) {
    if (!gasi_patrol_is_started(patrol) || !route) return gasi_patrol_refuse(patrol, error);
    if (!gasi_accept_point("the position", position, error)) return GAS_ERROR_BAD_NUMBER;
    const bool has_post = patrol->phase == GAS_PATROL_DONE && gasi_patrol_fits(patrol, route);
    patrol->position = position;
    patrol->paused = false;
    if (has_post && route->desc.path) {
        gasi_plan_return(patrol, route);
        gasi_patrol_enter(patrol, GAS_PATROL_WAITING, 0);
    } else {
        gasi_patrol_rejoin(patrol, route);
    }
    return GAS_OK;
}

gas_status gas_patrol_pause(gas_patrol *patrol, gas_error *error) {
    if (!gasi_patrol_is_started(patrol)) return gasi_patrol_refuse(patrol, error);
    patrol->paused = true;
    if (patrol->phase == GAS_PATROL_MOVING && patrol->route & GASI_HOST_MOVES)
        gasi_patrol_enter(patrol, GAS_PATROL_WAITING, 0);
    return GAS_OK;
}

gas_status gas_patrol_resume(gas_patrol *patrol, gas_error *error) {
    if (!gasi_patrol_is_started(patrol)) return gasi_patrol_refuse(patrol, error);
    patrol->paused = false;
    return GAS_OK;
}

gas_status gas_patrol_set_rate(gas_patrol *patrol, const gas_route *route, float rate,
                               gas_error *error) {
    if (!gasi_patrol_is_started(patrol) || !route) return gasi_patrol_refuse(patrol, error);
    if (!gasi_accept_length("the rate", rate, error)) return GAS_ERROR_BAD_NUMBER;
    if (rate == patrol->rate) return GAS_OK;
    patrol->rate = rate;
    if (patrol->phase == GAS_PATROL_MOVING && !route->desc.host_moves &&
        gasi_patrol_fits(patrol, route)) {
        gasi_leg_trim(patrol);
        gasi_leg_begin(patrol, route);
    }
    return GAS_OK;
}

gas_status gas_patrol_answer(gas_patrol *patrol, const gas_route *route, uint32_t ticket,
                             gas_move_result result, gas_vec3 position, gas_error *error) {
    if (!gasi_patrol_is_started(patrol) || !route) return gasi_patrol_refuse(patrol, error);
    if ((unsigned)result > GAS_MOVE_FAILED)
        return gasi_set_error(error, GAS_ERROR_INVALID,
                              "the result is %d, which is not one of its choices", (int)result);
    if (!gasi_accept_point("the position", position, error)) return GAS_ERROR_BAD_NUMBER;
    if (!route->desc.host_moves)
        return gasi_set_error(
            error, GAS_ERROR_INVALID,
            "the patrol moves itself, so it takes no answer; set the route's host_moves");
    if (patrol->phase != GAS_PATROL_MOVING || ticket != patrol->ticket)
        return gasi_set_error(error, GAS_REFUSED, "the ticket %lu is not that of a move under way",
                              (unsigned long)ticket);
    patrol->position = position;
    if (result == GAS_MOVE_FAILED)
        gasi_patrol_enter(patrol, GAS_PATROL_FAILING, 0);
    else if (result == GAS_MOVE_ARRIVED ||
             gas_vec3_distance(position, patrol->to) <= route->desc.arrival_radius)
        gasi_patrol_enter(patrol, GAS_PATROL_REACHING, 0);
    return GAS_OK;
}
