/* The host's side of stock.Projectile: it flies each shot, and answers with what was hit. */
#include "game.h"

#define SHOT_RADIUS 0.35F
#define WAVE_HEIGHT 0.25F

static gas_vec3 launch_velocity(const struct game *game, gas_actor shot,
                                const gas_task_info *flight) {
    gas_vec3 toward = gas_vec3_sub(flight->target.point, position_of(game, shot));
    toward.z = 0;
    if (has(game, shot, SHOT_WAVE)) toward.y = 0;
    if (toward.x == 0 && toward.y == 0) toward.x = facing_of(game, shot);
    return gas_vec3_scale(gas_vec3_normalize(toward), (float)flight->amount);
}

/* The fighters' lanes differ only so that they can be told apart, so a shot tries each. */
static gas_target first_hit(const struct game *game, gas_actor shot, gas_vec3 from, gas_vec3 to) {
    static const float LANES[] = {0.25F, -0.25F};
    const char *victims = has(game, shot, SHOT_BOLT) ? "FoesToHit" : "HeroesToHit";
    gas_cast_desc cast = {.from = from,
                          .to = to,
                          .radius = SHOT_RADIUS,
                          .filter = gas_find_condition(game->defs, victims, NULL)};
    gas_cast_hit hit = {0};
    for (size_t i = 0; i < COUNT_OF(LANES) && !hit.target.actor.id; i++) {
        cast.from.z = cast.to.z = LANES[i];
        gas_cast_shot(game->world, &cast, &hit);
    }
    return hit.target;
}

void fly_shot(struct game *game, gas_actor shot) {
    gas_task_info flight;
    struct motion *motion = gas_store_edit(game->world, shot, game->motion);
    if (!motion || !find_request(game, shot, REQUEST_FLY, &flight)) return;
    if (motion->across == 0 && motion->up == 0) {
        const gas_vec3 velocity = launch_velocity(game, shot, &flight);
        motion->across = velocity.x;
        motion->up = velocity.y;
    }

    gas_vec3 from = position_of(game, shot);
    gas_vec3 to = {from.x + motion->across * STEP_SECONDS, from.y + motion->up * STEP_SECONDS,
                   from.z};
    if (has(game, shot, SHOT_WAVE)) from.y = to.y = ground_at(to.x) + WAVE_HEIGHT;
    gas_set_position(game->world, shot, to);

    const gas_target hit = first_hit(game, shot, from, to);
    if (hit.actor.id)
        gas_answer_request(game->world, flight.ticket, &(gas_answer){.targets = {&hit, 1}});
    else if (to.y < ground_at(to.x) || stop_at_walls(game, from.x, to.x) != to.x)
        gas_answer_request(game->world, flight.ticket, &(gas_answer){.failed = true});
}
