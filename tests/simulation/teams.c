#include "teams.h"

static const char *const TEAMS[] = {"Red", "Blue", "Grey"};
static const char *const TESTS[] = {"enemies(source, target)", "!allies(target, source) | A",
                                    "owns(source, target) | !B", "!on_team(target, Red)"};

/* A patch may change the relations, and add or drop a rule. */
void define_teams(gas_defs *defs, uint64_t roll) {
    static const char *const REDIRECTS[] = {"source_of(source, E1)", "source_of(target, E2)",
                                            "owner_of(target)"};
    gas_define_team(defs, &(gas_team_desc){"Red", .allies = ONE_IN(3) ? "Blue" : NULL});
    gas_define_team(defs, &(gas_team_desc){"Blue", .enemies = ONE_IN(3) ? "Blue" : NULL});
    gas_define_team(defs, &(gas_team_desc){"Grey", .peaceful = ONE_IN(2)});
    if (!ONE_IN(4))
        gas_define_target_rule(
            defs, &(gas_target_rule_desc){"Mist", ONE_IN(2) ? "!C | Power > 12" : ONE_OF(TESTS),
                                          .abilities = ONE_IN(2) ? "!A" : NULL});
    if (!ONE_IN(4))
        gas_define_target_rule(
            defs, &(gas_target_rule_desc){"Lure", .redirect = ONE_OF(REDIRECTS),
                                          .condition = ONE_IN(2) ? ONE_OF(TESTS) : NULL});
}

static const gas_trigger TURNCOAT = {"team_changed", .steps = GAS_STEPS(GAS_DO("apply", "E3"))};

void put_teams_in_effect(gas_effect_desc *desc, gas_modifier_desc *modifier, uint64_t roll) {
    if (ONE_IN(4)) modifier->if_target = ONE_OF(TESTS);
    if (!desc->duration.kind) return;
    if (ONE_IN(3)) desc->team = ONE_IN(2) ? "source" : ONE_OF(TEAMS);
    if (ONE_IN(5)) desc->active_if = ONE_OF(TESTS);
    if (desc->script.triggers.count || !ONE_IN(3)) return;
    desc->script.triggers.items = &TURNCOAT;
    desc->script.triggers.count = 1;
}

static const gas_step_desc STEPS[] = {
    GAS_DO("set_team", "source"), GAS_DO("set_team", "Grey"), GAS_DO("set_team", "none"),
    GAS_DO("set_owner", "source"),
    GAS_DO("set_relation", "ally", {"between", "Red"}, {"and", "Grey"})};

void put_teams_in_ability(gas_ability_desc *desc, gas_step_desc *step, uint64_t roll) {
    static const gas_magnitude RANGES[] = {GAS_VALUE(4), GAS_VALUE(7), GAS_FORMULA("Power / 2"),
                                           GAS_FORMULA("level + Speed")};
    static const char *const TARGETS[] = {"enemies, neutrals", "allies, nothing", "anyone, points",
                                          "points", "self, enemies, dead"};
    if (ONE_IN(3)) desc->range = ONE_OF(RANGES);
    if (ONE_IN(3)) desc->targets = ONE_OF(TARGETS);
    desc->needs_sight = ONE_IN(5);
    if (ONE_IN(2)) *step = ONE_OF(STEPS);
}

static gas_team any_team(uint64_t roll) {
    return ONE_IN(4) ? (gas_team){DIE(3)} : gas_team_named(ONE_OF(TEAMS));
}

bool change_teams(gas_world *world, uint64_t roll) {
    if (!ONE_IN(8) || !gas_defs_count(gas_world_defs(world), GAS_KIND_TEAM)) return false;
    const gas_actor actor = ANY_ACTOR;
    const uint32_t move = DIE(8);
    if (move <= 2) gas_set_team(world, actor, any_team(FRESH));
    if (move == 3) gas_set_relation(world, any_team(FRESH), any_team(FRESH), DIE(3));
    if (move == 4) gas_set_owner(world, actor, (gas_actor){0});
    if (move >= 5) gas_set_owner(world, actor, ANY_ACTOR);
    return true;
}

static const char *check_owners(gas_world *world, gas_actor actor) {
    const gas_actor owner = gas_owner_of(world, actor);
    gas_actor listed = {0};
    while (owner.id && (listed = gas_next_owned(world, owner, listed)).id && listed.id != actor.id)
        continue;
    if (owner.id && !listed.id) return "an owner does not list what it owns";
    gas_actor last = actor;
    for (size_t links = 0; gas_owner_of(world, last).id; last = gas_owner_of(world, last))
        if (++links > gas_actor_count(world)) return "actors own one another in a circle";
    return gas_credit_for(world, actor).id == last.id ? NULL
                                                      : "credit does not go to the last owner";
}

const char *check_teams(gas_world *world) {
    if (!gas_defs_count(gas_world_defs(world), GAS_KIND_TEAM)) return NULL;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        const char *fault = check_owners(world, actor);
        if (fault) return fault;
        if (gas_relation_of(world, actor, actor) != GAS_ALLY) return "an actor is not its own ally";
        for (gas_actor other = actor; (other = gas_actor_next(world, other)).id;)
            if (gas_relation_of(world, actor, other) != gas_relation_of(world, other, actor))
                return "a relation differs from its two sides";
    }
    return NULL;
}
