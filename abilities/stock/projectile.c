/* A projectile is an actor that carries the effect's spec, so it still hits after its caster has
 * died. The host flies it: it gets a request from that actor, and answers with what was hit.
 * For one that the library flies, spawn a template whose touch `applies` the effect. */
#include "bodies.h"

GAS_DECLARE_NEEDS(projectile_needs, (gas_effect, hit), (gas_ability, flight));

static void launch(gas_activation *act) {
    if (!gas_commit_or_cancel(act)) return;
    const projectile_needs *my = act->needs;
    gas_world *world = act->world;
    const gas_actor shot = gas_actor_create(world, 0);
    gas_target aim;
    const gas_activate_desc flight = {
        .targets = gas_aim_of(world, act->actor, &aim) && !act->target.id ? (gas_targets){&aim, 1}
                                                                          : gas_targets_of(act)};
    const gas_placement from = gas_placement_of(world, act->actor);
    gas_set_placement(world, shot, (gas_placement){from.position, from.facing, 0});
    gas_prepare_effect_spec(act, shot, my->hit);
    if (gas_activate_once(world, shot, my->flight, act->level, &flight, NULL) != GAS_OK)
        gas_actor_destroy(world, shot);
    gas_end(act);
}

const gas_body_desc GASI_PROJECTILE = {
    .name = "stock.Projectile",
    .description =
        "Makes an actor that carries the effect's spec, so that it still hits after its caster has died. That actor runs the ability, which is a stock.Flight.",
    .needs = GAS_NEEDS_OF(projectile_needs),
    .activate = launch};

GAS_DECLARE_NEEDS(flight_needs, (gas_tag, request), (gas_number_id, speed),
                  (gas_number_id, lifetime));

static void land(gas_activation *act, const gas_task_result *hits) {
    const gas_effect_spec payload =
        gas_next_effect_spec(act->world, act->actor, (gas_effect_spec){{0}, 0});
    for (size_t i = 0; hits->status == GAS_TASK_COMPLETED && i < hits->targets.count; i++) {
        const gas_target *hit = &hits->targets.items[i];
        if (gas_actor_exists(act->world, hit->actor))
            gas_apply_effect_spec(act->world, hit->actor, payload, hit, NULL);
    }
    gas_end(act);
}

static void fly(gas_activation *act) {
    const flight_needs *my = act->needs;
    const gas_targets targets = gas_targets_of(act);
    const gas_task flight = gas_wait_request(act, my->request, gas_number(act, my->speed),
                                             targets.count ? targets.items : NULL, land);
    gas_with_timeout(act, flight, gas_number_as_time(act, my->lifetime));
}

static void vanish(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    if (gas_actor_exists(act->world, act->actor)) gas_actor_destroy(act->world, act->actor);
}

const gas_body_desc GASI_FLIGHT = {
    .name = "stock.Flight",
    .description =
        "Asks the host to fly a stock.Projectile, by a request with the tag, and applies its effect to what the host says was hit. The lifetime is in seconds.",
    .needs = GAS_NEEDS_OF(flight_needs),
    .activate = fly,
    .end = vanish,
    .callbacks = GAS_CALLBACKS(land)};
