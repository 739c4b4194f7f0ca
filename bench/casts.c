/* A real cast, written in several ways, and an activation whose cost has to be worked out.
 *
 * A mage casts at a target. The cast costs Mana, owns a tag while it runs, and starts a cooldown
 * that grants a tag. It deals damage that scales with the mage's Power, and lights a burn that
 * grants a tag and ticks three times. Both effects have a cue. The host then advances to the end
 * of the burn and the cooldown, and takes the 30 notices. */
#include "bench.h"

enum { CASTS = 1 << 14, ACTIVATIONS = 1 << 17, BETWEEN_TAKES = 16, NOTICES_OF_A_CAST = 30 };
enum { POWER = 10, COST = 5, DAMAGE = 2 * POWER + 10, TICK = 4, TICKS = 3 };

typedef enum cast_style { IN_C, AT_HIT, AS_GRAPH, WITH_FORMULAS, AS_STEPS } cast_style;

typedef struct duel {
    gas_defs *defs;
    gas_world *world;
    gas_actor mage, target;
    gas_attribute health, mana;
    gas_ability ability;
    gas_activate_desc aim;
} duel;

static const char *const HELD_TAGS[HELD] = {"Class.Mage",  "Item.Staff",  "Race.Elf",
                                            "State.Alive", "State.Armed", "State.Silenced",
                                            "Team.Red",    "Zone.Forest"};

static void fireball(gas_activation *act) {
    if (gas_commit(act) == GAS_OK) {
        gas_apply_to_targets(act, gas_uses(act, 0)->effect);
        gas_apply_to_targets(act, gas_uses(act, 1)->effect);
    }
    gas_end(act);
}

static void strike(gas_activation *act) {
    gas_commit(act);
    gas_end(act);
}

static void define_effects(gas_defs *defs, cast_style style) {
    const gas_magnitude scaled =
        GAS_ATTRIBUTE("Power", .of = GAS_OF_SOURCE, .scale = GAS_TERM(GAS_VALUE(-2)),
                      .post = GAS_TERM(GAS_VALUE(-10)));
    const gas_magnitude formula = GAS_FORMULA("-(2 * source.Power + 10)");
    gas_define_effect(defs, &(gas_effect_desc){"Scorch", .cues = "Cue.Impact",
                                               .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Health", GAS_ADD,
                                                   style == WITH_FORMULAS ? formula : scaled))});
    const gas_magnitude tick = GAS_VALUE(-TICK);
    const gas_magnitude tick_formula = GAS_FORMULA("-4 * level");
    gas_define_effect(
        defs,
        &(gas_effect_desc){"Burn", GAS_VALUE(TICKS), GAS_VALUE(1), .skip_first_tick = true,
                           .grants_tags = "State.Burning", .cues = "Cue.Burning",
                           .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                               "Health", GAS_ADD, style == WITH_FORMULAS ? tick_formula : tick))});
    gas_define_effect(defs, &(gas_effect_desc){"Focus", GAS_INFINITE, .active_if = "!State.Stunned",
                                               .modifiers = GAS_MODIFIERS(
                                                   GAS_MODIFIER("Armour", GAS_ADD, GAS_VALUE(5)))});
}

static void define_fireball(gas_defs *defs, cast_style style) {
    gas_define_graph(
        defs, &(gas_graph_desc){
                  "Fireball", .nodes = GAS_NODES(
                                  {"start", "start", .then = GAS_WIRES({.to = "scorch"})},
                                  {"scorch", "apply", GAS_OPTIONS({"effect", "Scorch"}),
                                   GAS_WIRES({.to = "burn"})},
                                  {"burn", "apply", .options = GAS_OPTIONS({"effect", "Burn"})})});
    const gas_step_desc steps[] = {{.kind = GAS_STEP_COMMIT},
                                   {GAS_STEP_APPLY, .name = "Scorch"},
                                   {GAS_STEP_APPLY, .name = "Burn"}};
    gas_cost_desc cost = {"Mana", GAS_VALUE(COST)};
    gas_ability_desc ability = {"Fireball",
                                .tags = "Ability.Fire",
                                .owns_tags = "State.Casting",
                                .required = "State.Armed",
                                .blocked_by = "State.Stunned",
                                .cost = {&cost, 1, 0},
                                .cooldown = GAS_VALUE(2.5),
                                .cooldown_tags = "Cooldown.Fireball"};
    if (style == WITH_FORMULAS) cost.amount = (gas_magnitude)GAS_FORMULA("4 + level");
    if (style == AS_GRAPH) {
        ability.graph = "Fireball";
    } else if (style == AS_STEPS) {
        ability.steps.items = steps;
        ability.steps.count = COUNT(steps);
    } else {
        ability.uses = "Scorch, Burn";
        ability.activate = fireball;
    }
    gas_define_ability(defs, &ability);
}

