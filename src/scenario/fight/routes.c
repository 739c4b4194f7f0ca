/* The way from one point of the ground to another. It is the shortest that goes straight from
 * corner to corner of the world's walls. The host's scenery stops a bot too, but has no corners to
 * know. */
#include "scenario/fight/fight.h"

#include <gaskit/searches.h>
#include <gaskit/walls.h>

#include <math.h>

enum { MOST_CORNERS = 128 };
/* How far a bot keeps from a wall, in world units. */
#define CLEARANCE 0.01F

typedef struct corner {
    gas_vec3 point;
    float least;    /* No way through it can be shorter. */
    float so_far;   /* Of the shortest way to it that has been found. */
    gas_vec3 first; /* The first corner on that way. */
    bool is_settled;
} corner;

typedef struct search {
    gasi_fight *fight;
    gas_placement from;
    gas_vec3 to;
    corner corners[MOST_CORNERS];
    size_t count;
} search;

static bool reserve(gasi_fight *fight, gasi_array *array, size_t count, size_t size) {
    return gasi_array_reserve(&fight->play->reading.memory, array, count, size) ||
           gasi_out_of_memory(&fight->play->reading);
}

float gasi_way_to_wall(gasi_fight *fight, gas_vec3 from, gas_vec3 to, float radius) {
    gas_contact wall;
    if (!gas_sweep_scenery(fight->play->world, from, to, radius, &wall)) return INFINITY;
    return fmaxf(wall.distance - CLEARANCE / 2, 0);
}

/* Its goal may stand nearer to a wall than the bot's own body can. */
bool gasi_has_clear_way(gasi_fight *fight, gas_vec3 from, gas_vec3 to, float radius) {
    const float way = gasi_way_to_wall(fight, from, to, radius);
    return isinf(way) || (gas_vec3_distance(from, to) - way <= 2 * radius &&
                          gas_can_see(fight->play->world, from, to));
}

/* ---- Corners ---- */

/* With too many, those that are furthest out of the way are left out. */
static void add_corner(search *route, gas_vec3 point) {
    const float least =
        gas_vec3_distance(route->from.position, point) + gas_vec3_distance(point, route->to);
    size_t place = route->count < MOST_CORNERS ? route->count++ : MOST_CORNERS;
    for (; place && route->corners[place - 1].least > least; place--)
        if (place < MOST_CORNERS) route->corners[place] = route->corners[place - 1];
    if (place < MOST_CORNERS)
        route->corners[place] = (corner){point, least, INFINITY, point, false};
}

static void add_corners_of(search *route, const gas_wall *wall) {
    const gas_vec3 up = gas_up(gas_world_defs(route->fight->play->world));
    const gas_vec3 from = gasi_level_with(route->fight, wall->from, route->from.position);
    const gas_vec3 to = gasi_level_with(route->fight, wall->to, route->from.position);
    gas_vec3 along = gas_vec3_direction(from, to);
    if (gas_vec3_dot(along, along) == 0) along = (gas_vec3){1, 0, 0};
    const gas_vec3 across = gas_vec3_cross(along, up);
    const float out = wall->thickness / 2 + route->from.radius + CLEARANCE;
    for (int side = -1; side <= 1; side += 2) {
        const gas_vec3 aside = gas_vec3_scale(across, (float)side * out);
        add_corner(route, gas_vec3_add_scaled(gas_vec3_add(from, aside), along, -out));
        add_corner(route, gas_vec3_add_scaled(gas_vec3_add(to, aside), along, out));
    }
}

static void add_corners_held_by(search *route, gas_actor holder) {
    gasi_fight *fight = route->fight;
    const size_t count = gas_walls_of(fight->play->world, holder, NULL, 0);
    if (!count || !reserve(fight, &fight->walls, count, sizeof(gas_wall))) return;
    gas_walls_of(fight->play->world, holder, fight->walls.items, count);
    for (size_t i = 0; i < count; i++)
        add_corners_of(route, (const gas_wall *)fight->walls.items + i);
}

/* ---- A* ---- */

/* `via` is NULL for the start. A corner that the bot is at already is no place to go to. */
static void reach_out(search *route, const corner *via) {
    const gas_vec3 from = via ? via->point : route->from.position;
    for (corner *next = route->corners; next < route->corners + route->count; next++) {
        const float leg = gas_vec3_distance(from, next->point);
        const float length = (via ? via->so_far : 0) + leg;
        if (next->is_settled || length >= next->so_far || leg == 0 ||
            !isinf(gasi_way_to_wall(route->fight, from, next->point, route->from.radius)))
            continue;
        next->so_far = length;
        next->first = via ? via->first : next->point;
    }
}

static corner *most_promising(search *route) {
    corner *best = NULL;
    float least = INFINITY;
    for (corner *next = route->corners; next < route->corners + route->count; next++) {
        const float length = next->so_far + gas_vec3_distance(next->point, route->to);
        if (next->is_settled || length >= least) continue;
        best = next;
        least = length;
    }
    return best;
}

bool gasi_find_corner(gasi_fight *fight, gas_placement from, gas_vec3 to, gas_vec3 *first) {
    search route = {fight, from, to, .count = 0};
    gas_actor holder = {0};
    do {
        add_corners_held_by(&route, holder);
    } while ((holder = gas_actor_next(fight->play->world, holder)).id);
    reach_out(&route, NULL);
    for (corner *next; (next = most_promising(&route));) {
        if (gasi_has_clear_way(fight, next->point, to, from.radius)) {
            *first = next->first;
            return true;
        }
        next->is_settled = true;
        reach_out(&route, next);
    }
    return false;
}
