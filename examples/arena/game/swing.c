/* A body of the game's own, for every melee blow. It plays a montage, and at the montage's notify
 * hits whoever is in front, with knockback and hit-stop. */
#include "game.h"

#define HIT_STOP_BY_KNOCKBACK (8 * GAS_MILLISECOND)

/* The body's own uses come first, and then the ability's. */
enum { STRIKE, DAMAGE_VALUE, WINDING_UP, MONTAGE, WOUND, VICTIMS };
enum { DAMAGE, KNOCKBACK };

static void hit(gas_activation *act, gas_actor victim) {
    const struct game *game = act->user;
    const gas_apply_desc blow = {
        .callers = GAS_CALLERS({gas_uses(act, DAMAGE_VALUE)->tag, gas_number(act, DAMAGE)})};
    if (gas_apply_to(act, victim, gas_uses(act, WOUND)->effect, &blow, NULL) != GAS_OK) return;

    const float knockback = (float)gas_number(act, KNOCKBACK), size = size_of(game, victim);
    struct motion *pushed = gas_store_edit(act->world, victim, game->motion);
    if (pushed) pushed->across = facing_of(game, act->actor) * knockback / (size * size);
    const gas_time stop = 24 * GAS_MILLISECOND + (gas_time)knockback * HIT_STOP_BY_KNOCKBACK;
    gas_hold(act->world, act->actor, stop);
    gas_hold(act->world, victim, stop);
}

static void strike(gas_activation *act, const gas_task_result *notify) {
    (void)notify;
    const struct game *game = act->user;
    gas_remove_effects(act->world, act->actor,
                       &(gas_effect_filter){.effect = gas_uses(act, WINDING_UP)->effect});
    /* A sphere finds those whose own spheres it meets, and a person's is wider than its body. */
    const gas_targeting around = {GAS_SHAPE_SPHERE_AT_OWNER,
                                  .radius = attribute_of(game, act->actor, "Reach") - 0.6F,
                                  .filter = gas_uses(act, VICTIMS)->condition};
    const gas_targets found = gas_find_targets(act, &around);
    for (size_t i = 0; i < found.count; i++) {
        const float gap =
            position_of(game, found.items[i].actor).x - position_of(game, act->actor).x;
        if (gap * facing_of(game, act->actor) > -0.4F) hit(act, found.items[i].actor);
    }
}

static void swing(gas_activation *act) {
    if (!gas_commit_or_cancel(act)) return;
    gas_apply_for_run(act, act->actor, gas_uses(act, WINDING_UP)->effect);
    gas_wait_montage(act, gas_uses(act, MONTAGE)->montage, NULL, GAS_THEN_END);
    gas_wait_event(act, gas_uses(act, STRIKE)->tag, strike);
}

gas_status define_swing(struct game *game) {
    return gas_define_body(game->defs,
                           &(gas_body_desc){.name = "Swing",
                                            .uses = "Event.Strike, Data.Damage, WindingUp",
                                            .needs_uses = "montage, effect, condition",
                                            .needs_numbers = "damage, knockback",
                                            .activate = swing,
                                            .callbacks = GAS_CALLBACKS(strike),
                                            .user = game});
}
