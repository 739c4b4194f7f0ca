/* A small game, and short ways to work a formula out from the hero to the orc. */
#ifndef TEST_FORMULAS_H
#define TEST_FORMULAS_H

#include "../support/stage.h"

#define GAME                                                                                       \
    "tags: [State.Wet.Soaked, State.Oiled, State.On-Fire, Odd name, Data.Amount, Fire]\n"          \
    "curves: {Rank: {keys: {1: 10, 5: 50}}}\n"                                                     \
    "attribute_sets:\n"                                                                            \
    "  Stats: {Health: 100, MaxHealth: 200, Mana: 60, Power: 50, Armour: 40, Zero: 0, Out: 0,\n"   \
    "          Max Mana: 80, Fire-Res: 25}\n"                                                      \
    "  Rare: {Rage: 5}\n"

static inline void end_formula(void *formula) {
    gas_formula_destroy(formula);
}

static inline const gas_formula *compile(const char *text, bool condition) {
    gas_error error;
    gas_formula *formula = gas_formula_create(defs, &(gas_formula_desc){text, condition}, &error);
    if (!formula) fail_msg("%s: %s", text, error.message);
    after_test(end_formula, formula);
    return formula;
}

static inline double number(const char *text) {
    return gas_evaluate(world, compile(text, false), &(gas_formula_scope){hero, orc});
}

static inline bool holds(const char *text) {
    return gas_evaluate(world, compile(text, true), &(gas_formula_scope){hero, orc}) != 0;
}

static inline void set(gas_actor actor, const char *attribute, double to) {
    assert_ok(gas_set_base(world, actor, ATTRIBUTE(attribute), to));
}

static inline void add_tag(gas_actor actor, const char *tag) {
    assert_ok(gas_add_tag(world, actor, TAG(tag)));
}

#endif
