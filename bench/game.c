/* The definitions and actors that the gameplay workloads share. */
#include "bench.h"

static const char *const HELD_TAGS[HELD] = {"Class.Mage",  "Item.Staff",  "Race.Elf",
                                            "State.Alive", "State.Armed", "State.Silenced",
                                            "Team.Red",    "Zone.Forest"};

static void strike(gas_activation *act) {
    gas_commit(act);
    gas_end(act);
}

static void land(gas_activation *act, const gas_task_result *result) {
    (void)result;
    if (gas_commit(act) == GAS_OK) gas_apply_to_targets(act, gas_uses(act, 0)->effect);
    gas_end(act);
}

static void wind_up(gas_activation *act) {
    gas_wait_delay(act, GAS_SECONDS(0.25), land);
}

static void define_effects(gas_defs *defs) {
    gas_define_effect(defs, &(gas_effect_desc){"Hit", .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                          "Health", GAS_ADD, GAS_VALUE(-1)))});
    gas_define_effect(
        defs, &(gas_effect_desc){
                  "Haste", GAS_VALUE(10), .grants_tags = "State.Hasted",
                  .modifiers = GAS_MODIFIERS(GAS_MODIFIER("Speed", GAS_MULTIPLY, GAS_VALUE(1.5)),
                                             GAS_MODIFIER("Agility", GAS_ADD, GAS_VALUE(5)))});
    gas_define_effect(defs, &(gas_effect_desc){"Buff", GAS_VALUE(1e6),
                                               .modifiers = GAS_MODIFIERS(
                                                   GAS_MODIFIER("Speed", GAS_ADD, GAS_VALUE(1)))});
    gas_define_effect(defs, &(gas_effect_desc){"Regen", GAS_INFINITE, GAS_VALUE(1), true,
                                               .modifiers = GAS_MODIFIERS(
                                                   GAS_MODIFIER("Health", GAS_ADD, GAS_VALUE(1)))});
}

static gas_defs *define_game(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    for (size_t i = 0; i < HELD; i++)
        gas_define_tags(defs, HELD_TAGS[i]);
    gas_define_tags(defs,
                    "Ability.Strike, Ability.Fire, State.Casting, State.Hasted, State.Stunned");
    gas_define_attribute_set(
        defs,
        &(gas_attribute_set_desc){
            "Stats",
            GAS_ATTRIBUTES({"Health", 1e9, .min = GAS_VALUE(0)}, {"Mana", 1e9, .min = GAS_VALUE(0)},
                           {"Speed", .base = 100}, {"Agility", .base = 10}, {"Armour", .base = 10},
                           {"Power", .base = 10}, {"Luck", .base = 10}, {"Stamina", .base = 10})});
    define_effects(defs);
    gas_ability_desc ability = {"Strike",
                                .tags = "Ability.Strike",
                                .owns_tags = "State.Casting",
                                .required = "State.Armed",
                                .blocked_by = "State.Stunned",
                                .cost = GAS_COSTS({"Mana", GAS_VALUE(1)}),
                                .activate = strike};
    gas_define_ability(defs, &ability);
    ability.name = "Blocked";
    ability.blocked_by = "State.Silenced";
    gas_define_ability(defs, &ability);
    gas_define_ability(
        defs,
        &(gas_ability_desc){"Fireball", .tags = "Ability.Fire", .owns_tags = "State.Casting",
                            .cancelled_by = "State.Stunned",
                            .cost = GAS_COSTS({"Mana", GAS_VALUE(1)}), .cooldown = GAS_VALUE(0.5),
                            .uses = "Hit", .activate = wind_up, .callbacks = GAS_CALLBACKS(land)});
    require(gas_defs_freeze(defs) == GAS_OK, gas_defs_error(defs)->message);
    return defs;
}

game make_game(size_t actors) {
    return make_game_of(define_game(), actors);
}

game make_game_of(gas_defs *defs, size_t actors) {
    const game g = {defs,
                    gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL),
                    allocate(actors, sizeof(gas_actor)),
                    actors,
                    gas_find_attribute(defs, "Health", NULL),
                    gas_find_attribute(defs, "Mana", NULL),
                    gas_find_attribute(defs, "Speed", NULL),
                    gas_find_effect(defs, "Hit", NULL),
                    gas_find_effect(defs, "Haste", NULL),
                    gas_find_effect(defs, "Buff", NULL),
                    gas_find_effect(defs, "Regen", NULL),
                    gas_find_ability(defs, "Strike", NULL),
                    gas_find_ability(defs, "Blocked", NULL),
                    gas_find_ability(defs, "Fireball", NULL)};
    const gas_attribute_set stats = gas_find_attribute_set(defs, "Stats", NULL);
    gas_tag tags[HELD];
    for (size_t i = 0; i < HELD; i++)
        tags[i] = gas_find_tag(defs, HELD_TAGS[i], NULL);
    for (size_t n = 0; n < actors; n++) {
        g.actors[n] = gas_actor_create(g.world, n + 1);
        gas_add_attributes(g.world, g.actors[n], stats);
        for (size_t i = 0; i < HELD; i++)
            gas_add_tag(g.world, g.actors[n], tags[i]);
        require(drain(g.world, GAS_NOTICE_TAG_ADDED) == HELD, "making an actor");
    }
    return g;
}

game make_crowd(size_t actors) {
    game g = make_game(actors);
    for (size_t phase = 0; phase < HERTZ; phase++) {
        for (size_t i = phase; i < actors; i += HERTZ) {
            for (int buffs = 0; buffs < 3; buffs++)
                gas_apply(g.world, g.actors[i], g.buff, NULL, NULL);
            gas_apply(g.world, g.actors[i], g.regen, NULL, NULL);
            drain(g.world, GAS_NOTICE_EFFECT_APPLIED);
        }
        gas_advance(g.world, FRAME);
    }
    drain(g.world, GAS_NOTICE_EXECUTED);
    return g;
}

void free_game(game *g) {
    gas_world_destroy(g->world);
    gas_defs_destroy(g->defs);
    free(g->actors);
}

uint64_t drain(gas_world *world, gas_notice_kind kind) {
    const gas_notices notices = gas_take_notices(world);
    uint64_t count = 0;
    for (size_t i = 0; i < notices.count; i++)
        count += gas_notice_at(notices, i)->kind == kind;
    return count;
}
