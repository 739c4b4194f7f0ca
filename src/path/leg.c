/* Moving along one leg. The position follows from the time elapsed, and is never summed. */
#include "path/route.h"

enum { DEFAULT_MOVES = 4 };

static const gasi_segment *segment_of(const gas_patrol *patrol, const gas_route *route) {
    return &route->desc.path->segments[patrol->segment];
}

/* Where the host's next move along the curve ends. The moves of a leg are equal. */
static double next_distance(const gas_patrol *patrol, const gas_route *route) {
    const double left = patrol->to_distance - patrol->from_distance;
    const double spacing = route->desc.move_spacing > 0
                               ? route->desc.move_spacing
                               : segment_of(patrol, route)->length / DEFAULT_MOVES;
    if (!route->desc.host_moves || !(spacing > 0)) return patrol->to_distance;
    const double moves = ceil(fabs(left) / spacing - 1e-6);
    return moves > 1 ? patrol->from_distance + left / moves : patrol->to_distance;
}

static gas_vec3 curve_goal(const gas_patrol *patrol, const gas_route *route) {
    const gas_spline *path = route->desc.path;
    const gasi_segment *segment = segment_of(patrol, route);
    const double distance = next_distance(patrol, route);
    if (distance == patrol->to_distance) return path->points[patrol->point];
    return gasi_narrow(gasi_segment_position(segment, gasi_parameter_at(path, segment, distance)));
}

double gasi_leg_length(const gas_patrol *patrol) {
    if (patrol->leg == GASI_LEG_CURVE) return fabs(patrol->to_distance - patrol->from_distance);
    return gasi_wide_distance(gasi_widen(patrol->position), gasi_widen(patrol->to));
}

static gas_time travel_time(const gas_patrol *patrol, const gas_route *route) {
    const double length = gasi_leg_length(patrol);
    if (length == 0) return 0;
    if (!(patrol->rate > 0)) return GAS_FOREVER;
    const double time = length / ((double)route->desc.speed * patrol->rate) * (double)GAS_SECOND;
    return (gas_time)gasi_within(time + 0.5, 1, (double)GAS_TIME_MAX);
}

void gasi_leg_begin(gas_patrol *patrol, const gas_route *route) {
    const gas_route_desc *desc = &route->desc;
    patrol->from = patrol->position;
    if (patrol->leg == GASI_LEG_CURVE) patrol->to = curve_goal(patrol, route);
    if (desc->host_moves)
        gasi_patrol_enter(patrol, GAS_PATROL_MOVING, desc->timeout ? desc->timeout : GAS_FOREVER);
    else
        gasi_patrol_enter(patrol, GAS_PATROL_MOVING, travel_time(patrol, route));
    if (patrol->leg == GASI_LEG_CURVE && !desc->host_moves) return;
    const gas_vec3 facing = gas_vec3_direction(patrol->from, patrol->to);
    if (!gasi_wide_is_zero(gasi_widen(facing))) patrol->facing = facing;
}

static double fraction_done(const gas_patrol *patrol) {
    return patrol->duration > 0 ? (double)patrol->elapsed / (double)patrol->duration : 0;
}

static double distance_now(const gas_patrol *patrol) {
    return patrol->from_distance +
           (patrol->to_distance - patrol->from_distance) * fraction_done(patrol);
}

/* A patrol is nearly always in the piece that it was in, so that is quicker than a search. The
 * result does not depend on where the walk starts. */
static double parameter_now(gas_patrol *patrol, const gas_spline *path,
                            const gasi_segment *segment) {
    const gasi_piece *pieces = gasi_pieces_of(path, segment);
    const double distance = distance_now(patrol);
    size_t index = patrol->piece < segment->piece_count ? patrol->piece : 0;
    while (GASI_UNLIKELY(distance >= pieces[index].end) && index + 1 < segment->piece_count)
        index++;
    while (GASI_UNLIKELY(distance < pieces[index].start) && index)
        index--;
    patrol->piece = (uint16_t)index;
    return distance < segment->length ? gasi_piece_parameter(&pieces[index], distance) : 1;
}

void gasi_leg_follow(gas_patrol *patrol, const gas_route *route) {
    if (patrol->leg != GASI_LEG_CURVE) {
        const gasi_wide from = gasi_widen(patrol->from);
        const gasi_wide way = gasi_wide_sub(gasi_widen(patrol->to), from);
        patrol->position = gasi_narrow(gasi_wide_step(from, way, fraction_done(patrol)));
        return;
    }
    const gasi_segment *segment = segment_of(patrol, route);
    if (!(segment->length > 0)) return;
    const double parameter = parameter_now(patrol, route->desc.path, segment);
    const gasi_wide tangent = gasi_segment_tangent(segment, parameter);
    patrol->position = gasi_narrow(gasi_segment_position(segment, parameter));
    patrol->facing = gasi_narrow(gasi_wide_scale(tangent, 1 - 2 * patrol->backward));
}

void gasi_leg_trim(gas_patrol *patrol) {
    if (patrol->leg == GASI_LEG_CURVE) patrol->from_distance = distance_now(patrol);
}

bool gasi_leg_end(gas_patrol *patrol, const gas_route *route) {
    if (!route->desc.host_moves) {
        gasi_leg_follow(patrol, route);
        patrol->position = patrol->to;
    }
    if (patrol->leg == GASI_LEG_JOIN) {
        patrol->leg = GASI_LEG_CURVE;
        return false;
    }
    if (patrol->leg == GASI_LEG_STRAIGHT) return true;
    patrol->from_distance = next_distance(patrol, route);
    return patrol->from_distance == patrol->to_distance;
}
