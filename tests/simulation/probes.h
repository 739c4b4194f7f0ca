/* Invariants of the online game that are about secrets and prediction. */
#ifndef SIMULATION_PROBES_H
#define SIMULATION_PROBES_H

#include "game.h"

/* A command that rolls for its actor, and makes another. It works while the referee is `probing`.
 */
void define_probe(gas_defs *defs);
void send_probe(gas_client *client);
/* Rolls that no client can foresee. */
void roll_for_everyone(gas_world *world);
/* NULL if the client's probe is going as predicted. `tossed` starts at zero. */
const char *fault_in_prediction(const gas_client *client, gas_notices notices, double *tossed);

/* This gives Power, which may be a secret, a value that is easy to spot... */
void mark_power(gas_world *world, gas_actor actor);
/* ...and this looks for that among what the actor's effects have captured. */
bool has_captured_mark(gas_world *world, gas_actor actor);
/* The stream that the server's own rolls for the actor come from. */
uint64_t own_dice_of(gas_world *world, gas_actor actor);

#endif
