/* Sets of actors: the locals that `remember` adds to. A run keeps its own as rows, and a pass keeps
 * its own in scratch memory. */
#ifndef GASI_ACTIONS_SETS_H
#define GASI_ACTIONS_SETS_H

#include "actions/cells.h"

extern const gasi_layout GASI_SET_ROW;

bool gasi_is_in_set(const gasi_frame *frame, const gasi_cell *set, const gasi_actor *actor);
void gasi_put_in_set(const gasi_frame *frame, const gasi_cell *set, const gasi_actor *actor);
/* For a set of a pass's. It only reads the actors, which must last as long. */
void gasi_start_set(const gasi_frame *frame, const gasi_cell *set, const gas_actor *actors,
                    size_t count);
/* Empties every set among a record's cells. */
void gasi_empty_sets(gas_world *world, const gasi_cells *cells, gasi_record *record);

/* `among` and `size`; and `forget`. */
extern const gasi_inputs GASI_SET_INPUTS;
extern const gasi_actions GASI_SET_ACTIONS;

#endif
