/* The geometry of a move. Positions reach the state, so each is worked out in doubles, in a fixed
 * order, and rounded once. */
#include "spawning/movers.h"

#include "effects/pools.h"
#include "math/limits.h"
#include "space/places.h"
#include "world/component.h"
#include "world/teams.h"

/* ---- Descriptors ---- */

static bool use_numbers(gas_world *world, const gas_move_desc *desc) {
    gas_error error;
    const float most = GAS_MAX_COORDINATE;
    if (gasi_accept_point("the move's direction", desc->direction, &error) &&
        gasi_accept_point("the move's goal", desc->goal, &error) &&
        gasi_accept_length("the move's speed", desc->speed, &error) &&
        gasi_accept_length("the move's distance", desc->distance, &error) &&
        gasi_accept_span("the move's time", desc->time, &error) &&
        gasi_accept_length("the move's gap", desc->gap, &error) &&
        gasi_accept_number("the move's turn", desc->turn, -most, most, &error) &&
        gasi_accept_length("the move's height", desc->height, &error) &&
        gasi_accept_length("the move's turn rate", desc->turn_rate, &error))
        return true;
    gasi_fail(world, error.status, "%s", error.message);
    return false;
}

static const char *fault_in(const gas_world *world, const gas_move_desc *desc) {
    const gasi_actor *target = gasi_actor_of(world, desc->target);
    const gasi_component *component = target ? gasi_component_of(world, target) : NULL;
    if ((unsigned)desc->path > GAS_MOVE_ROOT_MOTION) return "the move's path is none of the paths";
    if ((unsigned)desc->touches > GAS_TOUCH_ANYONE) return "the move's `touches` is not a choice";
    const bool has_pace = desc->speed != 0 || desc->time;
    if (has_pace == (desc->path == GAS_MOVE_ROOT_MOTION))
        return has_pace ? "root motion has no speed or time; set its montage's rate"
                        : "a move needs a speed or a time";
    if (desc->path == GAS_MOVE_HOMING && (!target || desc->speed == 0))
        return "a homing move needs a target and a speed";
    if (target && !(component && component->placed)) return "the move's target has no place";
    return NULL;
}

bool gasi_use_move(gas_world *world, const gas_move_desc *desc) {
    if (!use_numbers(world, desc) || (desc->target.id && !gasi_use_actor(world, desc->target)))
        return false;
    const char *fault = fault_in(world, desc);
    if (fault) gasi_fail(world, GAS_ERROR_INVALID, "%s", fault);
    return !fault;
}

/* ---- Points ---- */

/* So no sum of them overflows. */
static float bounded(double coordinate) {
    const double most = GAS_MAX_COORDINATE;
    if (GASI_UNLIKELY(fabs(coordinate) > most)) return (float)copysign(most, coordinate);
    return (float)coordinate;
}

gas_vec3 gasi_point_between(gas_vec3 from, gas_vec3 to, double share) {
    return (gas_vec3){bounded(from.x + ((double)to.x - from.x) * share),
                      bounded(from.y + ((double)to.y - from.y) * share),
                      bounded(from.z + ((double)to.z - from.z) * share)};
}

static gas_vec3 point_along(gas_vec3 from, gas_vec3 heading, double length) {
    return (gas_vec3){bounded(from.x + heading.x * length), bounded(from.y + heading.y * length),
                      bounded(from.z + heading.z * length)};
}

static gas_vec3 position_of(const gasi_component *component) {
    return point_along(component->placement.position, (gas_vec3){0, 0, 0}, 0);
}

/* From a millisecond to the limit. */
static gas_time time_for(double seconds) {
    const gas_time time = gasi_nearest_time(seconds);
    if (time < GAS_MILLISECOND) return GAS_MILLISECOND;
    return time < GAS_MAX_MOVE_TIME ? time : GAS_MAX_MOVE_TIME;
}

/* ---- Setting out ---- */

