/* Questions about an actor. */
#include "game.h"

#include <math.h>

/* An actor's sphere reaches from its middle to its feet. */
#define PERSON_RADIUS 0.9F

bool has(const struct game *game, gas_actor actor, enum tag tag) {
    return gas_has_tag(game->world, actor, game->tags[tag]);
}

bool meets(const struct game *game, gas_actor actor, const char *condition) {
    const gas_condition found = gas_find_condition(game->defs, condition, NULL);
    return gas_matches(game->world, actor, gas_condition_query(game->defs, found));
}

float attribute_of(const struct game *game, gas_actor actor, const char *attribute) {
    return (float)gas_value(game->world, actor, gas_find_attribute(game->defs, attribute, NULL));
}

gas_ability_spec spec_of(const struct game *game, gas_actor actor, const char *ability) {
    return gas_find_spec(game->world, actor, gas_find_ability(game->defs, ability, NULL));
}

gas_vec3 position_of(const struct game *game, gas_actor actor) {
    return gas_placement_of(game->world, actor).position;
}

/* Until they first move, heroes face right and foes left. */
float facing_of(const struct game *game, gas_actor actor) {
    const float x = gas_placement_of(game->world, actor).facing.x;
    return x < 0 || (x == 0 && has(game, actor, TEAM_FOES)) ? -1 : 1;
}

float size_of(const struct game *game, gas_actor actor) {
    return gas_placement_of(game->world, actor).radius / PERSON_RADIUS;
}

gas_vec3 feet_of(const struct game *game, gas_actor actor) {
    gas_placement place = gas_placement_of(game->world, actor);
    place.position.y -= place.radius;
    return place.position;
}

struct motion motion_of(const struct game *game, gas_actor actor) {
    const struct motion *stored = gas_store_read(game->world, actor, game->motion);
    return stored ? *stored : (struct motion){0};
}

gas_actor nearest_enemy(const struct game *game, gas_actor actor, float range, bool only_ahead) {
    const enum tag enemies = has(game, actor, TEAM_HEROES) ? TEAM_FOES : TEAM_HEROES;
    const gas_vec3 here = position_of(game, actor);
    gas_actor nearest = {0};
    float least = INFINITY;
    EACH_ACTOR(other, game->world) {
        const gas_vec3 there = position_of(game, other);
        const float distance = gas_vec3_distance(here, there);
        if (fabsf(there.x - here.x) > range || distance >= least) continue;
        if (!has(game, other, enemies) || has(game, other, STATE_DEAD)) continue;
        if (only_ahead && (there.x - here.x) * facing_of(game, actor) < 0) continue;
        nearest = other;
        least = distance;
    }
    return nearest;
}

/* Asking the tasks, where a host could keep the REQUEST notices, leaves nothing to rebuild after a
 * rewind. */
bool find_request(const struct game *game, gas_actor actor, enum tag tag, gas_task_info *request) {
    gas_task task = {{0}, 0};
    while ((task = gas_next_task(game->world, actor, task)).serial) {
        gas_read_task(game->world, task, request);
        if (request->request.id == game->tags[tag].id) return true;
    }
    return false;
}
