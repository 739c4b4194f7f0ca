/* Nested steps, variables, triggers, `until` and `finally`, for the seeds that have formulas. */
#ifndef SIMULATION_SCRIPTS_H
#define SIMULATION_SCRIPTS_H

#include "formulas.h"

/* What one descriptor's script points to, until it has been defined. Start it zeroed, with `page`.
 */
typedef struct playbook {
    script *page;
    bool has_all_waits;
    size_t step_count;
    size_t option_count;
    gas_step_desc steps[400];
    gas_option options[2000];
    gas_trigger triggers[4];
    gas_named_number variables[3];
    gas_interceptor_desc interceptor;
} playbook;

/* The action that every `finally` starts with. */
void define_tally(gas_defs *defs);
/* `place` is the definition's among its kind. A patch changes `edits`, which varies small things
 * where `roll` stays the same. */
void put_script_in_effect(playbook *book, gas_effect_desc *desc, size_t place, uint64_t roll,
                          unsigned edits);
void put_script_in_ability(playbook *book, gas_ability_desc *desc, size_t place, uint64_t roll,
                           unsigned edits);

/* Whether as many `finally`s have run in the referee's `tallied` world as these notices of it have
 * ends of their holders. It starts the count again. */
bool settle_tally(referee *judge, gas_notices notices);

#endif
