/* A projectile is an actor that carries the effect's spec, so it still hits after its caster has
 * died. The library flies it, as a swept move. Or, if its flight has a `request`, the host does: it
 * gets that request from the actor, and answers with what was hit. */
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

GAS_DECLARE_NEEDS(flight_needs, (gas_tag, request, ""), (gas_number_id, speed),
                  (gas_number_id, lifetime));

static gas_effect_spec payload_of(const gas_activation *act) {
    return gas_next_effect_spec(act->world, act->actor, (gas_effect_spec){{0}, 0});
}

static void deliver(gas_activation *act, const gas_target *hit) {
    if (gas_actor_exists(act->world, hit->actor))
        gas_apply_effect_spec(act->world, hit->actor, payload_of(act), hit, NULL);
}

/* ---- Flown by the library ---- */

static void meet(gas_activation *act, const gas_task_result *result) {
    const gas_notice *notice = result->notice;
    if (notice && notice->kind == GAS_NOTICE_MOTION && notice->reason == GAS_MOTION_STARTED) return;
    if (notice && notice->kind == GAS_NOTICE_CONTACT)
        deliver(act, &(gas_target){notice->source, GAS_TARGET_HIT, .point = notice->position});
    gas_end(act);
}

/* Zero, which is the way that it faces, if it has no target. */
static gas_vec3 way_to(gas_activation *act, const gas_target *aim) {
    gas_world *world = act->world;
    if (!aim || (aim->kind == GAS_TARGET_ACTOR && !gas_actor_exists(world, aim->actor)))
        return (gas_vec3){0, 0, 0};
    const gas_vec3 goal =
        aim->kind == GAS_TARGET_ACTOR ? gas_placement_of(world, aim->actor).position : aim->point;
    return gas_vec3_sub(goal, gas_placement_of(world, act->actor).position);
}

static void propel(gas_activation *act, const gas_target *aim, double speed, gas_time lifetime) {
    /* As its caster's, it passes by that one and its allies. */
    gas_effect_info payload;
    if (payload_of(act).serial &&
        gas_read_effect_spec(act->world, payload_of(act), &payload) == GAS_OK &&
        gas_actor_exists(act->world, payload.source))
        gas_set_owner(act->world, act->actor, payload.source);
    gas_wait_for(act, &(gas_watch){GAS_ON(CONTACT) | GAS_ON(MOTION), .repeat = true}, meet);
    const gas_move_desc move = {.direction = way_to(act, aim),
                                .speed = (float)speed,
                                .time = lifetime,
                                .touches = GAS_TOUCH_NON_ALLIES};
    if (gas_propel(act->world, act->actor, &move) != GAS_OK) gas_end_cancelled(act);
}

/* ---- Flown by the host ---- */

static void land(gas_activation *act, const gas_task_result *hits) {
    for (size_t i = 0; hits->status == GAS_TASK_COMPLETED && i < hits->targets.count; i++)
        deliver(act, &hits->targets.items[i]);
    gas_end(act);
}

static void fly(gas_activation *act) {
    const flight_needs *my = act->needs;
    const gas_targets targets = gas_targets_of(act);
    const gas_target *aim = targets.count ? targets.items : NULL;
    const double speed = gas_number(act, my->speed);
    const gas_time lifetime = gas_number_as_time(act, my->lifetime);
    if (my->request.id)
        gas_with_timeout(act, gas_wait_request(act, my->request, speed, aim, land), lifetime);
    else
        propel(act, aim, speed, lifetime);
}

static void vanish(gas_activation *act, gas_end_reason reason) {
    (void)reason;
    if (gas_actor_exists(act->world, act->actor)) gas_actor_destroy(act->world, act->actor);
}

const gas_body_desc GASI_FLIGHT = {
    .name = "stock.Flight",
    .description =
        "Flies a stock.Projectile straight, and applies its effect to the first actor that it meets who is no ally of the caster's. With a `request`, the host flies it, and says what was hit. The lifetime is in seconds.",
    .needs = GAS_NEEDS_OF(flight_needs),
    .activate = fly,
    .end = vanish,
    .callbacks = GAS_CALLBACKS(land, meet)};
