/* Where a patrol goes next. */
#include "core/random.h"
#include "path/route.h"

enum { WAIT_STREAM, WANDER_STREAM };

static uint64_t stream_of(const gas_patrol *patrol, uint64_t purpose) {
    return gasi_hash_add(gasi_hash_add(patrol->seed, purpose), patrol->stops);
}

gas_time gasi_plan_wait(const gas_patrol *patrol, const gas_route *route) {
    const gas_time wait = route->waits[patrol->point];
    if (!route->desc.extra_wait || (!wait && route->desc.waits.count)) return wait;
    uint64_t stream = stream_of(patrol, WAIT_STREAM);
    return wait + (gas_time)(gasi_random_next(&stream) % ((uint64_t)route->desc.extra_wait + 1));
}

static void go_straight(gas_patrol *patrol, gas_vec3 to) {
    patrol->leg = GASI_LEG_STRAIGHT;
    patrol->to = to;
    patrol->segment = 0;
    patrol->from_distance = patrol->to_distance = 0;
}

/* Spread evenly over the disc, or the ball. Each try succeeds more often than not. */
static void wander(gas_patrol *patrol, const gas_route *route) {
    const gasi_wide up = gasi_wide_unit(gasi_widen(route->desc.up));
    const bool flies = gasi_wide_is_zero(up);
    uint64_t stream = stream_of(patrol, WANDER_STREAM);
    gasi_wide offset;
    do {
        offset.x = 2 * gasi_random_unit(&stream) - 1;
        offset.y = 2 * gasi_random_unit(&stream) - 1;
        offset.z = flies ? 2 * gasi_random_unit(&stream) - 1 : 0;
    } while (gasi_wide_dot(offset, offset) > 1);
    if (!flies) {
        const gasi_wide across = gasi_wide_any_square_to(up);
        offset = gasi_wide_step(gasi_wide_scale(across, offset.x), gasi_wide_cross(up, across),
                                offset.y);
    }
    patrol->point = 0;
    go_straight(patrol, gasi_narrow(gasi_wide_step(gasi_widen(patrol->home), offset,
                                                   route->desc.wander_radius)));
}

/* Heads for a point, and stops short of it by the arrival radius, on the side of `from`. */
static void approach(gas_patrol *patrol, const gas_route *route, uint32_t point, gas_vec3 from) {
    const gas_route_desc *desc = &route->desc;
    const gasi_wide goal = gasi_widen(desc->path->points[point]);
    const gasi_wide back = gasi_wide_sub(gasi_widen(from), goal);
    const double length = gasi_wide_length(back);
    const double radius = desc->point_to_point && !desc->host_moves ? desc->arrival_radius : 0;
    patrol->point = point;
    go_straight(patrol,
                length > radius ? gasi_narrow(gasi_wide_step(goal, back, radius / length)) : from);
}

/* From `distance` to whichever end of the segment lies ahead. */
static void go_along(gas_patrol *patrol, const gas_route *route, uint32_t segment,
                     double distance) {
    patrol->leg = GASI_LEG_CURVE;
    patrol->segment = segment;
    patrol->point = patrol->backward ? segment : (segment + 1) % route->point_count;
    patrol->from_distance = distance;
    patrol->to_distance = patrol->backward ? 0 : route->desc.path->segments[segment].length;
}

void gasi_plan_first(gas_patrol *patrol, const gas_route *route) {
    const bool from_end = route->desc.reversed && route->desc.order != GAS_ROUTE_LOOP;
    if (route->desc.path)
        approach(patrol, route, from_end ? route->point_count - 1 : 0, patrol->position);
    else
        wander(patrol, route);
}

void gasi_plan_return(gas_patrol *patrol, const gas_route *route) {
    approach(patrol, route, patrol->point, patrol->position);
}

/* A closed path's last segment is walked only by loops. */
static bool walks(const gas_route *route, uint32_t segment) {
    return segment + 1 < route->point_count || route->desc.order == GAS_ROUTE_LOOP;
}

void gasi_plan_rejoin(gas_patrol *patrol, const gas_route *route) {
    const gas_spline *path = route->desc.path;
    if (!path) {
        wander(patrol, route);
        return;
    }
    if (route->segment_count && !route->desc.point_to_point) {
        const gasi_place place = gasi_nearest_place(path, gasi_widen(patrol->position));
        if (place.parameter > 0 && place.parameter < 1 && walks(route, place.segment)) {
            go_along(patrol, route, place.segment, gasi_distance_at(path, place));
            patrol->leg = GASI_LEG_JOIN;
            patrol->to = gasi_sample_at(path, place).position;
            return;
        }
    }
    const size_t point = gas_spline_nearest_point(path, patrol->position);
    approach(patrol, route, (uint32_t)point, patrol->position);
}

bool gasi_plan_next(gas_patrol *patrol, const gas_route *route) {
    const gas_route_desc *desc = &route->desc;
    const uint32_t count = route->point_count;
    const uint32_t here = patrol->point;
    patrol->failures = 0;
    patrol->stops = (patrol->stops + 1) % route->period;
    if (!desc->path) {
        wander(patrol, route);
        return true;
    }
    const bool at_end = here == (patrol->backward ? 0 : count - 1);
    if (count == 1 || (at_end && desc->order == GAS_ROUTE_ONCE)) return false;
    if (at_end && desc->order == GAS_ROUTE_PING_PONG) patrol->backward = !patrol->backward;

    const uint32_t next = (here + (patrol->backward ? count - 1 : 1)) % count;
    const uint32_t segment = patrol->backward ? next : here;
    if (desc->point_to_point || segment == route->segment_count)
        approach(patrol, route, next, desc->path->points[here]);
    else
        go_along(patrol, route, segment,
                 patrol->backward ? desc->path->segments[segment].length : 0);
    return true;
}
