/* What a run has paid, and the ways in which it may pay less: a refund, a waiver, an echo, and
 * modifiers that it has taken from an effect.
 *
 * The run of an ability that has a cost is followed by a number for each part of that cost: what
 * its last commit took. */
#ifndef GASI_ABILITIES_RECEIPTS_H
#define GASI_ABILITIES_RECEIPTS_H

#include "abilities/runs.h"
#include "actions/actions.h"
#include "world/loading.h"

extern const gasi_actions GASI_PAYMENT_ACTIONS;

/* ---- receipts.c ---- */

extern const gasi_input GASI_SPENT_INPUT;

static inline double *gasi_spent_by(const gasi_run *run) {
    return (double *)(run + 1);
}

/* The fields of those numbers, once the cost is linked. */
gasi_layout gasi_link_receipt(gasi_linker *linker, const gasi_ability_def *ability);
/* After a load: a number that the save lacked is 0. */
void gasi_mend_receipt(const gasi_ability_def *def, gasi_run *run);

/* ---- echoes.c ---- */

/* For a run that has `echoes` and is finishing. Says whether it goes on, as its echo. */
bool gasi_begin_echo(gas_world *world, gasi_actor *actor, gasi_run *run);

/* ---- taken_numbers.c ---- */

extern const gasi_symbols GASI_NUMBER_SYMBOLS;

/* An effect that a run has taken from. */
typedef struct gasi_giver gasi_giver;

/* For a new run: takes the modifiers of each effect that has `spends_stacks`, and modifies one of
 * its numbers. It changes nothing else, and gives those effects, or NULL. */
gasi_giver *gasi_take_numbers(gas_world *world, gasi_actor *actor, gasi_run *run);
/* Each loses those stacks, which may end the run. */
void gasi_spend_givers(gas_world *world, gasi_actor *actor, const gasi_giver *givers);
/* What it has taken for its cost is for its first commit alone. */
void gasi_drop_taken_costs(gas_world *world, gasi_run *run);

#endif
