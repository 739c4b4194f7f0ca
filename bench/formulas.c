/* A formula of five operators and three attributes, against the same sum in C. Each round takes
 * another pair of actors. */
#include "bench.h"

enum { CALLS = 1 << 17, ACTORS = 64, BETWEEN_TAKES = 16 };

#define DAMAGE "(source.Strength + 0.6 * source.Power) * 100 / (100 + target.Armour)"

typedef struct duel {
    gas_world *world;
    gas_actor actors[ACTORS];
    gas_attribute strength, power, armour, harm;
    gas_formula *damage;
    gas_effect by_formula, by_function;
} duel;

static double damage_of(double strength, double power, double armour) {
    return (strength + 0.6 * power) * 100 / (100 + armour);
}

static double compute_damage(gas_rule *rule) {
    return damage_of(gas_rule_input(rule, 0), gas_rule_input(rule, 1), gas_rule_input(rule, 2));
}

static gas_actor source_in(const duel *d, size_t round) {
    return d->actors[round % ACTORS];
}

static gas_actor target_in(const duel *d, size_t round) {
    return d->actors[round / ACTORS % ACTORS];
}

static uint64_t evaluate(void *subject) {
    const duel *d = subject;
    double sum = 0;
    for (size_t i = 0; i < CALLS; i++)
        sum += gas_evaluate(d->world, d->damage,
                            &(gas_formula_scope){source_in(d, i), .target = target_in(d, i)});
    return (uint64_t)sum;
}

static uint64_t evaluate_in_c(void *subject) {
    const duel *d = subject;
    double sum = 0;
    for (size_t i = 0; i < CALLS; i++)
        sum += damage_of(gas_value(d->world, source_in(d, i), d->strength),
                         gas_value(d->world, source_in(d, i), d->power),
                         gas_value(d->world, target_in(d, i), d->armour));
    return (uint64_t)sum;
}

/* Each hit overrides Harm with its damage. */
static uint64_t hit_with(const duel *d, gas_effect effect) {
    double sum = 0;
    for (size_t i = 0; i < CALLS; i++) {
        gas_apply(d->world, target_in(d, i), effect, &(gas_apply_desc){.source = source_in(d, i)},
                  NULL);
        sum += gas_value(d->world, target_in(d, i), d->harm);
        if (i % BETWEEN_TAKES == 0) drain(d->world, GAS_NOTICE_EXECUTED);
    }
    return (uint64_t)sum;
}

static uint64_t hit(void *subject) {
    return hit_with(subject, ((const duel *)subject)->by_formula);
}

static uint64_t hit_by_function(void *subject) {
    return hit_with(subject, ((const duel *)subject)->by_function);
}

static gas_defs *define_duel(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_attribute_set(
        defs,
        &(gas_attribute_set_desc){"Stats", GAS_ATTRIBUTES({.name = "Strength"}, {.name = "Power"},
                                                          {.name = "Armour"}, {.name = "Harm"})});
    gas_define_function(
        defs,
        &(gas_function_desc){"Damage", compute_damage,
                             .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Strength", .of = GAS_OF_SOURCE),
                                                  GAS_ATTRIBUTE("Power", .of = GAS_OF_SOURCE),
                                                  GAS_ATTRIBUTE("Armour", .of = GAS_OF_TARGET))});
    gas_define_effect(
        defs, &(gas_effect_desc){"ByFormula", .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                  "Harm", GAS_OVERRIDE, GAS_FORMULA(DAMAGE)))});
    gas_define_effect(
        defs, &(gas_effect_desc){"ByFunction", .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                   "Harm", GAS_OVERRIDE, GAS_FUNCTION("Damage")))});
    require(gas_defs_freeze(defs) == GAS_OK, "defining the formulas");
    return defs;
}

void bench_formulas(void) {
    if (!wanted("formula") && !wanted("formula_hit")) return;
    gas_defs *defs = define_duel();
    duel d = {gas_world_create(defs, &(gas_world_desc){.notices = GAS_NOTICES_ALL}, NULL),
              .strength = gas_find_attribute(defs, "Strength", NULL),
              .power = gas_find_attribute(defs, "Power", NULL),
              .armour = gas_find_attribute(defs, "Armour", NULL),
              .harm = gas_find_attribute(defs, "Harm", NULL),
              .damage = gas_formula_create(defs, &(gas_formula_desc){.text = DAMAGE}, NULL),
              .by_formula = gas_find_effect(defs, "ByFormula", NULL),
              .by_function = gas_find_effect(defs, "ByFunction", NULL)};
    for (size_t i = 0; i < ACTORS; i++) {
        const gas_attribute_value values[] = {
            {d.strength, pick(100)}, {d.power, pick(200)}, {d.armour, pick(300)}};
        d.actors[i] = gas_actor_create(d.world, 0);
        gas_add_attributes_with(d.world, d.actors[i], gas_set_of(defs, d.harm), values,
                                COUNT(values));
    }
    const uint64_t sum = evaluate_in_c(&d);
    require(sum > CALLS, "the sum in C");
    run_race(&(race){"formula", "ns", CALLS, sum, &d, {{NULL, evaluate}, {"c", evaluate_in_c}}});
    run_race(&(race){"formula_hit", "ns", CALLS, sum, &d, {{NULL, hit}, {"c", hit_by_function}}});
    gas_formula_destroy(d.damage);
    gas_world_destroy(d.world);
    gas_defs_destroy(defs);
}
