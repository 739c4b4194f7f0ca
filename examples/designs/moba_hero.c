/* A MOBA hero: ranks and ratios, lifesteal, an execute, tenacity, cooldown reduction, shields. */
#include "design.h"

GAS_DECLARE_NEEDS(leech_needs, (gas_effect, heal), (gas_tag, amount), (gas_tag, from),
                  (gas_number_id, share));

static void drink(gas_activation *act, const gas_task_result *hit) {
    const leech_needs *my = act->needs;
    const double stolen =
        (hit->notice->old_value - hit->notice->value) * gas_number(act, my->share);
    if (stolen > 0)
        gas_apply_to(act, act->actor, my->heal,
                     &(gas_apply_desc){.callers = GAS_CALLERS({my->amount, stolen})}, NULL);
}

static void leech(gas_activation *act) {
    const leech_needs *my = act->needs;
    const gas_watch dealt = {GAS_ON(EXECUTED), .tag = my->from, .as_source = true, .repeat = true};
    gas_wait_for(act, &dealt, drink);
}

GAS_DECLARE_NEEDS(execute_needs, (gas_effect, hit), (gas_attribute, pool, "Health"));

static void execute(gas_activation *act) {
    const execute_needs *my = act->needs;
    if (!gas_commit_or_cancel(act)) return;
    gas_outcome outcome;
    gas_apply_to(act, act->target, my->hit, NULL, &outcome);
    if (gas_outcome_for(&outcome, my->pool).reached_minimum)
        gas_set_cooldown(act->world, act->actor, act->ability, 0);
}

GAS_DECLARE_NEEDS(shorten_needs, (gas_number_id, share, "target.Tenacity"));

static void shorten(gas_rule *rule) {
    const shorten_needs *my = rule->needs;
    rule->duration =
        gas_seconds(gas_to_seconds(rule->duration) * (1 - gas_rule_input(rule, my->share)));
}

GAS_DECLARE_NEEDS(shield_needs, (gas_number_id, size, "caller.Amount"));
GAS_DECLARE_STATE(shield_state, (double, absorbed));

static void absorb(gas_rule *rule) {
    const shield_needs *my = rule->needs;
    shield_state *state = rule->state;
    const double left = gas_rule_input(rule, my->size) - state->absorbed;
    const double taken = -rule->changes->amount < left ? -rule->changes->amount : left;
    state->absorbed += taken;
    rule->changes->amount += taken;
    if (taken == left) gas_rule_spend(rule, 1);
}

static gas_world *start_hero(gas_defs *defs) {
    gas_define_body(defs, &(gas_body_desc){.name = "Leech",
                                           .needs = GAS_NEEDS_OF(leech_needs),
                                           .activate = leech,
                                           .callbacks = GAS_CALLBACKS(drink)});
    gas_define_body(defs, &(gas_body_desc){.name = "Execute",
                                           .needs = GAS_NEEDS_OF(execute_needs),
                                           .routine.function = execute});
    gas_define_function(defs, &(gas_function_desc){.name = "Shorten",
                                                   .needs = GAS_NEEDS_OF(shorten_needs),
                                                   .run = shorten});
    gas_define_function(defs, &(gas_function_desc){.name = "Absorb",
                                                   .needs = GAS_NEEDS_OF(shield_needs),
                                                   .state = GAS_STATE_OF(shield_state),
                                                   .run = absorb,
                                                   .each_change = true});
    return start_design(defs, EXAMPLES_FOLDER "/designs/moba_hero.yaml");
}

static void shield(gas_world *world, gas_actor actor, double pool) {
    const gas_tag amount = gas_find_tag(gas_world_defs(world), "Amount", NULL);
    gas_apply(world, actor, effect_named(world, "Shield"),
              &(gas_apply_desc){.callers = GAS_CALLERS({amount, pool})}, NULL);
}

int main(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_world *world = start_hero(defs);
    const gas_actor hero = spawn(world, 1);
    const gas_actor foe = spawn(world, 2);
    gas_grant(world, hero, ability_named(world, "Firebolt"), &(gas_grant_desc){.level = 2});
    gas_grant(world, hero, ability_named(world, "Vampirism"), NULL);

    give(world, hero, "Hourglass");
    give(world, hero, "Hourglass");
    use(world, hero, "Firebolt", foe);
    expect(value_of(world, foe, "Health") == 390, "rank 2 deals 60 + 0.5 * Power");
    give(world, hero, "Ember");
    expect(use(world, hero, "Firebolt", foe) == GAS_OK, "at 100% reduction there is no cooldown");
    expect(value_of(world, foe, "Health") == 265 && value_of(world, hero, "Power") == 100,
           "+30% Power counts for fire spells alone");

    shield(world, foe, 100);
    shield(world, foe, 60);
    use(world, hero, "Firebolt", foe);
    expect(value_of(world, foe, "Health") == 265 &&
               gas_stacks(world, foe, effect_named(world, "Shield")) == 1,
           "the older shield breaks, and the newer takes the rest");

    give(world, hero, "Fang");
    use(world, hero, "Firebolt", foe);
    expect(value_of(world, foe, "Health") == 175 && value_of(world, hero, "Health") == 522.5,
           "lifesteal gives a quarter of the 90 that got through");

    use(world, hero, "Guillotine", foe);
    expect(use(world, hero, "Guillotine", spawn(world, 3)) == GAS_OK, "a kill resets the execute");
    expect(use(world, hero, "Guillotine", foe) == GAS_REFUSED, "a mere hit does not");

    give(world, hero, "Treads");
    give(world, hero, "Stun");
    expect(gas_time_left(world, hero, effect_named(world, "Stun")) == GAS_SECONDS(1.5),
           "tenacity shortens a stun");
    return finish(world, defs);
}
