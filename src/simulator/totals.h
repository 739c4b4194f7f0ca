/* What one thread has tallied of the fights that it has played. */
#ifndef GASI_SIM_TOTALS_H
#define GASI_SIM_TOTALS_H

#include "scenario/fight/fight.h"
#include "simulator/results.h"

/* Adds the fight that has just ended to `tallies`. It reports its failure to the play. */
void gasi_tally_fight(gasi_array *tallies, const gasi_fight *fight);
/* Adds them to the results, by name. False when out of memory. */
bool gasi_name_tallies(const gasi_array *tallies, const gasi_fight *fight, const gas_defs *defs,
                       gas_sim_results *results);

#endif