static gas_defs *define_duel(cast_style style) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    for (size_t i = 0; i < HELD; i++)
        gas_define_tags(defs, HELD_TAGS[i]);
    gas_define_tags(defs, "Ability.Fire, Ability.Strike, Cooldown.Fireball, Cue.Burning, "
                          "Cue.Impact, State.Burning, State.Casting, State.Stunned");
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){
                  "Stats", GAS_ATTRIBUTES({"Health", 1e9, .min = GAS_VALUE(0)},
                                          {"Mana", 1e9, .min = GAS_VALUE(0)},
                                          {"Speed", .base = 100}, {"Agility", .base = 10},
                                          {"Armour", .base = 10}, {"Power", .base = POWER},
                                          {"Luck", .base = 10}, {"Stamina", .base = 10})});
    define_effects(defs, style);
    define_fireball(defs, style);
    gas_define_ability(
        defs,
        &(gas_ability_desc){
            "Strike", .tags = "Ability.Strike", .owns_tags = "State.Casting",
            .required = "State.Armed", .blocked_by = "State.Stunned",
            .cost = GAS_COSTS({"Mana", GAS_ATTRIBUTE("Power", .scale = GAS_TERM(GAS_VALUE(0.5)))}),
            .activate = strike});
    require(gas_defs_freeze(defs) == GAS_OK, gas_defs_error(defs)->message);
    return defs;
}

static gas_actor make_fighter(const duel *d, uint64_t key) {
    const gas_actor actor = gas_actor_create(d->world, key);
    gas_add_attributes(d->world, actor, gas_find_attribute_set(d->defs, "Stats", NULL));
    for (size_t i = 0; i < HELD; i++)
        gas_add_tag(d->world, actor, gas_find_tag(d->defs, HELD_TAGS[i], NULL));
    return actor;
}

static duel make_duel(cast_style style, const char *ability) {
    gas_defs *defs = define_duel(style);
    duel d = {defs, gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL),
              .health = gas_find_attribute(defs, "Health", NULL),
              .mana = gas_find_attribute(defs, "Mana", NULL),
              .ability = gas_find_ability(defs, ability, NULL)};
    d.mage = make_fighter(&d, 1);
    d.target = make_fighter(&d, 2);
    gas_grant(d.world, d.mage, d.ability, NULL);
    return d;
}

static void run_duel(const char *name, duel *d, size_t operations, uint64_t (*batch)(void *)) {
    gas_take_notices(d->world);
    run_race(&(race){name, "ns", operations, operations, d, {{NULL, batch}}});
    gas_world_destroy(d->world);
    gas_defs_destroy(d->defs);
}

static uint64_t cast(void *subject) {
    const duel *d = subject;
    const double mana = gas_value(d->world, d->mage, d->mana);
    const double health = gas_value(d->world, d->target, d->health);
    uint64_t whole = 0;
    for (size_t i = 0; i < CASTS; i++) {
        gas_activate(d->world, d->mage, d->ability, &d->aim, NULL);
        gas_advance(d->world, TICKS * GAS_SECOND);
        whole += gas_take_notices(d->world).count >= NOTICES_OF_A_CAST;
    }
    const bool adds_up =
        mana - gas_value(d->world, d->mage, d->mana) == CASTS * COST &&
        health - gas_value(d->world, d->target, d->health) == CASTS * (DAMAGE + TICKS * TICK);
    return adds_up ? whole : 0;
}

static void bench_cast(const char *name, cast_style style) {
    if (!wanted(name)) return;
    duel d = make_duel(style, "Fireball");
    const gas_target hit = {d.target, GAS_TARGET_HIT, .point = {5, 1, 0}, .normal = {-1, 0, 0}};
    if (style == AT_HIT)
        d.aim.targets = (gas_targets){&hit, 1};
    else
        d.aim.target = d.target;
    run_duel(name, &d, CASTS, cast);
}

static uint64_t activate_costly(void *subject) {
    const duel *d = subject;
    const double mana = gas_value(d->world, d->mage, d->mana);
    uint64_t ended = 0;
    for (size_t i = 1; i <= ACTIVATIONS; i++) {
        gas_activate(d->world, d->mage, d->ability, NULL, NULL);
        if (i % BETWEEN_TAKES == 0) ended += drain(d->world, GAS_NOTICE_ABILITY_ENDED);
    }
    return mana - gas_value(d->world, d->mage, d->mana) == ACTIVATIONS * COST ? ended : 0;
}

void bench_casts(void) {
    if (wanted("activate_costly")) {
        duel d = make_duel(IN_C, "Strike");
        gas_apply(d.world, d.mage, gas_find_effect(d.defs, "Focus", NULL), NULL, NULL);
        run_duel("activate_costly", &d, ACTIVATIONS, activate_costly);
    }
    bench_cast("cast", IN_C);
    bench_cast("cast_at_hit", AT_HIT);
    bench_cast("cast_graph", AS_GRAPH);
    bench_cast("cast_formulas", WITH_FORMULAS);
    bench_cast("cast_steps", AS_STEPS);
}
