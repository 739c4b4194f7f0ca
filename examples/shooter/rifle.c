/* Firing and reloading. */
#include "game.h"

#include <math.h>

enum { BULLET, DOWN, POINT }; /* Fire's `uses`. */
enum { ROUNDS, INTERVAL };    /* Its `numbers`. With 0 rounds it fires while it is held. */
enum { CAPACITY, DURATION };  /* Reload's `numbers`. */

static const float RANGE = 50;

static void shoot(gas_activation *act) {
    gas_target aim;
    if (!gas_commit_or_cancel(act) || !gas_aim_of(act->world, act->actor, &aim)) return;

    const gas_vec3 muzzle = gas_placement_of(act->world, act->actor).position;
    const gas_cast_desc shot = {
        .ago = gas_lag_of(act->world, act->actor),
        .from = muzzle,
        .to = gas_vec3_add_scaled(muzzle, gas_vec3_direction(muzzle, aim.point), RANGE),
        .ignored = act->actor,
    };
    gas_cast_hit hit;
    if (gas_cast_shot(act->world, &shot, &hit) != GAS_OK || !hit.target.actor.id) return;

    const gas_apply_desc where = {.context = &(gas_context){.hit = &hit.target}};
    gas_outcome outcome; /* Empty on a client, which predicts only the cue. */
    gas_apply_to(act, hit.target.actor, gas_uses(act, BULLET)->effect, &where, &outcome);
    if (gas_outcome_for(&outcome, rules_of(act->world)->health).reached_minimum) {
        gas_apply_to(act, hit.target.actor, gas_uses(act, DOWN)->effect, NULL, NULL);
        gas_apply_to_self(act, gas_uses(act, POINT)->effect);
    }
}

static void on_interval(gas_activation *act, const gas_task_result *result) {
    shoot(act);
    if (result->status == GAS_TASK_COMPLETED) gas_end(act);
}

static void fire(gas_activation *act) {
    const uint32_t rounds = (uint32_t)gas_number(act, ROUNDS);
    const gas_time interval = gas_number_as_time(act, INTERVAL);
    shoot(act);
    if (rounds == 0) gas_wait_release(act, GAS_THEN_END);
    if (rounds == 1)
        gas_end(act);
    else
        gas_wait_repeat(act, interval, rounds ? rounds - 1 : GAS_ENDLESS, on_interval);
}

static double rounds_to_load(gas_activation *act) {
    const game *rules = rules_of(act->world);
    const double room =
        gas_number(act, CAPACITY) - gas_value(act->world, act->actor, rules->magazine);
    return fmin(room, gas_value(act->world, act->actor, rules->reserve));
}

static bool can_reload(gas_activation *act) {
    return rounds_to_load(act) > 0;
}

static void add(gas_activation *act, gas_attribute attribute, double amount) {
    const double base = gas_base(act->world, act->actor, attribute);
    gas_set_base(act->world, act->actor, attribute, base + amount);
}

/* Rounds move only here, so a reload that is interrupted has nothing to undo. */
static void on_loaded(gas_activation *act, const gas_task_result *result) {
    (void)result;
    const double rounds = rounds_to_load(act);
    add(act, rules_of(act->world)->reserve, -rounds);
    add(act, rules_of(act->world)->magazine, rounds);
    gas_end(act);
}

static void reload(gas_activation *act) {
    gas_wait_delay(act, gas_number_as_time(act, DURATION), on_loaded);
}

void define_rifle(gas_defs *defs) {
    gas_define_body(defs, &(gas_body_desc){.name = "Fire",
                                           .needs_uses = "effect, effect, effect",
                                           .needs_numbers = "rounds, interval",
                                           .activate = fire,
                                           .callbacks = GAS_CALLBACKS(on_interval)});
    gas_define_body(defs, &(gas_body_desc){.name = "Reload",
                                           .needs_numbers = "capacity, duration",
                                           .can_activate = can_reload,
                                           .activate = reload,
                                           .callbacks = GAS_CALLBACKS(on_loaded)});
}
