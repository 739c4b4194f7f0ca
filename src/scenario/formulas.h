/* The formulas of a scenario: its bots' conditions and picks, and what it expects.
 *
 * Each is a gas_formula, compiled as the file is read, so that a mistake is found then and has its
 * place. It lives in the reading's arena and ends with that. None is changed by being worked out,
 * so the simulator's threads share them, and they outlast a move to another world. */
#ifndef GASI_SCENARIO_FORMULAS_H
#define GASI_SCENARIO_FORMULAS_H

#include "scenario/names.h"

#include <gaskit/formulas.h>

typedef enum gasi_measure {
    GASI_VALUE,
    GASI_BASE,
    GASI_TAG_COUNT,
    GASI_STACKS,
    GASI_REMAINING,
    GASI_FORMULA,
    GASI_RUNNING, /* Formulas have no word for the rest. */
    GASI_GRANTED,
    GASI_COOLDOWN,
    GASI_CHARGES,
    GASI_OWN_VARIABLE,
    GASI_EVENTS, /* These four are of what the play has heard. */
    GASI_EVENT_AMOUNT,
    GASI_CUES,
    GASI_CUE_AMOUNT,
    GASI_MEASURES
} gasi_measure;

/* These give NULL for what has been complained of. A number that reads a missing attribute is
 * worked out as NaN, and one may be infinite. */

/* `desc` gives the text, and says whether it is a condition and which actors it may name. A mistake
 * is placed inside `node`. */
const gas_formula *gasi_compile_formula(const gasi_script_reader *reader, const gasi_yaml *node,
                                        gas_formula_desc desc);
/* The formula that measures `name` on the target. `what` is before GASI_FORMULA. */
const gas_formula *gasi_compile_measure(const gasi_script_reader *reader, gasi_measure what,
                                        const gasi_named *name);

/* These read a pointer to a gas_formula: a condition of a fight, and what a pick ranks by. */
extern const gasi_keys GASI_FIGHT_CONDITION_KEYS, GASI_RANKING_KEYS;
extern const gasi_form GASI_FIGHT_CONDITION_FORM, GASI_RANKING_FORM;

static inline double gasi_evaluate_on(gas_world *world, const gas_formula *formula,
                                      gas_actor source, gas_actor target) {
    return gas_evaluate(world, formula, &(gas_formula_scope){.source = source, .target = target});
}

#endif
