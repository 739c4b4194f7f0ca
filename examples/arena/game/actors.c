/* Questions about an actor. */
#include "game.h"

/* An actor's sphere reaches from its middle to its feet. */
#define PERSON_RADIUS 0.9F

bool has(const struct game *game, gas_actor actor, enum tag tag) {
    return gas_has_tag(game->world, actor, game->tags[tag]);
}

bool is_foe(const struct game *game, gas_actor actor) {
    return gas_team_of(game->world, actor).id == gas_team_named("Foes").id;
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

float facing_of(const struct game *game, gas_actor actor) {
    return gas_placement_of(game->world, actor).facing.x < 0 ? -1 : 1;
}

float size_of(const struct game *game, gas_actor actor) {
    return gas_placement_of(game->world, actor).radius / PERSON_RADIUS;
}

/* To the rules, all who walk are on one line. Lanes only let them be told apart. */
gas_vec3 feet_of(const struct game *game, gas_actor actor) {
    gas_placement place = gas_placement_of(game->world, actor);
    place.position.y -= place.radius;
    if (has(game, actor, KIND_HERO)) place.position.z += 0.3F;
    if (has(game, actor, KIND_MAGE)) place.position.z -= 0.4F;
    return place.position;
}

struct motion motion_of(const struct game *game, gas_actor actor) {
    const struct motion *stored = gas_store_read(game->world, actor, game->motion);
    return stored ? *stored : (struct motion){0};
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
