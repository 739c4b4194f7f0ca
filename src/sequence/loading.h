/* The sequence module's part in copies, loads and checks. See world/loading.h. */
#ifndef GASI_SEQUENCE_LOADING_H
#define GASI_SEQUENCE_LOADING_H

#include "sequence/state.h"

/* While an actor is being replaced: what its old self touched, and the volumes that it listened to.
 */
typedef struct gasi_replacement {
    const struct gasi_touch_row *touches;
    const struct gasi_touch_row *volumes;
    size_t touch_count;
    size_t volume_count;
} gasi_replacement;

void gasi_outline_sequences(gasi_writer *writer, const gas_defs *defs, const gasi_def *def);
void gasi_mend_sequences(gasi_loading *loading, gasi_actor *actor);
void gasi_orphan_sequence(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);
void gasi_refresh_sequences(gasi_loading *loading, gasi_actor *actor);
void gasi_forget_sequences(gas_world *world, gasi_actor *actor);
void gasi_index_sequences(gas_world *world, gasi_actor *actor);
void gasi_adopt_sequences(gas_world *world, gasi_actor *actor);
const char *gasi_validate_sequences(gas_world *world, gasi_actor *actor);

/* ---- patches.c. All but the first and the last are parts of `mend`. ---- */

void gasi_outline_graph(gasi_writer *writer, const gas_defs *defs, const gasi_graph_def *graph);
/* For something that waits at a node. False, having noted the loss, if new wires would make it
 * repeat or skip a deed. */
bool gasi_may_go_on(gasi_loading *loading, const gasi_actor *actor, const gasi_graph *instance,
                    const gasi_graph_node *node);
/* Gives a delay, or a signal on a delayed wire, its new length. */
void gasi_retime_wait(gasi_loading *loading, const gasi_actor *actor, gasi_wait *wait);
/* The state of a node that has become another kind is a loss. */
void gasi_check_node_kinds(gasi_loading *loading, gasi_graph *instance);
/* An event whose `on` has gone from one variable to another is to be attached afresh. */
void gasi_unsettle_moved_events(gasi_loading *loading, gasi_graph *instance);
/* Gives their new starting values to the variables that nothing has written. */
void gasi_take_settings(gasi_loading *loading, gasi_graph *instance);

#endif