static double both_radii(const gas_world *world, const gasi_actor *actor, const gasi_actor *other) {
    const gasi_component *theirs = other ? gasi_component_of(world, other) : NULL;
    if (!theirs) return 0;
    return (double)gasi_component_of(world, actor)->placement.radius + theirs->placement.radius;
}

static gas_vec3 first_heading(const gas_world *world, const gas_move_desc *desc, gas_vec3 to_goal,
                              gas_vec3 facing) {
    gas_vec3 heading = gas_vec3_normalize(desc->direction);
    if (!gasi_is_zero_vector(to_goal) &&
        (gasi_is_zero_vector(heading) || desc->path != GAS_MOVE_HOMING))
        heading = to_goal;
    if (gasi_is_zero_vector(heading)) heading = gas_vec3_normalize(facing);
    if (gasi_is_zero_vector(heading)) heading = (gas_vec3){1, 0, 0};
    if (desc->turn == 0) return heading;
    return gas_vec3_normalize(gasi_turn(world->defs, heading, desc->turn * (180 / GAS_PI)));
}

/* `to_go` is how far the goal is, or infinite. */
static void lay_path(gasi_move *move, const gas_move_desc *desc, double to_go) {
    const double seconds =
        gas_to_seconds(desc->time ? time_for(gas_to_seconds(desc->time)) : GAS_MAX_MOVE_TIME);
    double length = desc->distance > 0 ? fmin(desc->distance, to_go) : to_go;
    if (desc->speed > 0) length = fmin(length, desc->speed * seconds);
    if (isinf(length)) length = 0;
    move->end = move->start + time_for(desc->speed > 0 ? length / desc->speed : seconds);
    if (desc->speed == 0) move->speed = bounded(length / seconds);
    if (desc->path == GAS_MOVE_HOMING) return;
    const bool ends_at_goal = length == to_go && move->gap == 0 && desc->turn == 0;
    if (!ends_at_goal) move->to = point_along(move->from, move->heading, length);
    if (desc->path == GAS_MOVE_ARC)
        move->height = desc->height > 0 ? desc->height : bounded(length / 4);
}

gasi_move gasi_plan_move(const gas_world *world, const gasi_actor *actor,
                         const gas_move_desc *desc) {
    const gasi_component *own = gasi_component_of(world, actor);
    const gasi_actor *target = gasi_actor_of(world, desc->target);
    const bool is_homing = desc->path == GAS_MOVE_HOMING;
    const bool has_goal = target || desc->has_goal;
    gasi_move move = {is_homing ? GASI_HOMING : GASI_ON_PATH,
                      desc->path == GAS_MOVE_OUT_AND_BACK,
                      desc->through_walls,
                      .from = position_of(own),
                      .to = target ? position_of(gasi_component_of(world, target)) : desc->goal,
                      .speed = desc->speed,
                      .turn_rate = desc->turn_rate,
                      .gap = desc->gap,
                      .start = gasi_clock_now(world, actor, 0),
                      .target = desc->target};
    if (!is_homing && !own->bodiless)
        move.gap = bounded(move.gap + both_radii(world, actor, target));
    if (!has_goal) move.to = move.from;
    move.heading =
        first_heading(world, desc, gas_vec3_direction(move.from, move.to), own->placement.facing);
    const double to_goal = fmax((double)gas_vec3_distance(move.from, move.to) - move.gap, 0);
    lay_path(&move, desc, has_goal && !is_homing ? to_goal : HUGE_VAL);
    return move;
}

void gasi_turn_back(const gas_world *world, const gasi_actor *actor, gasi_move *move,
                    gas_time now) {
    const gasi_actor *owner = gasi_master_of(world, actor);
    move->course = GASI_RETURNING;
    move->returns = false;
    move->target = owner ? owner->handle : (gas_actor){0};
    move->to = move->from;
    move->heading = gas_vec3_negate(move->heading);
    move->gap = 0;
    move->end = now + GAS_MAX_MOVE_TIME;
}

