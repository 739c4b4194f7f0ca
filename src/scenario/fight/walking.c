/* Bots' legs. The fight is their host, so it moves them as a game does its players: a stride at
 * each step, along the ground, and never through a wall. */
#include "scenario/fight/fight.h"

#include <gaskit/moves.h>
#include <gaskit/shapes.h>

#include <math.h>

/* It comes this much of its reach from its quarry, so that rounding cannot leave it outside. */
#define NEAR_ENOUGH 0.99
/* It looks this often for a way round the walls, and at each corner. */
#define RETHINK GAS_SECOND

gas_vec3 gasi_level_with(const gasi_fight *fight, gas_vec3 point, gas_vec3 other) {
    if (gas_up(gas_world_defs(fight->play->world)).z != 0)
        point.z = other.z;
    else
        point.y = other.y;
    return point;
}

static bool is_same_point(gas_vec3 a, gas_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* ---- Whether it walks ---- */

static double speed_of(const gasi_fight *fight, const gasi_fighter *bot) {
    const gas_formula *speed = bot->plan->speed;
    if (!speed) return GASI_USUAL_SPEED;
    const double value = gasi_evaluate_on(fight->play->world, speed, bot->actor, bot->actor);
    return isfinite(value) ? value : 0;
}

static bool is_casting_at_another(gas_world *world, gas_actor actor) {
    gas_run_info info;
    for (gas_run next = {{0}, 0};
         (next = gas_next_run(world, actor, (gas_ability){0}, next)).serial;)
        if (gas_read_run(world, next, &info) == GAS_OK && info.target.id &&
            info.target.id != actor.id)
            return true;
    return false;
}

static bool is_free_to_walk(const gasi_fight *fight, const gasi_fighter *bot) {
    gas_world *world = fight->play->world;
    return bot->standing && gas_actor_exists(world, bot->actor) &&
           gas_actor_exists(world, bot->chase.quarry) && !gas_motion_of(world, bot->actor, NULL) &&
           !is_casting_at_another(world, bot->actor) && speed_of(fight, bot) > 0;
}

gas_time gasi_next_stride(gasi_fight *fight, gasi_fighter *bot) {
    gasi_legs *legs = &bot->legs;
    const bool was_walking = legs->are_walking;
    legs->are_walking = bot->chase.quarry.id && is_free_to_walk(fight, bot);
    if (!legs->are_walking) return GASI_NEVER;
    if (!was_walking) {
        legs->since = gas_actor_now(fight->play->world, bot->actor, (gas_clock){0});
        legs->rethinks_at = fight->now;
    }
    return gasi_next_multiple(fight, fight->plan->step);
}

/* ---- A stride ---- */

/* Where it stops, with nothing in its way. */
static gas_vec3 point_in_reach(const gasi_fight *fight, gas_vec3 from, gas_vec3 quarry,
                               double reach) {
    const gas_vec3 ground = gasi_level_with(fight, quarry, from);
    const double rise = gas_vec3_distance(ground, quarry);
    const double near = NEAR_ENOUGH * reach;
    const double short_by = near > rise ? sqrt(near * near - rise * rise) : 0;
    if (gas_vec3_distance(from, ground) <= short_by) return from;
    return gas_vec3_add_scaled(ground, gas_vec3_direction(ground, from), (float)short_by);
}

/* With no way round, it goes as near as the walls let it. */
static gas_vec3 next_point(gasi_fight *fight, gasi_fighter *bot, gas_placement place) {
    gasi_legs *legs = &bot->legs;
    const gas_vec3 quarry = gas_placement_of(fight->play->world, bot->chase.quarry).position;
    const gas_vec3 ground = gasi_level_with(fight, quarry, place.position);
    const gas_vec3 stop = point_in_reach(fight, place.position, quarry, bot->chase.reach);
    const bool only_lacks_range = !bot->chase.lacks_sight && !is_same_point(stop, place.position);
    if (only_lacks_range && isinf(gasi_way_to_wall(fight, place.position, stop, place.radius)))
        return stop;
    if (gasi_has_clear_way(fight, place.position, ground, place.radius))
        return bot->chase.lacks_sight ? ground : stop;
    if (legs->rethinks_at <= fight->now ||
        (legs->has_corner && is_same_point(legs->corner, place.position))) {
        legs->has_corner = gasi_find_corner(fight, place, ground, &legs->corner);
        legs->rethinks_at = fight->now + RETHINK;
    }
    return legs->has_corner ? legs->corner : ground;
}

/* A stride ends at a corner, so that the straight line to its end is the way that was walked. */
static void stride(gasi_fight *fight, gasi_fighter *bot) {
    gas_world *world = fight->play->world;
    const gas_time now = gas_actor_now(world, bot->actor, (gas_clock){0});
    const double length = speed_of(fight, bot) * gas_to_seconds(now - bot->legs.since);
    bot->legs.since = now;
    gas_placement place = gas_placement_of(world, bot->actor);
    const gas_vec3 point = next_point(fight, bot, place);
    const gas_vec3 heading = gas_vec3_direction(place.position, point);
    const double way = fmin(length, gasi_way_to_wall(fight, place.position, point, place.radius));
    if (!(way > 0) || is_same_point(point, place.position)) return;
    place.position = way < gas_vec3_distance(place.position, point)
                         ? gas_vec3_add_scaled(place.position, heading, (float)way)
                         : point;
    place.facing = heading;
    gasi_follow_call(fight, gas_set_placement(world, bot->actor, place));
}

/* Any move may take a target out of reach, and most come with no notice. */
static void watch_places(gasi_fight *fight) {
    gas_world *world = fight->play->world;
    bool has_moved = false;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        gasi_fighter *fighter = &fight->fighters[i];
        if (!fighter->standing || !gas_actor_exists(world, fighter->actor)) continue;
        const gas_vec3 position = gas_placement_of(world, fighter->actor).position;
        has_moved = has_moved || !is_same_point(position, fighter->last_position);
        fighter->last_position = position;
        fighter->is_placed = fighter->is_placed || gasi_is_placed(fight, fighter);
    }
    for (size_t i = 0; has_moved && i < fight->plan->fighter_count; i++)
        if (fight->fighters[i].plan->has_reach) fight->fighters[i].looks_at = fight->now;
}

void gasi_walk_bots(gasi_fight *fight) {
    const bool is_step =
        fight->now > fight->walked_at && (fight->now - fight->start) % fight->plan->step == 0;
    if (is_step) fight->walked_at = fight->now;
    for (size_t i = 0; is_step && i < fight->plan->fighter_count; i++) {
        gasi_fighter *bot = &fight->fighters[i];
        if (bot->legs.are_walking && is_free_to_walk(fight, bot)) stride(fight, bot);
    }
    watch_places(fight);
}
