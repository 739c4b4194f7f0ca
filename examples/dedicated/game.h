/* A brawl of all against all. Every machine has these rules, and they hold no network code. */
#ifndef BRAWL_GAME_H
#define BRAWL_GAME_H

#include <gaskit/gaskit.h>

/* Every ability is refused while a fighter has one of these tags. The second also stops its
 * effects, so nothing about it changes afterwards. */
#define WAITING "Match.Waiting"
#define OVER "Match.Over"

/* A world with definitions of its own, which prints its errors. Exits on failure. */
gas_world *game_create(uint64_t notices);
void game_destroy(gas_world *world);

/* Its key is its number on the scoreboard. */
gas_actor game_add_fighter(gas_world *world, uint64_t number);
/* Strike, Fireball or Mend. */
void game_cast(gas_world *world, gas_actor fighter, const char *ability, gas_actor target);

/* These look the name up each time. A game would find its handles once. */
gas_tag game_tag(const gas_world *world, const char *name);
double game_value(gas_world *world, gas_actor fighter, const char *attribute);

/* A line for each fighter. */
void game_print_scores(gas_world *world);

#endif