/* ---- Following an actor ---- */

static gas_vec3 turn_toward(const gas_world *world, gas_vec3 heading, gas_vec3 wanted,
                            double angle) {
    if (angle >= GAS_PI || gas_vec3_dot(heading, wanted) >= gas_cos(angle)) return wanted;
    gas_vec3 side = gas_vec3_normalize(gas_vec3_reject(wanted, heading));
    if (gasi_is_zero_vector(side))
        side = gas_vec3_normalize(gas_vec3_cross(heading, gas_up(world->defs)));
    if (gasi_is_zero_vector(side)) side = gas_vec3_perpendicular(heading);
    return gas_vec3_normalize(gas_vec3_add_scaled(gas_vec3_scale(heading, (float)gas_cos(angle)),
                                                  side, (float)gas_sin(angle)));
}

bool gasi_steer(const gas_world *world, gasi_move *move, gas_vec3 at, gas_time elapsed) {
    const gasi_actor *target = gasi_actor_of(world, move->target);
    const gasi_component *component = target ? gasi_component_of(world, target) : NULL;
    const bool is_seen = component && component->placed;
    if (move->course == GASI_HOMING && (!is_seen || gasi_has_died(world, target))) return false;
    if (is_seen) move->to = position_of(component);
    const gas_vec3 wanted = gas_vec3_direction(at, move->to);
    if (gasi_is_zero_vector(wanted)) return true;
    const double angle = move->turn_rate > 0 ? move->turn_rate * gas_to_seconds(elapsed) : GAS_PI;
    move->heading = turn_toward(world, move->heading, wanted, angle);
    return true;
}

/* How far it has to go, as it is heading, to come within `reach` of its target. Infinite if it
 * would pass by. */
static double way_to_target(const gasi_move *move, gas_vec3 at, double reach) {
    const double apart = gas_vec3_distance(at, move->to);
    if (apart <= reach) return 0;
    const gas_vec3 wanted = gas_vec3_direction(at, move->to);
    const double aside = gas_vec3_length(gas_vec3_cross(wanted, move->heading)) * apart;
    const double along = gas_vec3_dot(wanted, move->heading) * apart;
    if (along <= 0 || aside > reach) return HUGE_VAL;
    return fmax(along - sqrt(reach * reach - aside * aside), 0);
}

static gas_time lay_following_leg(const gas_world *world, const gasi_actor *actor,
                                  const gasi_move *move, gasi_leg *leg, gas_time until) {
    const double reach = move->gap + both_radii(world, actor, gasi_actor_of(world, move->target));
    const double way = way_to_target(move, leg->from, reach);
    const double length = move->speed * gas_to_seconds(until - leg->since);
    if (way > length) {
        leg->to = point_along(leg->from, move->heading, length);
        leg->end = until >= move->end ? GASI_GIVES_UP : GASI_GOES_ON;
        return until;
    }
    leg->to = point_along(leg->from, move->heading, way);
    leg->end = GASI_ARRIVES;
    return leg->since + (way > 0 ? gasi_nearest_time(way / move->speed) : 0);
}

/* ---- Legs ---- */

gas_vec3 gasi_lift_to_arc(const gas_world *world, gas_vec3 point, float height, double share) {
    return point_along(point, gas_up(world->defs), 4 * share * (1 - share) * height);
}

gas_time gasi_lay_leg(const gas_world *world, const gasi_actor *actor, const gasi_move *move,
                      gasi_leg *leg, gas_time beat) {
    const gas_time end = move->end > leg->since ? move->end : leg->since;
    const gas_time until = beat < end ? beat : end;
    if (move->course != GASI_ON_PATH) return lay_following_leg(world, actor, move, leg, until);
    if (until == end) {
        leg->to = move->to;
        leg->end = GASI_ARRIVES;
        return end;
    }
    leg->to = gasi_point_on_path(world, move, until);
    leg->end = GASI_GOES_ON;
    return until;
}
