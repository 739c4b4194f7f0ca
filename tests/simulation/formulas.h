/* Seeds from FIRST_SEED_WITH_FORMULAS on have formulas in their content. Earlier ones have none, so
 * their hash shows that content without formulas keeps its bits. */
#ifndef SIMULATION_FORMULAS_H
#define SIMULATION_FORMULAS_H

#include "game.h"

enum { FIRST_SEED_WITH_FORMULAS = 1000001 };

/* What one descriptor's formulas point to, until it has been defined. Start it with blank_script.
 */
typedef struct script {
    bool hides;  /* As hides_inputs. */
    bool spawns; /* Its seed has templates. */
    bool finds;
    size_t length;
    char text[32768];
    gas_named_number number;
} script;

bool has_formulas(uint64_t seed);
/* Whether its effects read the stacks and times of their sources' effects. A client is not told
 * those of another's actor, so its copy of its own actor lacks what was made from them. */
bool hides_inputs(uint64_t seed);
script blank_script(uint64_t seed);
/* The constants, named formulas, conditions and functions that the rest use. */
void define_formulas(gas_defs *defs, uint64_t roll);

/* Each replaces some of the descriptor's numbers and conditions. */
void put_formulas_in_modifier(script *page, gas_modifier_desc *desc, uint64_t roll);
void put_formulas_in_grant(script *page, gas_granted_desc *desc, uint64_t roll);
void put_formulas_in_effect(script *page, gas_effect_desc *desc, uint64_t roll);
void put_formulas_in_step(script *page, gas_step_desc *desc, uint64_t roll);
void put_formulas_in_ability(script *page, gas_ability_desc *desc, gas_cost_desc *cost,
                             uint64_t roll);
void put_formulas_in_bounds(gas_attribute_desc *health, gas_attribute_desc *mana,
                            gas_audience power, uint64_t roll);

/* For scripts.c. In `form`, $N is a number, $Q a condition, and $a an attribute. */
const char *write_for_steps(script *page, bool of_run, const char *form, uint64_t roll);
const char *write_awaited_condition(script *page, uint64_t roll);
gas_magnitude write_first_value(script *page, bool of_run, uint64_t roll);

/* Now and then, in a world that has formulas, changes what a function reads. Says if it did. */
bool change_tide(gas_world *world, uint64_t roll);

#endif
